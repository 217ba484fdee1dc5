import doctest
import inspect
import re
from pathlib import Path

import pytest

import paperpitch
from tests.surface.snapshot import commands_by_name, public_members, public_names

DOCS = Path(__file__).parents[1] / "docs"
PAGES = {"collection": "collections.md", "envs": "environments.md", "game": "adding-a-game.md"}


def page(name):
    return (DOCS / name).read_text(encoding="utf-8")


def blocks(name, language):
    return re.findall(rf"```{language}\n(.*?)```", page(name), re.DOTALL)


@pytest.mark.parametrize("name", ["api.md", "environments.md", "positions.md", "collections.md"])
def test_the_python_examples_print_what_they_show(name):
    source = "\n".join(blocks(name, "pycon"))
    examples = doctest.DocTestParser().get_doctest(source, {}, name, None, 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert failed == 0 < attempted


def test_the_readmes_program_plays_a_whole_game(capsys):
    (source,) = blocks("../README.md", "python")
    exec(source, {})
    assert "Outcome(winner=" in capsys.readouterr().out


def code_words(text):
    """The words that stand between backticks."""
    spans = re.findall(r"```.*?```|`[^`]+`", text, re.DOTALL)
    return set(re.findall(r"[\w-]+", " ".join(spans)))


def test_every_public_name_and_member_is_described():
    missing = []
    for name, thing in public_names():
        described = code_words(page(PAGES.get(name.split(".")[1], "api.md")))
        members = public_members(thing) if inspect.isclass(thing) else ()
        missing += [
            (name, word) for word in (name.split(".")[-1], *members) if word not in described
        ]
    assert missing == []


def test_every_command_and_flag_is_described():
    pages = [DOCS.parent / "README.md", *DOCS.glob("*.md")]
    described = set().union(*(code_words(file.read_text(encoding="utf-8")) for file in pages))
    options = {option for game in paperpitch.games() for option in paperpitch.new(game).options}
    missing = []
    for name, command in commands_by_name().items():
        own = [
            each for each in command.params if each.name not in options and each.opts[0][0] == "-"
        ]
        missing += [
            (name, each.opts) for each in own if not described & {*each.opts, *each.secondary_opts}
        ]
        missing += [name] * (name not in described)
    assert missing == []


def test_the_sample_records_are_legal():
    records = paperpitch.records.read("\n".join(blocks("records.md", "pgn")))
    assert [record.turns for record in records] == [5, 11, 4]


def anchors(file):
    headings = re.findall(r"^#+ (.*)", file.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_between_the_pages_leads_somewhere():
    broken = []
    for file in [*DOCS.parent.glob("*.md"), *DOCS.glob("*.md")]:
        for link in re.findall(r"\]\((?!https?:)([^)]+)\)", file.read_text(encoding="utf-8")):
            path, _, anchor = link.partition("#")
            target = file.parent / path if path else file
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append((file.name, link))
    assert broken == []


def test_every_source_file_that_the_pages_name_is_there():
    root = DOCS.parent
    folders = ("src", "tests", "benchmarks", "examples", "scripts")
    files = [path.as_posix() for folder in folders for path in (root / folder).rglob("*.*")]
    text = " ".join(file.read_text("utf-8") for file in [*root.glob("*.md"), *DOCS.glob("*.md")])
    named = set(re.findall(r"`([\w./-]*/[\w-]+\.(?:py|js|css|html|jsonl))`", text))
    patterns = {name: re.escape(name).replace("NAME", r"\w+") + "$" for name in named}
    assert len(named) > 20
    assert [n for n in named if not any(re.search(patterns[n], file) for file in files)] == []

import doctest
import inspect
import re
from pathlib import Path

import pytest

import paperpitch
from tests.surface.snapshot import commands_by_name, public_members, public_names

DOCS = Path(__file__).parents[1] / "docs"


def page(name):
    return (DOCS / name).read_text(encoding="utf-8")


def blocks(name, language):
    return re.findall(rf"```{language}\n(.*?)```", page(name), re.DOTALL)


@pytest.mark.parametrize("name", ["api.md", "environments.md"])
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
        described = code_words(page("environments.md" if ".envs." in name else "api.md"))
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

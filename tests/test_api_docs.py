import doctest
import re
from pathlib import Path

import pytest

import paperpitch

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


@pytest.mark.parametrize("name", sorted({*paperpitch.__all__, *paperpitch.records.__all__}))
def test_every_public_name_is_described(name):
    assert re.search(rf"`{name}\b", page("api.md"))


def test_the_sample_records_are_legal():
    records = paperpitch.records.read("\n".join(blocks("records.md", "pgn")))
    assert [record.turns for record in records] == [5, 11, 4]

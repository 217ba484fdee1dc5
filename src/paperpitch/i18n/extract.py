"""Starts or updates a language's file: `python -m paperpitch.i18n.extract pl`.

It then lists what is missing or malformed, and fails if anything is.
"""

import sys
from pathlib import Path

from babel.messages import pofile
from babel.messages.catalog import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir

from paperpitch.i18n.catalogue import LOCALES
from paperpitch.i18n.proofreading import faults

_PACKAGE = Path(__file__).parent.parent
_METHODS = [("**.py", "python"), ("**.js", "javascript"), ("**.html", "jinja2.ext:babel_extract")]
_OPTIONS: dict[str, dict[str, object]] = {
    "**.js": {"jsx": False, "parse_template_string": True},
    "**.html": {"trimmed": "true", "newstyle_gettext": "true", "silent": "false"},
}


def template() -> Catalog:
    """Every message in the package."""
    catalog = Catalog(project="paperpitch", fuzzy=False)
    keywords = {**DEFAULT_KEYWORDS, "Message": None}
    found = extract_from_dir(_PACKAGE, _METHODS, _OPTIONS, keywords, comment_tags=["Translators:"])
    for file, line, message, comments, _ in found:
        catalog.add(message, locations=[(Path(file).as_posix(), line)], auto_comments=comments)
    return catalog


def update(path: Path) -> Catalog:
    """Adds new messages to a language's file, and keeps its translations."""
    catalog = Catalog(path.stem, project="paperpitch", fuzzy=False)
    if path.exists():
        with path.open("rb") as file:
            catalog = pofile.read_po(file, abort_invalid=True)
    catalog.update(template(), no_fuzzy_matching=True, update_creation_date=False)
    path.parent.mkdir(exist_ok=True)
    with path.open("wb") as file:
        pofile.write_po(file, catalog, width=100, ignore_obsolete=True, include_lineno=False)
    return catalog


def _report(codes: list[str]) -> int:
    total = 0
    for code in codes:
        catalog = update(LOCALES / f"{code}.po")
        found = faults(catalog, catalog)
        print(*found, f"{LOCALES / code}.po: {len(found)} of {len(catalog)} to mend", sep="\n")
        total += len(found)
    return total


if __name__ == "__main__":
    sys.exit(_report(sys.argv[1:]) > 0)

"""The languages that ship."""

import re

import pytest
from babel.messages import pofile

from paperpitch.i18n import extract
from paperpitch.i18n.catalogue import LOCALES
from paperpitch.i18n.proofreading import faults
from tests.serving import Guest

POLISH = {"Accept-Language": "pl"}


def read(code):
    with (LOCALES / f"{code}.po").open("rb") as file:
        return pofile.read_po(file, abort_invalid=True)


def test_no_language_has_a_missing_or_malformed_message():
    """If this fails, run `python -m paperpitch.i18n.extract pl`, and translate what it lists."""
    template = extract.template()
    found = {path.stem: faults(template, read(path.stem)) for path in LOCALES.glob("*.po")}
    assert "pl" in found
    assert [f"{code}: {fault}" for code, each in found.items() for fault in each] == []


def test_no_polish_sentence_is_english_copied_over_or_guesses_the_readers_gender():
    for message in list(read("pl"))[1:]:
        text = message.string[0] if message.pluralizable else message.string
        assert text != message.id or not re.search("[a-z]{3} [a-z]{3}", text)
        assert not re.search(r"ł[ae]ś\b|ła?byś", text), text


@pytest.mark.parametrize(
    ("body", "detail"),
    [
        ("{}", "pole 'game': brak wartości"),
        ('{"game": 5}', "pole 'game': to musi być tekst"),
        ('{"game": "bounce", "x": 1}', "pole 'x': nie ma takiego pola"),
        ('{"game": "bounce", "stake": -1}', "pole 'stake': wartość musi wynosić co najmniej 0"),
        ("{", "wyślij obiekt JSON jako application/json (to nie jest poprawny JSON)"),
        ("[]", "wyślij obiekt JSON jako application/json (to musi być obiekt)"),
    ],
)
def test_pydantics_causes_are_translated(server, body, detail):
    guest = Guest(server, headers={**POLISH, "Content-Type": "application/json"})
    assert guest.post("/api/tables", content=body).json()["detail"] == detail


def test_the_rules_and_the_frameworks_causes_are_translated(server):
    guest = Guest(server, headers=POLISH)
    table = guest.open(opponent="screen")
    guest.move(table, "0", seat=0)
    assert guest.move(table, "4", seat=1).json()["detail"] == "ten odcinek jest już narysowany"
    assert guest.put("/api/tables").json()["detail"] == "ten adres nie obsługuje takiej metody"
    assert guest.post("/language/xx").status_code == 404


def test_a_page_brings_the_words_of_its_own_scripts_and_the_reasons_that_its_view_names(server):
    guest = Guest(server, headers=POLISH)
    cards, bounce = (guest.get(f"/t/{guest.open(game)}").text for game in ("cards", "bounce"))
    assert '"the goalie must pass now":["bramkarz musi teraz podać"]' in cards
    assert "bramkarz musi" not in bounce
    assert '"Bounce! Step again.":[' in bounce

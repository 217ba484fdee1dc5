import pytest
from babel.messages.catalog import Catalog

from paperpitch.i18n.proofreading import faults

GOALS = ("{count} goal", "{count} goals")


def causes(english, polish, file="page.js", comment="", **settings):
    template, translated = Catalog(), Catalog("pl")
    template.add(english, locations=[(file, 1)], auto_comments=[comment])
    if polish is not None:
        translated.add(english, polish, **{"locations": [(file, 1)], **settings})
    return [fault.cause for fault in faults(template, translated)]


@pytest.mark.parametrize(
    ("english", "polish", "file", "cause"),
    [
        ("Goal!", None, "a.js", "missing"),
        ("Goal!", "", "a.js", "missing"),
        (GOALS, ("{count} gol", "{count} gole", ""), "a.js", "missing"),
        (GOALS, ("{count} gol", "{count} gole"), "a.js", "wrong number of plural forms"),
        (GOALS, ("{count} gol", "gole", "{count} goli"), "a.js", "lacks the field {count}"),
        ("{side} wins", "{strona} wygrywa", "a.py", "unknown field {strona}"),
        ("{side} wins", "{side} wygrywa}", "a.py", "stray brace"),
        ("Round %(number)s", "Runda %(number)", "a.html", "lacks the field %(number)s"),
        ("Half", "50%", "a.html", "a percent sign must be doubled"),
        ("<em>Goal</em>", "<em>Gol<em>", "a.html", "different markup"),
        ("Press Swing", 'Naciśnij "Obrót"', "a.html", "a straight quote would end an attribute"),
    ],
)
def test_a_fault_is_named(english, polish, file, cause):
    assert causes(english, polish, file) == [cause]


def test_a_guess_is_not_a_translation():
    assert causes("Resign", "Rewanż", flags=["fuzzy"]) == ["missing"]


def test_a_message_that_scripts_would_not_be_sent_is_noticed():
    (cause,) = causes("Goal!", "Gol!", "a.js", locations=[("a.html", 1)])
    assert "needs updating" in cause


def test_sound_translations_pass():
    assert causes(GOALS, ("{count} gol", "{count} gole", "{count} goli")) == []
    assert causes("{a} or {b}: 5%", "{b} albo {a}: 5%") == []
    assert causes("{option} is odd", "{label}: źle", comment="Translators: or use {label}") == []

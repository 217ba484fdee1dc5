"""In a made-up language with no Latin letters, any English word has bypassed the catalogue."""

import random
import re
import string
import sys

import pytest
from babel.messages import pofile
from playwright.sync_api import expect

import paperpitch
from paperpitch.i18n import extract
from paperpitch.web.extras import extras_of
from tests.browser.playing import GAME, invite_and_join, play_turns
from tests.browser.screen import TableScreen
from tests.serving import Guest, Server, seated_pair

GREEK = str.maketrans(string.ascii_letters, "αβψδεφγηιξκλμνοπϙρστθωϝχυζ" * 2)
KEPT = re.compile(r"(\{[^}]*\}|%\(\w+\)s|<code>.*?</code>|<[^>]+>|&\w+;)")

# Notes every text that is ever in the page, hidden or shown, and every label.
LISTENER = """
const skipped = "script, style, code, kbd, [translate=no]";
function note(root) {
  if (root.nodeType === Node.TEXT_NODE) {
    if (!root.parentElement?.closest(skipped)) noteText(root.data);
    return;
  }
  for (const name of ["aria-label", "title", "alt", "placeholder", "data-empty"]) {
    noteText(root.getAttribute?.(name) ?? "");
  }
  root.childNodes.forEach(note);
}
function noteText(text) {
  if (/[a-z]{2}/i.test(text.replace("paperpitch", ""))) console.debug("english:", text.trim());
}
addEventListener("DOMContentLoaded", () => {
  note(document);
  new MutationObserver((changes) => changes.forEach(({ target }) => note(target))).observe(
    document, { subtree: true, childList: true, characterData: true, attributes: true });
});
"""


def made_up(text):
    parts = KEPT.split(text)
    parts[::2] = [part.translate(GREEK) for part in parts[::2]]
    return "".join(parts)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("language")
    catalog = extract.update(folder / "el.po")
    for message in list(catalog)[1:]:
        message.string = (
            tuple(map(made_up, message.id)) if message.pluralizable else made_up(message.id)
        )
    with (folder / "el.po").open("wb") as file:
        pofile.write_po(file, catalog)
    program = (
        "import pathlib, paperpitch.cli, paperpitch.i18n.catalogue as catalogue;"
        f"catalogue.LOCALES = pathlib.Path({str(folder)!r}); paperpitch.cli.main()"
    )
    with Server(folder, program=(sys.executable, "-c", program)) as running:
        yield running


@pytest.fixture
def english():
    return set()


@pytest.fixture
def foreign_screen(new_screen, english):
    def make(*arguments, **settings):
        screen = new_screen(*arguments, locale="el-GR", **settings)
        screen.page.add_init_script(LISTENER)
        screen.page.on("console", lambda line: line.type == "debug" and english.add(line.text))
        return screen

    return make


def test_the_frame_speaks_only_through_the_catalogue(foreign_screen, server, english):
    blue, red = screens = invite_and_join(foreign_screen, server.url)
    play_turns(screens, GAME)
    red.press("#question [value=yes]")
    expect(blue.page.locator("#headline")).to_have_text(made_up("You win!"))
    blue.press("#step-back")
    red.page.goto("/t/nosuchtable")
    expect(red.page.locator(".sentence")).to_have_text(made_up("there is no such table"))
    assert english == set()
    blue.page.evaluate("document.body.append('Oops')")
    blue.page.evaluate("null")
    assert english == {"english: Oops"}


def test_a_rules_error_is_translated(server):
    guest = Guest(server, headers={"Accept-Language": "el"})
    table = guest.open(opponent="screen")
    guest.move(table, "0", seat=0)
    assert guest.move(table, "4", seat=1).json()["detail"] == made_up(
        "that segment is already drawn"
    )


@pytest.mark.parametrize("game", paperpitch.games())
def test_a_game_speaks_only_through_the_catalogue(foreign_screen, server, english, game):
    table = foreign_screen(kind=TableScreen)
    for page in ("", "/rules", *(f"/{name}" for name in extras_of(game).pages)):
        assert table.page.goto(f"/games/{game}{page}").ok
    table.show(*seated_pair(server, game), 0)
    rng, state = random.Random(2), table.state
    for _ in range(10):
        if state.to_move:
            seat = state.to_move[0]
            state = state.play(move := state.random_move(rng, seat), seat)
            table.feed(move, seat=seat)
    table.shot(f"language-{game}")
    assert english == set()

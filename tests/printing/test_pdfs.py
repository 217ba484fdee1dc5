"""The PDFs, as Poppler reads them."""

import re
import subprocess
from importlib.resources import files
from xml.etree import ElementTree

import pytest
from typer.testing import CliRunner

from paperpitch import registry
from paperpitch.analysis.puzzles import shipped
from paperpitch.cli import app
from paperpitch.drawing.paper import Box
from paperpitch.game.cards import printing as cards
from paperpitch.i18n.catalogue import languages
from paperpitch.printing import booklet, pitches, worksheets
from paperpitch.printing.booklet import Stationery
from tests import needs

POINTS = {"a4": [595, 842], "letter": [612, 792]}
PAGES = {"bounce": 1, "longline": 1, "paperball": 2, "cards": 4, "puzzles": 6}
UNREACHED = 17
"""Points: the 6 mm at the edge that a home printer leaves blank."""


@pytest.fixture
def printed(tmp_path, monkeypatch):
    """Gives each page's element, with its words and where they stand."""
    monkeypatch.chdir(tmp_path)

    def printed(*arguments):
        result = CliRunner().invoke(app, ["print", *arguments])
        assert result.exit_code == 0, result.output
        command = [needs.program("pdftotext"), "-bbox", result.stdout.strip(), "-"]
        read = subprocess.run(command, capture_output=True, check=True)
        assert read.stderr == b""
        return ElementTree.fromstring(read.stdout).findall(".//{*}page")

    return printed


def words(page):
    return " ".join(word.text for word in page)


@pytest.mark.parametrize("paper", POINTS)
@pytest.mark.parametrize("language", languages())
@pytest.mark.parametrize("sheet", [*registry.names(), "puzzles"])
def test_every_sheet_has_its_size_and_no_word_falls_off_it(printed, sheet, language, paper):
    pages = printed(sheet, "--paper", paper, "--language", language)
    assert len(pages) == PAGES[sheet]
    for page in pages:
        width, height = (round(float(page.get(side))) for side in ("width", "height"))
        assert sorted([width, height]) == POINTS[paper]
        for word in page:
            left, top, right, bottom = (
                float(word.get(k)) for k in ("xMin", "yMin", "xMax", "yMax")
            )
            assert min(left, top, width - right, height - bottom) > UNREACHED, word.text


def test_card_soccer_has_each_sides_nine_cards(printed):
    board, *hands, tokens = map(words, printed("cards"))
    for side, hand in zip(("Black", "White"), hands, strict=True):
        assert f"Cards for {side}" in hand
        names = re.findall(r"(?:Long )?(?:Run|Pass)|Stay|Left|Right|Up|Down", hand)
        assert sorted(names) == sorted(str(face.name) for face in cards.FACES.values())
        assert len(set(names)) == 9
    assert sorted(re.findall(r"\d", board)) == sorted("01234" * 2)
    assert sorted(re.findall(r"\d", tokens.partition("The rules")[0])) == sorted("01234" * 4)


def test_the_printed_cards_have_the_arcades_pictures():
    script = (files("paperpitch.game.cards") / "static/faces.js").read_text(encoding="utf-8")
    for name, path in re.findall(r'const (\w+) =\s+"(M.*)";', script):
        script = script.replace(f"${{{name}}}", path)
    assert [name for name, face in cards.FACES.items() if face.picture not in script] == []


@pytest.mark.parametrize(
    ("cells", "paper", "count"),
    [((10, 14), "a4", 10), ((10, 14), "letter", 9), ((22, 34), "a4", 2), ((62, 64), "a4", 1)],
)
def test_a_page_takes_as_many_pitches_as_leave_room_for_a_pen(cells, paper, count):
    _, places = pitches.layout(Box(0, 0, *cells), Stationery(paper))
    assert len(places) == count


def test_polish_letters_are_in_the_embedded_font(tmp_path):
    pangram = "Zażółć gęślą jaźń ĄĆĘŁŃÓŚŹŻ"
    one = booklet.Booklet(registry.rules("bounce").title, Stationery())
    one.write(pangram, one.page(registry.rules("bounce").title), 12)
    (tmp_path / "a.pdf").write_bytes(one.bound())
    command = [needs.program("pdftotext"), "-enc", "UTF-8", tmp_path / "a.pdf", "-"]
    assert pangram in subprocess.check_output(command, encoding="utf-8")


def test_answers_follow_on_pages_of_their_own(printed):
    pages = list(map(words, printed("puzzles", "--game", "bounce", "--count", "7", "--set", "2")))
    questions, answers = " ".join(pages[:2]), " ".join(pages[2:])
    assert ["answers" in page for page in pages] == [False, False, True, True]
    for number, puzzle in enumerate(worksheets.chosen("bounce", None, 7, 2).puzzles, 1):
        assert f"{number}. {('Blue', 'Red')[puzzle.seat]} to play" in questions
        assert puzzle.solution[0].text in answers.split()


def test_sets_repeat_no_puzzle_until_all_have_come():
    every = {puzzle.id for puzzle in shipped().values() if puzzle.game in worksheets.games()}
    sets = [worksheets.chosen(None, None, 10, number + 1) for number in range(len(every) // 10)]
    assert len({puzzle.id for one in sets for puzzle in one.puzzles}) == len(every) // 10 * 10
    assert {puzzle.grade for puzzle in worksheets.chosen(None, 2, 10, 1).puzzles} == {2}


def test_a_short_set_says_so_and_there_is_none_after_it(printed):
    (first, *_) = map(words, printed("puzzles", "--game", "longline", "--grade", "2", "--set", "6"))
    assert "puzzles, set 6 of 6" in first
    assert "Only 1 of the 12 puzzles" in first
    with pytest.raises(ValueError, match="no set 7: such puzzles number 61, so the last set is 6"):
        worksheets.chosen("longline", 2, 12, 7)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["chess"], "the sheets are bounce, longline, paperball, cards, puzzles"),
        (["bounce", "--paper", "a3"], "a4 or letter, not 'a3'"),
        (["bounce", "--language", "xx"], "the languages are en"),
        (["bounce", "--width", "7"], "width must be an even number"),
        (["bounce", "--count", "3"], "--count would change nothing"),
        (["puzzles", "--width", "8"], "--width would change nothing"),
        (["puzzles", "--game", "paperball"], "the games with worksheets are bounce, longline"),
        (["cards", "--output", "games.pgn"], "must end in .pdf"),
    ],
)
def test_bad_input_is_refused_with_its_cause(tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)
    result = CliRunner().invoke(app, ["print", *arguments])
    assert (result.exit_code, list(tmp_path.iterdir())) == (2, [])
    assert cause in result.stderr

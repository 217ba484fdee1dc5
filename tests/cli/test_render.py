import io
from pathlib import Path

import pytest
from PIL import Image, ImageChops
from typer.testing import CliRunner

from paperpitch import records
from paperpitch.cli import app
from paperpitch.drawing import film, paper, raster
from paperpitch.drawing.gif import gif
from paperpitch.records import Record

GAME = Record("bounce", {}, ["5", "0", "21", "0", "0", "7", "0", "1"])
PAPERBALL = Path(__file__).parent.parent / "game" / "paperball" / "version-1.pgn"


@pytest.fixture
def render(tmp_path):
    def render(name, *flags, games=(GAME,)):
        file, output = tmp_path / "games.pgn", tmp_path / name
        file.write_text("\n".join(map(records.write, games)), encoding="utf-8")
        return CliRunner().invoke(
            app, ["render", str(file), "--output", str(output), *flags]
        ), output

    return render


def test_an_svg_is_the_final_position_unless_a_turn_is_named(render):
    positions = [state._repr_svg_() for state in GAME.positions()]
    assert render("a.svg")[1].read_text() == positions[-1]
    for turn in (0, 3, 8):
        assert render("a.svg", "--turn", str(turn))[1].read_text() == positions[turn]


def test_a_png_has_the_lines_where_they_were_drawn(render):
    picture = Image.open(render("a.PNG", "--turn", "2", "--pixels", "1400")[1]).convert("RGB")
    assert picture.size == (1000, 1400)
    colours = [
        "#{:02x}{:02x}{:02x}".format(*picture.getpixel(at)) for at in ((450, 750), (550, 650))
    ]
    assert colours == [paper.INKS[0], paper.PAPER]


def test_a_gif_shows_every_step_and_rests_on_the_end(render):
    picture = Image.open(render("a.gif", "--pixels", "200")[1])
    assert (picture.height, picture.n_frames, picture.info["loop"]) == (200, 10, 0)
    first = picture.convert("RGB")
    picture.seek(9)
    assert picture.info["duration"] == 4000
    assert ImageChops.difference(first, picture.convert("RGB")).getbbox()
    assert Image.open(render("a.gif", "--turn", "0", "--pixels", "100")[1]).n_frames == 1


def test_the_game_is_chosen_by_number(render):
    other = Record("longline", {}, ["012"])
    _, output = render("a.svg", "--number", "2", games=(GAME, other))
    assert output.read_text() == other.final._repr_svg_()


@pytest.mark.parametrize("name", ["a.svg", "a.png", "a.gif"])
def test_no_picture_depends_on_a_pending_secret(render, name):
    def picture(*pending):
        game = Record("cards", {}, ["0>paper", "1>rock", *pending])
        return render(name, *["--pixels", "120"] * (name != "a.svg"), games=[game])[1].read_bytes()

    assert picture("0>run:up:1") == picture("0>stay") == picture()


def test_a_line_that_turns_the_page_is_filmed_on_the_old_one():
    options = {"width": 8, "height": 8, "goals": 2}
    *_, goal, fresh = film.frames_of(Record("longline", options, ["221", "676", "000"]), 3)
    assert (goal.view["sheet"], goal.view["ball"]) == ("a221 b676 4,6 a000", [4, 9])
    assert (fresh.view["sheet"], fresh.view["score"]) == ("", [1, 0])


def test_a_flick_is_filmed_on_its_way():
    record = records.read_file(PAPERBALL)[0]
    start, lined_up, *under_way, rest = film.frames_of(record, 1)
    assert len(under_way) > 5
    assert (
        under_way[0].view["ball"][:2] == lined_up.view["ball"][:2] != under_way[2].view["ball"][:2]
    )
    assert rest.view == film.position_after(record, 1).view()
    assert Image.open(io.BytesIO(gif("paperball", [start, rest], 100))).n_frames == 2


@pytest.mark.parametrize(("most", "turns"), [(10, 9), (9, 9), (5, 5)])
def test_a_long_film_is_thinned_and_keeps_its_end(monkeypatch, most, turns):
    monkeypatch.setattr(film, "MOST_FRAMES", most)
    frames = film.frames_of(GAME, 8)
    assert len(frames) == most
    assert len({frame.turn for frame in frames}) == turns
    assert frames[-1].view == GAME.final.view()


def test_polish_letters_need_no_font_of_the_system():
    def written(letter):
        text = paper.writing(letter, (2, 15), 16, "#000")
        return raster.png(paper.document((0, 0, 20, 20), 1, [text]), 40)

    letters = "ąćęłńóśźżĄĆĘŁŃÓŚŹŻ "
    assert len(set(map(written, letters))) == len(letters)


@pytest.mark.parametrize(
    ("name", "flags", "cause"),
    [
        ("a.jpg", [], "must end in .svg, .png or .gif"),
        ("a.png", ["--turn", "9"], "from 0 to 8"),
        ("a.png", ["--number", "2"], "has no game 2"),
        ("a.svg", ["--pixels", "300"], "leave out --pixels"),
        ("a.gif", ["--pixels", "3000"], "at most 1200"),
        ("missing/a.png", [], "there is no folder"),
    ],
)
def test_bad_input_is_refused_with_its_cause_and_writes_nothing(render, name, flags, cause):
    result, output = render(name, *flags)
    assert result.exit_code in (1, 2)
    assert cause in result.stderr
    assert not output.exists()

"""Records as people save and paste them."""

import gzip
import random
import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st
from typer.testing import CliRunner

import paperpitch
from paperpitch import BadRecord, Move, Record
from paperpitch.cli import app
from paperpitch.records import limits, read, read_file, scan, scan_file, write
from tests.saved_games import GAME, MOVES, NUMBERED, SAVED, TAGS, tarred, zipped

FORMS = {
    "PlayOK's": GAME,
    "ours": write(read(GAME)[0]),
    "numbered": NUMBERED + "\n",
    "bare": " ".join(MOVES) + "\n",
    "commas": ",".join(MOVES) + ",\n",
}
STRAYS = [
    "Games from Tuesday",
    "https://example.org/p/?g=sc1&txt",
    "Game 1",
    "Round 2:",
    "1. Monday",
    "12 games of class 4b",
    "Ann vs Bob, 1-0",
    "2026-09-22",
    "22.09.2026 01:29:19",
    "```",
    "-----",
    "* * *",
    "[pgn]",
    "[/pgn]",
    "(sent from my phone)",
    "Thanks!",
    "😀",
]


def moves_of(records):
    return [[move.text for move in record.moves] for record in records]


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_what_surrounds_a_game_is_skipped(form, gap):
    game = FORMS[form].strip()
    for stray in STRAYS:
        assert read(gap.join([stray, game, stray, game, stray])) == read(game) * 2, stray


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize(
    "pasted",
    [
        "1\n{0}\n\n2\n{0}\n",
        "1.\n{0}\n\n2.\n{0}\n\n3",
        "{0}\n{0}",
        "[12:01] Ann: {0}\n[12:02] Bob: nice one\n[12:03] Ann: {0} what do you think?",
    ],
)
def test_headings_and_speakers_take_no_games_number(form, pasted):
    game = FORMS[form].strip()
    assert read(pasted.format(game)) == read(game) * 2


@pytest.mark.parametrize("form", FORMS)
def test_quoted_mail_reads_as_it_was_sent(form):
    quoted = "".join(f"> {line}\n" for line in FORMS[form].splitlines())
    assert read(f"On Monday, Ann wrote:\n{quoted}\nWell played.") == read(FORMS[form])


@pytest.mark.parametrize("separator", [",", ", ", ";", "; ", "-", " - ", "/", "|", "\t", "\n"])
def test_a_list_may_have_any_separator(separator):
    assert moves_of(read(separator.join(MOVES))) == [MOVES]


def test_unfinished_lists_on_lines_of_their_own_are_told_apart_by_the_rules():
    assert moves_of(read((" ".join(MOVES[:8]) + "\n") * 2)) == [MOVES[:8]] * 2
    assert moves_of(read(" ".join(MOVES[:3]) + "\n" + " ".join(MOVES[3:]))) == [MOVES]


@pytest.mark.parametrize("mark", ["!", "?!", "??", " $2", "$14", " +-", "! +/-", " ±", "#", " !"])
def test_annotations_are_passed_over(mark):
    assert read(GAME.replace(" 4. ", f"{mark} 4. ").replace(" 0-1", f"{mark} 0-1")) == read(GAME)


def test_tags_with_no_moves_do_not_swallow_the_next_game():
    assert read(TAGS.replace("0-1", "*") + "\n" + GAME * 2) == read(GAME) * 2
    assert read('[Black "nobody"]\n\n' + GAME) == read(GAME)
    lost, whole = scan(TAGS + "\n" + GAME)
    assert ("stops before its moves" in str(lost), [whole]) == (True, read(GAME))


@pytest.mark.parametrize("form", ["PlayOK's", "numbered"])
def test_a_lost_or_damaged_line_is_an_error_and_not_a_shorter_game(form):
    lines = FORMS[form].replace(" 3. ", "\n3. ").replace(" 5. ", "\n5. ").splitlines()
    at = next(index for index, line in enumerate(lines) if line.startswith("3. "))
    for damage in ("see the other page", "3. x y 4. z z"):
        (item,) = scan("\n".join([*lines[:at], damage, *lines[at + 1 :]]))
        assert isinstance(item, BadRecord)


@pytest.mark.parametrize("way", SAVED)
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, way):
    (tmp_path / "games").write_bytes(SAVED[way](GAME))
    assert read_file(tmp_path / "games") == read(GAME)


@pytest.mark.parametrize("name", ["Żółć", "Michał", "Śnieżka", "Jiří", "Müller", "ą", "Łoś"])
@pytest.mark.parametrize("encoding", ["utf-8", "cp1250"])
def test_a_name_keeps_its_letters(tmp_path, name, encoding):
    (tmp_path / "game").write_text(GAME.replace("Żółć", name), encoding)
    assert read_file(tmp_path / "game")[0].tags["Seat0"] == name


@given(st.text(max_size=30), st.text(max_size=200))
def test_what_we_write_is_never_taken_for_another_encoding(tmp_path_factory, name, comment):
    record = Record("bounce", moves=MOVES, tags={"Seat0": name}, comment=comment)
    file = tmp_path_factory.getbasetemp() / "written"
    file.write_bytes(write(record).encode())
    assert read_file(file) == [record]


@pytest.mark.parametrize("game", paperpitch.games())
def test_a_file_of_any_game_reads_with_text_around_it(tmp_path, game):
    rng, moves = random.Random(1), []
    state, bot = paperpitch.new(game), paperpitch.bot(game, "random", seed=1)
    while not state.outcome and len(moves) < 60:
        seat = rng.choice(state.to_move)
        moves.append(Move(seat, bot.choose(state, seat)))
        state = state.play(moves[-1].text, seat)
    record = Record(game, moves=moves, tags={"Seat0": "Żółć"})
    (tmp_path / "mail").write_text(f"Hello,\n{write(record).strip()}\nYours, Ann", "cp1250")
    assert read_file(tmp_path / "mail") == [record]


def test_replay_notes_what_it_skips_and_counts_the_games_of_a_folder_in_order(tmp_path):
    (tmp_path / "10.txt").write_text("1. 2 0", "utf-8")
    (tmp_path / "2.txt").write_text(f"From Tuesday\n{GAME}", "utf-8")
    (tmp_path / "photo.jpg").write_bytes(bytes(range(256)) * 9)
    result = CliRunner().invoke(app, ["replay", str(tmp_path)])
    assert result.exit_code == 0
    assert result.stdout.splitlines() == [
        "game 1: bounce, 11 turns, a win for seat 0 (goal)",
        "game 2: bounce, 2 turns, unfinished",
    ]
    assert "2.txt: line 1: skipped 'From Tuesday'" in result.stderr
    assert "photo.jpg: it is not text" in result.stderr


@pytest.mark.parametrize(
    "pack",
    [
        lambda half: gzip.compress(half * 2, 1),
        lambda half: zipped({"1": half, "2": half}),
        lambda half: zipped({"1.zip": (inner := zipped({"1": half})), "2.zip": inner}),
        lambda half: zipped({"1": half * 2}, zipfile.ZIP_BZIP2),
        lambda half: tarred({"1": half, "2": half}),
    ],
)
def test_an_archive_that_unpacks_past_the_limit_gives_only_its_refusal(tmp_path, pack):
    (tmp_path / "bomb").write_bytes(pack(GAME.encode() + b" " * (limits.FILE_SIZE // 2)))
    (refusal,) = scan_file(tmp_path / "bomb")
    assert "unpacks to more than 64 MiB" in str(refusal)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (SAVED["zip"](GAME)[:-30], "damaged or cut short"),
        (SAVED["gz"](GAME)[:-9], "damaged or cut short"),
        (b"Rar!\x1a\x07\0", "RAR archives cannot be read"),
        (b"%PDF-1.7", "PDF documents cannot be read"),
    ],
    ids=["zip", "gz", "rar", "pdf"],
)
def test_a_file_that_cannot_be_opened_says_why(tmp_path, content, cause):
    (tmp_path / "games").write_bytes(content)
    with pytest.raises(BadRecord, match=cause):
        read_file(tmp_path / "games")

import pytest
from hypothesis import given
from hypothesis import strategies as st

from paperpitch import BadRecord, Outcome, Record
from paperpitch.records import limits, read, read_file, scan, write, write_playok

PLAYOK = """\
[Event "?"]
[Site "kurnik"]
[Date "2020.01.02"]
[Round "-"]
[Black "second"]
[White "first"]
[Result "0-1"]
[WhiteElo "1200"]

1. 2 0 2. 53 4 3. 7 0-1

"""
OURS = write(read(PLAYOK)[0])
GOAL = "1. 0 0 2. 0 0 3. 0 0"


def test_playok_lists_the_first_mover_second():
    (record,) = read(PLAYOK)
    assert record.outcome == Outcome(0, "declared")
    assert (record.tags["Seat0"], record.tags["Seat0Elo"]) == ("first", "1200")
    assert write_playok(record) == PLAYOK


def test_playok_holds_one_game_on_one_pitch():
    with pytest.raises(BadRecord, match="8×10"):
        write_playok(Record("bounce", {"width": 6}))


def test_an_aborted_game_is_no_draw_on_playok():
    assert read(write_playok(Record("bounce", outcome=Outcome(None, "aborted"))))[0].outcome is None


@pytest.mark.parametrize(
    "text",
    [
        "1. 2 0 2. 53 4",
        "2 0 53 4",
        "2, 0, 53, 4",
        "1.2 0 2.53 4 *",
        "1. 2\t0\r\n\r\n2.\xa053 4\r\n",
        "# a title\n1. 2 {fine} 1... 0 (1. ... 1) 2. 53 4 ; the end",
    ],
)
def test_a_bare_move_list_is_paper_soccer(text):
    (record,) = read(text)
    assert (record.game, record.outcome) == ("bounce", None)
    assert [move.text for move in record.moves] == ["2", "0", "53", "4"]


def test_move_lists_are_told_apart_by_their_numbers_or_results():
    assert [r.turns for r in read("1. 2 0 2. 53\n1. 4\n1. 0 0 1-0 7 1")] == [3, 1, 2, 2]


@pytest.mark.parametrize("clean", [PLAYOK, OURS])
@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace("\n", " "),
        lambda text: text.replace("\n", "  \n\n\t"),
        lambda text: "\ufeff" + text.rstrip() + "\n\x1a",
        lambda text: text.replace(' "', " “").replace('"]', "”]").replace("0-1", "0–1"),
        lambda text: text.replace("[Result", "[result").replace("[Game", "[GAME"),
        lambda text: text.replace("width=8 ", "Width = 8, "),
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(clean, saved):
    assert read(saved(clean) * 2) == read(clean) * 2


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1. 2 6", "turn 2: that segment is already drawn"),
        ("1. 2 0 2. 5 3", "turn 3: the turn is not finished"),
        ("1. 2 0 2. 534", "turn 3: step 3 of '534': the turn has already ended"),
        ("1. 2 0 3. 53 4", "move number 2 is due, not 3"),
        ("1. e4 e5", "turn 1: a move is one or more digits"),
        (GOAL + " 4. 0", "turn 7: the game is over"),
        (GOAL + " 1-0", "win for seat 0 (own-goal), but the result is 1-0"),
        ("1. 2 0 (6)", "turn 2: in a variation, turn 2: that segment is already drawn"),
        ("1. 2 (0", "never closed"),
        ("1. 2 {oh", "never closed"),
        ("1. 2 ) 0", "in brackets"),
        ("1. 2 " + "(2 " * 99, "50 deep"),
        ("2 " * (limits.MOVES + 1), "100000 moves"),
        ("".join(f'[T{n} ""]' for n in range(101)) + "2", "100 tags"),
        (PLAYOK.replace(" 7 0-1", ""), "some may be missing"),
        (PLAYOK.replace("7 0-1", "7 1-0"), "the Result tag says 0-1"),
        (PLAYOK.replace('"kurnik"', '"kurnik'), "a tag looks like"),
        (PLAYOK.replace("Round", "Site"), "'Site' is given twice"),
        (OURS.replace("paperpitch 1", "paperpitch 3"), "format 'paperpitch 3' is unknown"),
        (OURS.replace("paperpitch 1", "paperpitch 2"), "Position tag is missing"),
        (OURS.replace("bounce", "chess"), "no game called 'chess'"),
        (OURS.replace('[Game "bounce"]', ""), "Game tag is missing"),
        (OURS.replace("width=8", "width"), "name=value"),
        (OURS.replace("width=8", "width=8 width=6"), "each once"),
        (OURS.replace('Winner "0"', 'Winner "first"'), "0, 1 or none"),
        (OURS.replace(" 3. 7", ""), "make 4 turns, but the Turns tag says '5'"),
        (OURS.replace("*", "1-0"), "Winner and Reason"),
    ],
    ids=lambda value: repr(value[-30:]),
)
def test_a_bad_game_names_its_cause_and_spares_its_neighbours(text, cause):
    before, bad, after = scan(f"{PLAYOK}{text}\n{OURS}")
    assert before == after == read(PLAYOK)[0]
    assert str(bad).startswith("game 2 (line 1")
    assert cause in str(bad)


@pytest.mark.parametrize("whole", [PLAYOK, OURS])
def test_a_finished_game_that_was_cut_short_anywhere_is_refused(whole):
    for length in range(len(whole.rstrip())):
        assert [type(item) for item in scan(whole[:length])] == [BadRecord]


@given(st.data())
def test_a_mangled_record_is_read_or_refused(data):
    text = data.draw(st.sampled_from([PLAYOK, OURS]))
    cut = data.draw(st.integers(0, len(text)))
    noise = data.draw(st.text(max_size=3) | st.text('[]{}()"\\=>.*9٣ ', max_size=4))
    for item in scan(text[:cut] + noise + text[cut + 1 :]):
        assert len(str(item)) < 300 if isinstance(item, BadRecord) else read(write(item)) == [item]


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"", "no game"), (b"Dear Ann,\n", "no game"), (bytes(range(256)) * 9, "not text in UTF-8")],
)
def test_a_file_with_no_readable_game_is_named(tmp_path, content, cause):
    (tmp_path / "games.pgn").write_bytes(content)
    with pytest.raises(BadRecord, match=f"games.pgn: .*{cause}"):
        read_file(tmp_path / "games.pgn")


def test_a_file_past_the_limit_is_refused_whole(tmp_path):
    with (tmp_path / "big").open("wb") as file:
        file.truncate(limits.FILE_SIZE + 1)
    with pytest.raises(BadRecord, match="larger than 64 MiB"):
        read_file(tmp_path / "big")

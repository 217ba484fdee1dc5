"""`paperpitch.match`, with users' own players, books and clocks."""

import pytest

import paperpitch
from paperpitch import InvalidOptions, Opinion, Record, records
from paperpitch.arena.clock import Clock


def first_step(state, seat):
    return state.legal_moves(seat)[0]


class Talker(paperpitch.Bot):
    def choose(self, state, seat=None):
        self.opinion = Opinion(0.126, "a {brace}\n\\ and \ud800" + "!" * 999)
        return first_step(state, seat)


def test_a_function_that_gives_single_steps_plays_whole_turns_with_any_number_of_jobs():
    alone, shared = (
        paperpitch.match("bounce", first_step, "greedy", games=6, seed=1, jobs=jobs)
        for jobs in (1, 2)
    )
    assert alone.records == shared.records
    assert (alone.wins + alone.losses, alone.summary["faults"]) == (6, [])
    assert alone.records[0].tags["Seat0"] == alone.records[1].tags["Seat1"] == "first_step"
    assert any(len(move.text) > 1 for record in alone.records[::2] for move in record.moves[4::2])
    with pytest.raises(InvalidOptions, match="lambda cannot be pickled"):
        paperpitch.match("bounce", lambda *_: "0", 1, jobs=2)


def test_a_players_own_error_comes_through_and_an_illegal_move_loses():
    with pytest.raises(ZeroDivisionError):
        paperpitch.match("bounce", lambda *_: 1 / 0, "random")

    def falters(state, seat):
        return "2" if state.turns < 2 else "9"

    result = paperpitch.match("bounce", falters, "greedy", games=4, seed=1, openings=0)
    assert (result.losses, result.summary["a"]["faults"]) == (4, {"illegal": 4})
    with pytest.raises(ValueError, match="never made a move"):
        paperpitch.match("bounce", lambda *_: None, "random", names=("mine", "theirs"))


def test_scores_and_comments_go_into_a_record_that_reads_back():
    (record,) = paperpitch.match("bounce", Talker(), 2, games=1, seed=1, openings=2).records
    assert records.read(records.write(record)) == [record]
    assert min(record.notes) == 2
    assert record.notes[2].comment.startswith("+0.13 a {brace} \\ and !!!")
    assert len(record.notes[2].comment) < 210
    assert -1 <= float(record.notes[3].comment) <= 1


@pytest.mark.parametrize("game", paperpitch.games())
def test_each_opening_of_a_book_is_played_from_both_sides(game, tmp_path):
    options = {"ending": "timed", "flicks": 20} if game == "paperball" else {}
    played = paperpitch.match(game, "greedy", "random", games=6, seed=1, **options).records[::2]
    (tmp_path / "games.pgn").write_text("".join(map(records.write, played * 2)), encoding="utf-8")
    states = [
        max((s for s in one.positions() if s.turns <= 3 and not s.sealed), key=lambda s: s.turns)
        for one in played
    ]
    (tmp_path / "positions.txt").write_text("\n".join(state.to_text() for state in states))
    for book, turns in (
        (tmp_path / "games.pgn", 3),
        (tmp_path / "positions.txt", None),
        (states, None),
    ):
        result = paperpitch.match(
            game, "random", "random", games=6, book=book, openings=turns, seed=1
        )
        passed = [{state.key for state in record.positions()} for record in result.records]
        assert result.summary["book"] == 3
        for state in states:
            numbers = [number for number, keys in enumerate(passed) if state.key in keys]
            assert numbers in ([0, 1], [2, 3], [4, 5])


def test_a_book_that_cannot_be_played_is_refused_with_the_cause():
    over = Record("bounce", moves=["0"] * 6)
    for book, settings, cause in [
        ([over], {}, "opening 1 is a finished game"),
        ([over], {"openings": 9}, "no opening of a game that is still"),
        ([], {}, "no opening"),
        ([over.start, paperpitch.new("cards")], {}, "opening 2 is of another game"),
        ([over.start], {"width": 6}, "has other options"),
        ("missing.pgn", {}, "cannot read missing.pgn"),
    ]:
        with pytest.raises(InvalidOptions, match=cause):
            paperpitch.match("bounce", "random", "greedy", book=book, **settings)


def test_a_side_loses_when_its_clock_runs_out_and_a_level_shares_out_its_own(monkeypatch):
    now = [0.0]

    def slow(state, seat):
        now[0] += 4
        return paperpitch.bot("bounce", "greedy", seed=0).choose(state)

    monkeypatch.setattr(
        "paperpitch.arena.match.time", type("Time", (), {"perf_counter": lambda: now[0]})
    )
    (record,) = paperpitch.match(
        "bounce", slow, 3, games=1, clock="10+1", openings=0, seed=1
    ).records
    assert (record.outcome, record.turns) == ((1, "time"), 6)
    assert record.tags["Fault"] == "late: it took 4.000 s, with 1.000 s on its clock"
    clock = Clock.from_text("10+0.1")
    for _ in range(500):
        clock = clock.after(0, clock.allotment(0) + 0.01)
        assert clock.left[0] > 0.1


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"clock": "fast"}, "as in 10\\+0.1, not 'fast'"),
        ({"clock": "0+1"}, "a clock is"),
        ({"clock": "5", "seconds": 1}, "not both"),
        ({"games": 0}, "games must be"),
        ({"jobs": 1.5}, "jobs must be"),
        ({"names": "ab"}, "one for each side"),
        ({"widht": 6}, "widht"),
    ],
)
def test_bad_settings_are_refused(settings, cause):
    with pytest.raises(InvalidOptions, match=cause):
        paperpitch.match("bounce", "random", "greedy", **settings)

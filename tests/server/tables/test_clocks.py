from dataclasses import replace

import pytest

import paperpitch
from paperpitch import InvalidOptions
from paperpitch.server.tables import seating, timing
from paperpitch.server.tables.clock import clock_named
from paperpitch.server.tables.events import Seated
from paperpitch.server.tables.terms import Terms
from tests.server.tables.sitting import AT_ONCE, after, at_random, opened, played, refusal, then

HOUR = 3600
WEEK = 7 * 24 * HOUR
BLITZ = Terms("1+2")
TOURNAMENT = Terms("5+0", event="cup")


def verdict(ended):
    return ended and (ended.winner, ended.reason)


def lapsed(table, moment, *present):
    return verdict(timing.lapse(table, moment, present))


def all_come(table):
    for player in table.seats:
        table = then(table, seating.arrive(table, player, AT_ONCE))
    return table


@pytest.mark.parametrize(
    ("name", "clock"),
    [("none", None), ("5s/move", (5, None)), ("1+0", (60, 0)), ("180+180", (10800, 180))],
)
def test_a_clock_is_known_by_its_name(name, clock):
    assert clock_named(name) == clock


@pytest.mark.parametrize(
    "name", ["", "5", "0+3", "181+0", "5+181", "05+3", "5+3\n", "4s/move", "3601s/move", "\u0665+3"]
)
def test_any_other_name_is_refused_with_the_forms_that_exist(name):
    with pytest.raises(InvalidOptions, match="minutes plus increment"):
        clock_named(name)


@pytest.mark.parametrize("game", paperpitch.games())
def test_a_game_can_be_claimed_at_121_seconds_and_not_at_119(game):
    table = replace(opened(game), moved=(0, 1))
    if len(table.to_move) == 2:
        table = at_random(table, seat=1, at=after(50))
    assert refusal(timing.claim, table, 1, after(119)) == "not-late"
    assert refusal(timing.claim, table, 0, after(121)) == "not-late"
    table = then(table, timing.claim(table, 1, after(121)), after(121))
    assert (table.outcome, table.clocks.left) == ((1, "time"), (-1, 120))
    assert timing.claim(table, 1, after(122)) is None
    assert refusal(timing.claim, table, 0, after(999)) == "game-over"


def test_the_clock_starts_when_the_guest_sits_down():
    table = then(opened(other=None), Seated(["ann", "ben"]), after(500))
    assert [timing.late(table, after(t)) for t in (619, 621)] == [[], [0]]


def test_a_late_move_stands_and_the_next_has_two_minutes_again():
    table = played(opened(), "0", at=after(500))
    assert refusal(timing.claim, table, 1, after(501)) == "not-late"
    table = played(table, "2", at=after(510))
    assert [timing.late(table, after(t)) for t in (629, 631)] == [[], [0]]


def test_a_turn_is_timed_whole_with_its_bounces():
    table = played(played(opened(), "5", "0"), "2", at=after(100))
    assert table.state.mid_turn
    assert [timing.late(table, after(t)) for t in (119, 121)] == [[], [0]]


def test_a_late_bounce_buys_no_time():
    table = played(played(opened(), "5", "0"), "2", at=after(130))
    assert verdict(timing.claim(table, 1, after(130.5))) == (1, "time")


def test_the_increment_comes_once_a_turn():
    table = played(opened(terms=BLITZ), "5", at=after(10))
    table = played(table, "0", at=after(15))
    table = played(table, "2", at=after(20))
    assert table.clocks.left == (47, 57)
    assert played(table, "1", at=after(21)).clocks.left == (48, 57)


def test_a_late_move_leaves_only_the_increment():
    assert played(opened(terms=BLITZ), "0", at=after(90)).clocks.left == (2, 60)


def test_without_a_clock_nobody_is_late():
    assert refusal(timing.claim, opened(terms=Terms("none")), 1, after(WEEK)) == "not-late"


@pytest.mark.parametrize("game", ["cards", "paperball"])
def test_when_both_are_late_neither_can_claim_until_one_has_chosen(game):
    table = replace(opened(game), moved=(0, 1))
    assert [refusal(timing.claim, table, seat, after(121)) for seat in (0, 1)] == ["both-late"] * 2
    table = at_random(table, seat=0, at=after(125))
    assert verdict(timing.claim(table, 0, after(126))) == (0, "time")


def test_each_seat_pays_for_its_own_secret_choice():
    table = at_random(opened("cards", terms=BLITZ), seat=1, at=after(10))
    assert at_random(table, seat=0, at=after(45)).clocks.left == (17, 52)


def test_nobody_pays_for_watching_a_flick():
    table = opened("paperball")
    while not table.state.watch_seconds:
        table = at_random(table)
    watch = table.state.watch_seconds
    assert timing.late(table, after(119.99 + watch)) == []
    assert timing.late(table, after(120.01 + watch)) == list(table.to_move)
    answered = at_random(table)
    assert answered.clocks.since == pytest.approx(
        100 + watch + answered.state.watch_seconds, abs=0.001
    )


def test_only_the_downtime_within_a_turn_is_forgiven():
    outages = (-50, -40), (-10, 5), (60, 660)
    assert [timing.late(opened(), after(t, *outages)) for t in (724, 726)] == [[], [0]]
    assert played(opened(terms=BLITZ), "0", at=after(661, *outages)).clocks.left == (6, 60)


@pytest.mark.parametrize("terms", [Terms(), BLITZ, TOURNAMENT])
def test_a_computer_is_never_late(terms):
    table = played(opened(other="level5", terms=terms), "0")
    assert refusal(timing.claim, table, 0, after(2 * WEEK)) == "not-late"
    assert lapsed(table, after(2 * WEEK)) is None
    assert played(table, "2", at=after(WEEK)).clocks.left == table.clocks.left


def test_a_computer_lets_a_slow_move_pass_but_wins_when_the_games_time_is_spent():
    assert lapsed(opened(other="level1"), after(HOUR)) is None
    blitz = played(opened(other="level1", terms=Terms("1+0")), "0", "2")
    assert [lapsed(blitz, after(t), "ann") for t in (59, 61)] == [None, (1, "time")]


@pytest.mark.parametrize(
    ("table", "seconds"),
    [
        (opened(other=None), 24 * HOUR),
        (opened(other=None, terms=Terms(listed=True)), HOUR / 2),
        (opened(), 120 + HOUR / 2),
        (opened("cards"), 120 + HOUR / 2),
        (opened(terms=Terms("none")), WEEK),
        (opened(other="ann"), WEEK),
        (opened(other="greedy"), WEEK),
    ],
)
def test_a_table_that_all_have_left_is_aborted_in_the_end(table, seconds):
    assert table.due_at == after(seconds).now
    assert lapsed(table, after(seconds - 1)) is None
    assert lapsed(table, after(seconds + 1), "ann") is None
    assert lapsed(table, after(seconds + 1), "a spectator") == (None, "aborted")


def test_people_get_a_minute_to_come_back_after_an_outage():
    outage = (HOUR, 2 * HOUR)
    ends = [lapsed(opened(), after(2 * HOUR + t, outage)) for t in (59, 61)]
    assert ends == [None, (None, "aborted")]


def test_nobody_sits_down_at_an_expired_table():
    table = opened(other=None)
    table = then(table, timing.lapse(table, after(WEEK), ()))
    assert (table.status, table.due_at) == ("over", None)
    assert refusal(seating.sit, table, "ben", (), None) == "game-over"


def test_a_tournament_clock_ends_the_game_with_no_claim_and_takes_no_late_move():
    table = all_come(opened(terms=TOURNAMENT))
    assert table.due_at == after(300).now
    assert [lapsed(table, after(t), "ann") for t in (299, 301)] == [None, (1, "time")]
    assert refusal(timing.check_in_time, table, after(301)) == "game-over"


def test_a_tournament_waits_a_minute_for_the_absent_and_if_both_are_both_lose():
    table = opened(terms=TOURNAMENT)
    assert [lapsed(table, after(t)) for t in (59, 61)] == [None, (None, "time")]
    assert lapsed(table, after(61), "ben") == (1, "time")
    assert lapsed(then(table, seating.arrive(table, "ben", AT_ONCE)), after(61)) == (1, "time")
    assert lapsed(played(table, "0", at=after(5)), after(66)) == (0, "time")


def test_in_a_tournaments_secret_choice_the_first_to_run_out_loses_or_else_both():
    table = all_come(opened("cards", terms=TOURNAMENT))
    assert lapsed(table, after(301), "ann", "ben") == (None, "time")
    uneven = replace(table, clocks=replace(table.clocks, left=(40, 41)))
    assert lapsed(uneven, after(45)) == (1, "time")


def test_nobody_loses_to_the_computer_on_time_before_their_first_move():
    assert lapsed(opened(other="level1", terms=BLITZ), after(61), "ann") == (None, "aborted")


def test_an_absent_players_clock_stands_full_and_starts_when_they_come():
    table = opened(terms=BLITZ, absent=[0])
    assert (table.clocks.shown, table.clocks.running(table.timed)) == ((60, 60), [])
    table = then(table, seating.arrive(table, "ann", after(500)), after(500))
    assert [timing.late(table, after(t)) for t in (559, 561)] == [[], [0]]


def test_an_arrival_in_a_secret_choice_leaves_the_other_clock_as_it_was():
    table = opened("cards", terms=BLITZ, absent=[1])
    table = then(table, seating.arrive(table, "ben", after(20)), after(20))
    assert [timing.late(table, after(t)) for t in (59, 61, 81)] == [[], [0], [0, 1]]


@pytest.mark.parametrize("clock", ["5s/move", "5+0"])
def test_a_tournament_gives_a_minute_to_come_and_then_the_whole_clock(clock):
    table = opened("cards", terms=Terms(clock, event="cup"))
    table = then(table, seating.arrive(table, "ann", after(58)), after(58))
    assert table.clocks.allowed == (table.clock.seconds, 2)

import contextlib
import random
from collections import Counter, defaultdict
from itertools import combinations

import pytest

from paperpitch.server.tables.refusal import Refused
from paperpitch.server.tournaments import rounds
from paperpitch.server.tournaments.pairing import rounds_left
from paperpitch.server.tournaments.standings import points
from tests.server.tournaments.field import gathered, play_round, register, start


def played_out(tournament, seed):
    rng = random.Random(seed)
    while not tournament.over:
        play_round(tournament, rng)
    return tournament


def meetings(tournament):
    return Counter(frozenset(board.seats) for board in tournament.boards())


def seat_histories(tournament):
    histories = defaultdict(str)
    for board in tournament.boards():
        for seat, number in enumerate(board.seats):
            histories[number] += str(seat)
    return histories.values()


@pytest.mark.parametrize(
    ("players", "planned"), [(5, 5), (6, 4), (6, 5), (7, 5), (8, 7), (9, 7), (10, 9), (31, 5)]
)
def test_a_swiss_pairs_everyone_in_every_round_and_nobody_twice(players, planned):
    for seed in range(10):
        tournament = played_out(gathered(players, planned=planned), seed)
        assert [len(one.boards) for one in tournament.rounds] == [players // 2] * planned
        assert set(meetings(tournament).values()) == {1}
        byes = [number for one in tournament.rounds for number in one.byes]
        assert len(set(byes)) == len(byes) == planned * (players % 2)


@pytest.mark.parametrize(("players", "planned"), [(12, 5), (31, 5), (40, 9)])
def test_a_swiss_balances_the_seats(players, planned):
    for seed in range(5):
        for history in seat_histories(played_out(gathered(players, planned=planned), seed)):
            assert abs(history.count("0") - history.count("1")) <= 2
            assert "000" not in history
            assert "111" not in history


def test_a_swiss_pairs_equal_scores_with_the_leaders_first():
    for seed in range(10):
        tournament, rng = gathered(16, planned=2), random.Random(seed)
        for _ in range(2):
            before = points(tournament)
            play_round(tournament, rng, ("1-0", "0-1"))
            seats = [board.seats for board in tournament.rounds[-1].boards]
            assert all(before[a] == before[b] for a, b in seats)
            assert before[seats[0][0]] == max(before.values(), default=0)


def test_the_bye_goes_to_the_lowest_but_not_to_a_latecomer():
    for seed in range(10):
        tournament, rng = gathered(8), random.Random(seed)
        play_round(tournament, rng, ("1-0",))
        register(tournament).join("late", "Late")
        register(tournament).let_in(9)
        losers = [board.seats[1] for board in tournament.boards()]
        (bye,) = start(tournament, rng).byes
        assert bye in losers


def test_a_swiss_ends_early_once_all_have_met():
    tournament = gathered(4, planned=5)
    assert rounds_left(tournament) == 3
    assert len(played_out(tournament, 0).rounds) == 3
    assert rounds.further_rounds(tournament) == 0


@pytest.mark.parametrize(("players", "planned"), [(6, 3), (5, 3), (8, 5), (7, 4)])
def test_one_more_round_pairs_everyone_or_is_refused(players, planned):
    granted = 0
    for seed in range(40):
        tournament = played_out(gathered(players, planned=planned), seed)
        with contextlib.suppress(Refused):
            extra = start(tournament)
            assert (len(extra.boards), len(extra.byes)) == (players // 2, players % 2)
            granted += 1
    assert granted > 0


def test_a_swiss_whose_field_shrinks_never_gives_two_byes_in_a_round():
    for seed in range(60):
        tournament, rng = gathered(8, planned=7), random.Random(seed)
        for _ in range(3):
            play_round(tournament, rng)
        for number in rng.sample(range(1, 9), rng.randint(1, 3)):
            register(tournament).remove(number)
        rounds.advance(tournament, 0, rng)
        assert max(len(one.byes) for one in played_out(tournament, seed).rounds) <= 1


@pytest.mark.parametrize("players", [2, 3, 4, 5, 6, 7, 12, 31, 32])
def test_a_round_robin_takes_the_fewest_rounds_with_even_seats(players):
    tournament = played_out(gathered(players, "round-robin"), 0)
    everyone = range(1, players + 1)
    assert meetings(tournament) == Counter(map(frozenset, combinations(everyone, 2)))
    assert len(tournament.rounds) == players - 1 + players % 2
    for history in seat_histories(tournament):
        assert abs(history.count("0") - history.count("1")) <= 1


@pytest.mark.parametrize("players", [4, 5, 8, 11])
def test_a_round_robin_takes_in_a_latecomer_and_lets_one_go(players):
    for seed in range(5):
        tournament, rng = gathered(players, "round-robin"), random.Random(seed)
        play_round(tournament, rng)
        register(tournament).join("late", "Late")
        register(tournament).let_in(players + 1)
        register(tournament).remove(2)
        fewest = 1 + rounds_left(tournament)
        played_out(tournament, seed)
        stayers = [number for number in range(1, players + 2) if number != 2]
        assert all(meetings(tournament)[frozenset(two)] == 1 for two in combinations(stayers, 2))
        assert sum(2 in board.seats for board in tournament.boards()) <= 1
        assert len(tournament.rounds) <= fewest + 1


@pytest.mark.parametrize("system", ["swiss", "round-robin"])
def test_any_coming_and_going_ends_with_no_repeat(system):
    for seed in range(60):
        rng = random.Random(seed)
        tournament = gathered(rng.randint(2, 9), system, planned=rng.randint(1, 9))
        while not tournament.over:
            play_round(tournament, rng)
            last = tournament.rounds[-1]
            everyone = [n for board in last.boards for n in board.seats] + last.byes
            assert sorted(everyone) == [one.number for one in tournament.entrants if one.active]
            if not tournament.over and len(tournament.rounds) < 6:
                number = rng.choice(tournament.entrants).number
                rng.choice([register(tournament).remove, register(tournament).let_in])(number)
                rounds.advance(tournament, 0, rng)
        assert set(meetings(tournament).values()) == {1}

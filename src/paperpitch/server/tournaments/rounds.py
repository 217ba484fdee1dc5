"""Starting rounds, taking their results, and the end."""

import random
from collections.abc import Collection, Mapping
from dataclasses import replace
from typing import NamedTuple

from paperpitch.i18n.message import Message
from paperpitch.rules.contract import Outcome
from paperpitch.server.tables.refusal import Refused
from paperpitch.server.tournaments.codes import new_id
from paperpitch.server.tournaments.pairing import next_pairs, rounds_left, rounds_within
from paperpitch.server.tournaments.tournament import (
    MOST_SWISS_ROUNDS,
    Board,
    Result,
    Round,
    Tournament,
)

BREAK_SECONDS = 20


class Removal(NamedTuple):
    """What taking one entrant out would do just now."""

    played: bool
    """They have been in a round, so their name stays in the results."""
    forfeits: bool
    """They lose a running game."""
    ends: bool
    """No further round can then be paired."""


def start_round(tournament: Tournament, number: int, rng: random.Random) -> None:
    """Rounds count from 1, and asking for one that has begun changes nothing.

    A tournament that is over goes on for its `further_rounds`.
    """
    if number <= len(tournament.rounds):
        return
    if tournament.status == "playing" or number > len(tournament.rounds) + 1:
        raise Refused("round-running", Message("the round is not over yet"))
    if tournament.over:
        if not further_rounds(tournament):
            tournament.check_not_over()
        tournament.over, tournament.plan.rounds = False, max(tournament.plan.rounds, number)
    if not rounds_left(tournament):
        raise Refused("too-few", Message("a round needs two players who have not met yet"))
    _pair(tournament, rng)


def further_rounds(tournament: Tournament) -> int:
    """The rounds that a finished tournament can add: the rest of its plan, or one of a Swiss."""
    last = max(tournament.plan.rounds, len(tournament.rounds) + 1)
    return rounds_within(tournament, min(last, MOST_SWISS_ROUNDS)) if tournament.over else 0


def removal(tournament: Tournament, number: int) -> Removal:
    others = [entrant for entrant in tournament.entrants if entrant.number != number]
    going_on = bool(tournament.rounds and rounds_left(tournament))
    return Removal(
        played=number in tournament.drawn(),
        forfeits=tournament.running_board(number) is not None,
        ends=going_on and not rounds_left(replace(tournament, entrants=others)),
    )


def advance(tournament: Tournament, now: float, rng: random.Random) -> None:
    """Does what follows by itself once every game of a round has its result."""
    if tournament.status == "break" and not rounds_left(tournament):
        tournament.over = True
    if tournament.status != "break" or not tournament.plan.automatic:
        tournament.next_round_at = None
    elif tournament.next_round_at is None:
        tournament.next_round_at = now + BREAK_SECONDS
    elif tournament.next_round_at <= now:
        _pair(tournament, rng)


def set_pace(tournament: Tournament, automatic: bool) -> None:
    tournament.plan.automatic = automatic


def note_opened(tournament: Tournament, index: int) -> None:
    tournament.rounds[index].opened = True


def note_results(tournament: Tournament, results: Mapping[str, Result]) -> None:
    """`results` are by table."""
    for board in tournament.boards():
        board.played = results.get(board.table, board.played)


def note_settled(tournament: Tournament, settled: Tournament, tables: Collection[str]) -> None:
    """These tables agree with `settled`, the tournament as it was a moment ago."""
    holders = settled.holders()
    for table in tables:
        board = tournament.board(table)
        board.applied = settled.board(table).ruled
        board.holders = holders[board.seats[0]], holders[board.seats[1]]


def rule(tournament: Tournament, table: str, result: Result) -> None:
    """The organiser's word on a game, running or finished. Pairings already made stand."""
    board = tournament.board(table)
    if board.result != result:
        board.ruled = result


def finish(tournament: Tournament) -> None:
    """Ends the tournament early. Running games count as draws."""
    if not tournament.rounds:
        raise Refused("not-started", Message("this event has not started"))
    for board in tournament.boards():
        if not board.result:
            board.ruled = "draw"
    tournament.over, tournament.plan.rounds = True, len(tournament.rounds)


def result_of(outcome: Outcome) -> Result:
    if outcome.winner is None:
        return "0-0" if outcome.reason in ("time", "aborted") else "draw"
    return "0-1" if outcome.winner else "1-0"


def outcome_of(ruled: Result) -> Outcome:
    """How a table ends when the organiser rules on it."""
    if ruled == "0-0":
        return Outcome(None, "time")
    return Outcome({"1-0": 0, "0-1": 1}.get(ruled), "declared")


def _pair(tournament: Tournament, rng: random.Random) -> None:
    pairs, holders = next_pairs(tournament, rng), tournament.holders()
    boards = [Board(new_id(rng), (a, b), (holders[a], holders[b])) for a, b in pairs]
    seated = {number for pair in pairs for number in pair}
    byes = [number for number in tournament.present() if number not in seated]
    tournament.rounds.append(Round(boards, byes))
    tournament.next_round_at = None

"""Starting rounds, taking their results, and the end."""

import random
from collections.abc import Mapping

from paperpitch.club.codes import new_id
from paperpitch.club.pairing import next_pairs, ready, rounds_left, rounds_to_meet_all
from paperpitch.club.tournament import MOST_SWISS_ROUNDS, Board, Result, Round, Tournament
from paperpitch.i18n.message import Message
from paperpitch.rules.contract import Outcome
from paperpitch.tables.refusal import Refused

BREAK_SECONDS = 20


def start_round(tournament: Tournament, number: int, rng: random.Random) -> None:
    """Rounds count from 1, and asking for one that has begun changes nothing.

    A Swiss that is over takes one more round.
    """
    if number <= len(tournament.rounds):
        return
    if tournament.status == "playing" or number > len(tournament.rounds) + 1:
        raise Refused("round-running", Message("the round is not over yet"))
    if tournament.over:
        if not may_go_on(tournament):
            tournament.check_not_over()
        tournament.over, tournament.plan.rounds = False, number
    if not _pair(tournament, rng):
        raise Refused("too-few", Message("a round needs two players who have not met yet"))


def may_go_on(tournament: Tournament) -> bool:
    has_room = tournament.plan.system == "swiss" and len(tournament.rounds) < MOST_SWISS_ROUNDS
    return has_room and rounds_to_meet_all(tournament) > 0


def advance(tournament: Tournament, now: float, rng: random.Random) -> None:
    """Does what follows by itself once every game of a round has its result."""
    if tournament.status == "break" and not rounds_left(tournament):
        tournament.over = True
    if tournament.status != "break" or not tournament.plan.automatic:
        tournament.next_round_at = None
    elif tournament.next_round_at is None:
        tournament.next_round_at = now + BREAK_SECONDS
    elif tournament.next_round_at <= now and not _pair(tournament, rng):
        tournament.plan.automatic, tournament.next_round_at = False, None


def set_pace(tournament: Tournament, automatic: bool) -> None:
    tournament.plan.automatic = automatic


def note_opened(tournament: Tournament, index: int) -> None:
    tournament.rounds[index].opened = True


def note_results(tournament: Tournament, results: Mapping[str, Result]) -> None:
    """`results` are by table."""
    for board in tournament.boards():
        board.played = results.get(board.table, board.played)


def rule(tournament: Tournament, table: str, result: Result) -> None:
    """The organiser's word on a game, running or finished. Pairings already made stand."""
    for board in tournament.boards():
        if board.table == table:
            board.ruled = result
            return
    raise Refused("no-table", Message("there is no such table"))


def finish(tournament: Tournament) -> None:
    """Ends the event early. Running games count as draws."""
    if not tournament.rounds:
        raise Refused("not-started", Message("this event has not started"))
    for board in tournament.boards():
        if not board.result:
            board.ruled = "draw"
    tournament.over = True


def result_of(outcome: Outcome) -> Result:
    if outcome.winner is None:
        return "0-0" if outcome.reason in ("time", "aborted") else "draw"
    return "0-1" if outcome.winner else "1-0"


def outcome_of(ruled: Result) -> Outcome:
    """How a running table ends when the organiser rules on it."""
    if ruled == "0-0":
        return Outcome(None, "aborted")
    return Outcome({"1-0": 0, "0-1": 1}.get(ruled), "declared")


def _pair(tournament: Tournament, rng: random.Random) -> bool:
    pairs = next_pairs(tournament, rng)
    if pairs:
        holders = {entrant.number: entrant.player or "" for entrant in tournament.entrants}
        boards = [Board(new_id(rng), (a, b), (holders[a], holders[b])) for a, b in pairs]
        seated = {number for pair in pairs for number in pair}
        byes = [number for number in ready(tournament) if number not in seated]
        tournament.rounds.append(Round(boards, byes))
        tournament.next_round_at = None
    return bool(pairs)

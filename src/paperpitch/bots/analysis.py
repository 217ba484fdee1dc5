"""Going through a game with an analyst, for any game."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Literal

from paperpitch import registry
from paperpitch.bots.contract import Analyst, Assessment, Budget
from paperpitch.bots.random_bot import RandomBot
from paperpitch.records import Record
from paperpitch.rules.contract import Move, State

Mark = Literal["mistake", "blunder", "missed-win"]

SECONDS = 0.1
"""For each move, when no budget is given."""

_MISTAKE, _BLUNDER = 0.15, 0.30
"""How much winning chance a move must give away."""
_SOUND_SHARE = 0.01
"""A secret choice that a sound player makes this often is a fair guess, however it turned out."""


@dataclass(frozen=True)
class Judgement:
    turn: int
    """The turn that the move belongs to, or for a set-up move the one before it."""
    move: Move
    assessment: Assessment
    mark: Mark | None
    finished: bool = True
    """If the record stops in mid-turn, the assessment's `played_` fields mean nothing."""


def analyst(game: str, budget: Budget, seed: int = 0) -> Analyst:
    if budget == Budget():
        budget = Budget(seconds=SECONDS)
    return registry.bots(game).make_analyst(budget, random.Random(seed))


def judgements(record: Record, analyst: Analyst, first: int = 0) -> Iterator[Judgement]:
    """One for each of the record's moves from `first` on, each worked out as it is asked for."""
    state = next(islice(record.positions(), first, None))
    for move in record.moves[first:]:
        after = state.restore(move)
        whole = move.text + _rest_of_turn(after, move.seat)
        assessment = analyst.assess(state.seen_by(move.seat), move.seat, whole)
        mark = None if after.mid_turn else mark_for(move.text, assessment)
        yield Judgement(after.turns, move, assessment, mark, finished=not after.mid_turn)
        state = after


def _rest_of_turn(state: State, seat: int) -> str:
    """An analyst judges only whole turns."""
    return RandomBot(state.game, random.Random(0)).choose(state, seat) if state.mid_turn else ""


def is_sound(played: str, assessment: Assessment) -> bool:
    return played == assessment.best or (assessment.mix or {}).get(played, 0) >= _SOUND_SHARE


def mark_for(played: str, assessment: Assessment) -> Mark | None:
    if is_sound(played, assessment):
        return None
    if assessment.proven and assessment.chance == 1 > assessment.played_chance:
        return "missed-win"
    lost = round(assessment.chance - assessment.played_chance, 9)
    return "blunder" if lost >= _BLUNDER else "mistake" if lost >= _MISTAKE else None

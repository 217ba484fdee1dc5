"""Going through a game with an analyst, for any game."""

import random
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import islice
from typing import Literal

from paperpitch import registry
from paperpitch.bots.calibration import shown_chance
from paperpitch.bots.contract import Analyst, Assessment, Budget
from paperpitch.bots.random_bot import RandomBot
from paperpitch.records import Record
from paperpitch.rules.contract import Move, State

Mark = Literal["mistake", "blunder", "missed-win"]

SECONDS = 0.1
"""For each move, when no budget is given."""

INACCURACY, _MISTAKE, _BLUNDER = 0.08, 0.15, 0.30
"""How much winning chance a move must give away."""
_TIE = 0.05
"""Estimates that are closer than this do not tell two moves apart."""
_SOUND_SHARE = 0.01
"""A secret choice that a sound player makes this often is a fair guess, however it turned out."""


@dataclass(frozen=True)
class Appraisal:
    """An `Assessment`, with None for whatever is neither proven nor calibrated."""

    best: str | None
    """The move that was played, unless another is clearly better."""
    chance: float | None
    played_chance: float | None
    proven: bool
    played_proven: bool
    mix: Mapping[str, float] | None


@dataclass(frozen=True)
class Judgement:
    turn: int
    """The turn that the move belongs to, or for a set-up move the one before it."""
    move: Move
    assessment: Appraisal
    mark: Mark | None
    finished: bool = True
    """False if the record stops in mid-turn. The move then has no chance of its own."""


def or_default(budget: Budget) -> Budget:
    return budget if budget.seconds or budget.nodes else replace(budget, seconds=SECONDS)


def analyst(game: str, budget: Budget, seed: int = 0) -> Analyst:
    return registry.bots(game).make_analyst(or_default(budget), random.Random(seed))


def judgements(record: Record, analyst: Analyst, first: int = 0) -> Iterator[Judgement]:
    """One for each of the record's moves from `first` on, each worked out as it is asked for.

    Each move is judged alone. `proofs.with_proofs_carried` then makes them agree.
    """
    state = next(islice(record.positions(), first, None))
    for move in record.moves[first:]:
        after = state.restore(move)
        whole = move.text + _rest_of_turn(after, move.seat)
        assessment = analyst.assess(state.seen_by(move.seat), move.seat, whole)
        yield judgement_of(state, move, after, assessment)
        state = after


def judgement_of(state: State, move: Move, after: State, seen: Assessment | Appraisal) -> Judgement:
    """Every figure and mark that a person is shown passes through here."""
    chance = shown_chance(state, seen.chance, seen.proven)
    best = None if chance is None else seen.best
    if after.mid_turn:
        broken_off = Appraisal(best, chance, None, seen.proven, False, seen.mix)
        return Judgement(after.turns, move, broken_off, None, finished=False)
    played_chance = shown_chance(state, seen.played_chance, seen.played_proven)
    if seen.proven or seen.played_proven:
        best = move.text if chance == played_chance else best
    elif chance is not None and played_chance is not None and chance - played_chance < _TIE:
        best, played_chance = move.text, chance
    shown = Appraisal(best, chance, played_chance, seen.proven, seen.played_proven, seen.mix)
    return Judgement(after.turns, move, shown, mark_for(move.text, shown))


def _rest_of_turn(state: State, seat: int) -> str:
    """An analyst judges only whole turns."""
    return RandomBot(state.game, random.Random(0)).choose(state, seat) if state.mid_turn else ""


def chance_lost(played: str, seen: Appraisal) -> float:
    """A sound choice loses nothing, and nor does one whose cost is not known."""
    if played == seen.best or (seen.mix or {}).get(played, 0) >= _SOUND_SHARE:
        return 0.0
    if seen.chance is None or seen.played_chance is None:
        return 0.0
    return round(seen.chance - seen.played_chance, 9)


def mark_for(played: str, seen: Appraisal) -> Mark | None:
    """A move that keeps nearly all of a proven win has most likely just won more slowly."""
    lost = chance_lost(played, seen)
    if seen.proven and seen.chance == 1 and lost >= INACCURACY:
        return "missed-win"
    return "blunder" if lost >= _BLUNDER else "mistake" if lost >= _MISTAKE else None

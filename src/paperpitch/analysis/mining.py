"""Finding puzzles in self-play. The same seed finds the same ones."""

import random
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from itertools import count

from paperpitch import registry
from paperpitch.analysis.contract import Setter, analysis_of
from paperpitch.analysis.position import Position
from paperpitch.analysis.puzzles import Puzzle
from paperpitch.bots import bot
from paperpitch.rules.contract import Move, State
from paperpitch.rules.options import Number

_LARGEST_SHARE = 0.25
"""That one grade may take."""
_PATIENCE = 20
"""After this many games in a row with no grade that is short, any grade will do."""


def games_with_puzzles() -> list[str]:
    return [game for game in registry.names() if analysis_of(game).setter]


def mined(game: str, seed: int, known: Iterable[Puzzle] = ()) -> Iterator[Puzzle]:
    """Without end: at most one from each game of self-play, spread over the grades.

    None is like another, or like one that is `known`.
    """
    setter = analysis_of(game).setter
    assert setter is not None
    own = [puzzle for puzzle in known if puzzle.game == game]
    found, barren = Counter(puzzle.grade for puzzle in own), 0
    seen = {setter.likeness(puzzle.position.state()) for puzzle in own}
    for number in count():
        offered = _puzzles_in_a_game(game, setter, random.Random(f"{game} {seed} {number}"))
        fresh = {like: puzzle for like, puzzle in offered if like not in seen}
        like = min(fresh, key=lambda each: found[fresh[each].grade], default=None)
        barren += 1
        if like and (
            found[fresh[like].grade] <= _LARGEST_SHARE * found.total() + 2 or barren > _PATIENCE
        ):
            found[fresh[like].grade] += 1
            seen.add(like)
            barren = 0
            yield fresh[like]


def _puzzles_in_a_game(
    game: str, setter: Setter, rng: random.Random
) -> Iterator[tuple[Hashable, Puzzle]]:
    rules = registry.rules(game)
    drawn = [option for option in rules.options if isinstance(option, Number) and option.drawn]
    states: list[State] = [rules.new({o.name: rng.randint(o.low, o.high) for o in drawn})]
    player = bot(game, setter.level, seed=rng.getrandbits(48))
    moves: list[Move] = []
    while not (indices := setter.worth_searching(states)) and states[-1].to_move:
        seat = states[-1].to_move[0]
        text = player.choose(states[-1], seat)
        states.append(states[-1].play(text, seat))
        moves.append(Move(seat, text, states[-1].stored_result))
    for index in indices:
        if solution := setter.puzzle_at(states[index]):
            position = Position(game, dict(states[0].options), tuple(moves[:index]))
            yield setter.likeness(states[index]), Puzzle.of(setter.shown_as(position), solution)

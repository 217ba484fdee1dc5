"""What the engine tells the analysis board about a position."""

from paperpitch.analysis.contract import analysis_of
from paperpitch.analysis.position import Position
from paperpitch.bots.evaluation import Evaluation, Line, evaluate
from paperpitch.rules.contract import Move, State, View

_LINES = 3
_SECRET_LINES = 12
_LEAST_SHARE = 0.01
_FACTOR, _DEEP_FACTOR = 2, 16
"""Times what a review gives to one move."""


def best_lines(position: Position, deep: bool) -> list[View]:
    """For each seat that is to move. Chances are that seat's, and it may have no line."""
    state = position.state()
    nodes = analysis_of(position.game).nodes * (_DEEP_FACTOR if deep else _FACTOR)
    found = []
    for seat in state.to_move:
        seen = evaluate(state, seat, lines=_SECRET_LINES if state.secret else _LINES, nodes=nodes)
        views = [_line_view(state, seat, line) for line in seen.lines if _is_advice(line, seen)]
        found.append({"seat": seat, "chance": seen.chance, "proven": seen.proven, "lines": views})
    return found


def _is_advice(line: Line, seen: Evaluation) -> bool:
    """A move with no figure behind it is only the engine's taste, and is not called best."""
    if line.share is not None:
        return line.share >= _LEAST_SHARE or line == seen.lines[0]
    return line.chance is not None and seen.chance is not None


def _line_view(state: State, seat: int, line: Line) -> View:
    moves: list[View] = []
    for text in line.moves:
        mover = state.mover() if moves else seat
        state = state.play(text, mover)
        moves.append(Move(mover, text, state.stored_result)._asdict())
    return {"moves": moves, "chance": line.chance, "proven": line.proven, "share": line.share}


def turn_ends(position: Position) -> list[View]:
    """Each place where the mover's turn can end, and whether the game then ends, and for whom."""
    state, ends = position.state(), analysis_of(position.game).ends
    found = []
    for place, turn in (ends(state) if ends else {}).items():
        outcome = state.play(turn).outcome
        wins = outcome and outcome.winner == state.mover()
        found.append({"at": place, "move": turn, "wins": wins})
    return found

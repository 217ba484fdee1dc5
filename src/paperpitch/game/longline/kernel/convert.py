"""From the plain rules to the compiled ones, and moves back to text."""

import numpy as np

from paperpitch.game.longline.kernel import record
from paperpitch.game.longline.kernel.moves import find_stems
from paperpitch.game.longline.kernel.record import GAME, SPAN_BITS, Record, packed
from paperpitch.game.longline.kernel.sheet import draw, fresh_sheet
from paperpitch.game.longline.rules.kicks import KICKS, flight
from paperpitch.game.longline.rules.pitch import OFFSETS, ROW, Pitch
from paperpitch.game.longline.rules.state import LongLineState
from paperpitch.rules.compass import DIGITS


def game_of(state: LongLineState) -> Record:
    """A position as a record of its own. That of a finished match can only be looked at."""
    game = np.zeros(1, GAME)[0]
    _lay_out(game, state.pitch)
    game["goals"] = state.options["goals"]
    game["same_sheet"] = state.options["restart"] == "same"
    fresh_sheet(game)
    for stroke in state.sheet.strokes:
        game["ball"] = stroke.start
        draw(game, packed(stroke.spans), len(stroke.spans))
    game["ball"], game["mover"] = state.ball, min(state.to_move, default=0)
    game["score"], game["dead_balls"] = state.score, state.dead_balls
    game["winner"] = record.NOBODY
    if state.penalty:
        game["kicking"], game["series"] = True, 1
        game["kicked_from"][list(state.penalty.starts)] = 1
    elif state.to_move:
        find_stems(game)
    return game


def _lay_out(game: Record, pitch: Pitch) -> None:
    game["spans"], game["penalty"] = pitch.spans, pitch.penalty
    game["post_bounce"], game["centre"], game["gate"] = pitch.post_bounce, pitch.centre, pitch.gate
    game["directions"] = sum(1 << direction for direction in pitch.directions)
    terrain = game["terrain"]
    terrain.reshape(-1, ROW)[1 : pitch.height + 2, : pitch.width + 1] = record.FIELD
    terrain[list(pitch.boundary)] = record.BOUNDARY
    terrain[list(pitch.posts)] = record.POST
    terrain[list(pitch.nets)] = record.NET


def move_of(state: LongLineState, text: str) -> int:
    """A legal move as the kernels take it."""
    return packed(flight(state.pitch, state.penalty, text) if state.penalty else text)


def text_of(state: LongLineState, move: int) -> str:
    if state.penalty:
        return KICKS[move & 7]
    pitch, dot, line = state.pitch, state.ball, ""
    while len(line) < pitch.spans and dot not in pitch.nets:
        direction = move >> SPAN_BITS * len(line) & 7
        dot += OFFSETS[direction]
        line += DIGITS[direction]
    return line

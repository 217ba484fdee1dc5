"""Many games in little room. A game's record has space for the largest pitch, so a batch keeps only
the words that its own pitch can change, and unpacks one game at a time.

After those words come the number of turns, and a byte for each dot with a bit for each span that
was drawn from it. The rules need neither, but a plain state does.
"""

import numpy as np
from numpy.typing import NDArray

from paperpitch.game.longline.kernel import match
from paperpitch.game.longline.kernel.convert import game_of
from paperpitch.game.longline.kernel.moves import move_length
from paperpitch.game.longline.kernel.record import GAME, NET, PLAYING, SPAN_BITS, Record
from paperpitch.game.longline.kernel.sheet import OFFSET
from paperpitch.game.longline.rules.pitch import ROW, point_of
from paperpitch.game.longline.rules.position import from_parts
from paperpitch.game.longline.rules.state import LongLineState
from paperpitch.jit.machine import inner
from paperpitch.rules import pencil, position_text

Words = NDArray[np.uint64]


class Packing:
    def __init__(self, start: LongLineState) -> None:
        self._start, self._blank = start, np.array([game_of(start)])
        self.columns, self._rows = start.pitch.width + 1, start.pitch.height + 3
        changing = np.zeros(GAME.itemsize, np.uint8)
        changing[: GAME.fields["terrain"][1]] = 1  # type: ignore[index]
        for name in ("used", "barred", "crossing", "kicked_from"):
            changing.view(GAME)[name].reshape(-1, ROW)[: self._rows, : self.columns] = 0xFF
        self.places = np.flatnonzero(changing.view(np.uint64)).astype(np.uint32)
        """Of the words that are kept."""

    def room(self) -> tuple[Record, Words]:
        """A record to unpack into, and the same as words."""
        games = self._blank.view(np.uint64).copy()
        return games.view(GAME)[0], games

    def packed(self, state: LongLineState) -> Words:
        drawn = np.zeros(-(-self._rows * self.columns // 8) * 8, np.uint8)
        for stroke in state.sheet.strokes:
            for dot, digit in zip(stroke.dots, stroke.spans, strict=False):
                drawn[dot // ROW * self.columns + dot % ROW] |= 1 << int(digit)
        game = game_of(state)
        if state.outcome:
            game["mover"] = state.acting_seat
        words = np.frombuffer(game, np.uint64)[self.places]
        return np.concatenate([words, [np.uint64(state.turns)], drawn.view(np.uint64)])

    def state_of(self, row: Words) -> LongLineState:
        (game, words), kept = self.room(), len(self.places)
        words[self.places], spans = row[:kept], set[pencil.Span]()
        drawn = row[kept + 1 :].view(np.uint8)
        for place, direction in np.argwhere(drawn[:, None] >> np.arange(8) & 1).tolist():
            start = place % self.columns, place // self.columns - 1
            spans.update(pencil.spans_along(start, str(direction)))
        ball, listed = point_of(int(game["ball"])), position_text.listed
        fields = [listed(ball), listed(game["score"].tolist()), game["dead_balls"], row[kept]]
        fields += [listed(self._penalty(game, spans)), game["mover"]]
        return from_parts(self._start.options, spans, [str(field) for field in fields])

    def _penalty(self, game: Record, spans: set[pencil.Span]) -> list[object]:
        if not game["kicking"]:
            return []
        starts = np.flatnonzero(game["kicked_from"] == game["series"]).tolist()
        earlier = [number for dot in starts if dot != game["ball"] for number in point_of(dot)]
        ball = point_of(int(game["ball"]))
        was_fresh = sum(ball in span for span in spans) == 1 and game["ball"] != game["centre"]
        why = "stuck" if not earlier else "still-stuck" if was_fresh else "used-dot"
        return [why, *earlier]


@inner
def unpack(words: Words, row: Words, places: NDArray[np.uint32]) -> None:
    for index in range(len(places)):
        words[places[index]] = row[index]


@inner
def play_packed(
    game: Record, words: Words, row: Words, places: NDArray[np.uint32], columns: int, move: int
) -> None:
    """Play a move in a game that has been unpacked, and pack it again."""
    kept, dot = len(places), game.ball
    for span in range(move_length(game)):
        direction, place = move >> SPAN_BITS * span & 7, dot // ROW * columns + dot % ROW
        row[kept + 1 + place // 8] |= np.uint64(1) << np.uint64(8 * (place % 8) + direction)
        dot += OFFSET[direction]
        if game.terrain[dot] == NET:
            break
    goals, dead_balls = game.score[0] + game.score[1], game.dead_balls
    match.play(game, move)
    scored = game.score[0] + game.score[1] > goals
    if game.ending != PLAYING:
        game.kicking, game.stems = False, 0
    elif game.dead_balls > dead_balls or (scored and not game.same_sheet):
        for index in range(kept + 1, len(row)):
            row[index] = 0
    row[kept] += np.uint64(1)
    for index in range(kept):
        row[index] = words[places[index]]

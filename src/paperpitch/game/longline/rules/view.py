"""The sheet and the legal lines as short strings, since a table sends them with every move."""

from collections import defaultdict
from collections.abc import Mapping

from paperpitch.game.longline.rules.pitch import Pitch, point_of
from paperpitch.game.longline.rules.sheet import Sheet
from paperpitch.rules.contract import View


def sheet_view(sheet: Sheet, centre: int) -> str:
    """A word for each stroke: a letter, then its spans.

    The letter is `a` or `b` for its seat, a capital for a kick, and `c` for a line that was set up.
    A stroke starts where the one before it ended, and the first at the centre. One that does not
    follows a `/` if it starts at the centre, and otherwise its start as `X,Y`.
    """
    words: list[str] = []
    end = centre
    for stroke in sheet.strokes:
        if stroke.start != end:
            words.append("/" if stroke.start == centre else "{},{}".format(*point_of(stroke.start)))
        letter = "c" if stroke.seat is None else ("AB" if stroke.kick else "ab")[stroke.seat]
        words.append(letter + stroke.spans)
        end = stroke.dots[-1]
    return " ".join(words)


def lines_view(pitch: Pitch, lines: Mapping[str, int], to_move: tuple[int, ...]) -> View:
    """`lines` maps each legal line to the dot on which it ends."""
    defenders = {line: pitch.nets[end] for line, end in lines.items() if end in pitch.nets}
    return {
        "lines": _grouped(list(lines)),
        "scoring": _grouped([line for line, seat in defenders.items() if seat not in to_move]),
        "losing": _grouped([line for line, seat in defenders.items() if seat in to_move]),
    }


def _grouped(lines: list[str]) -> str:
    """Lines that differ only in their last span share a word: `01:27` is 012 and 017."""
    endings: dict[str, str] = defaultdict(str)
    for line in lines:
        endings[line[:-1]] += line[-1]
    return " ".join(f"{stem}:{last}" for stem, last in endings.items())

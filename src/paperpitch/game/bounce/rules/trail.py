"""Drawing a set of segments in one stroke, as a game of Paper Soccer does."""

from collections.abc import Iterable

from paperpitch.i18n.message import Message
from paperpitch.rules import pencil
from paperpitch.rules.errors import BadPosition

_ENDS_NAMED = 4


def trail(spans: Iterable[pencil.Span], centre: pencil.Point) -> str:
    """Hierholzer's walk from the centre. The same segments always give the same steps."""
    exits = pencil.exits_of(spans)
    loose = sorted({dot for dot, digits in exits.items() if len(digits) % 2} ^ {centre})
    path, backwards = [("", centre)], []
    while path:
        if exits[path[-1][1]]:
            path.append(pencil.take_exit(exits, path[-1][1]))
        else:
            backwards.append(path.pop()[0])
    pencil.check_all_taken(exits)
    if len(loose) > 1:
        raise BadPosition(
            Message(
                "the lines must make one stroke from the centre, but they end at {dots}",
                dots=", ".join(map(str, loose[:_ENDS_NAMED])),
            )
        )
    return "".join(reversed(backwards))

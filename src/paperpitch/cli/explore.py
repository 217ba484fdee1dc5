import json
from collections.abc import Iterator
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Option

from paperpitch.cli import _choosing as choosing
from paperpitch.cli._errors import explained, refuse

if TYPE_CHECKING:
    from paperpitch.collection import Continuation


def command(
    files: choosing.Files,
    moves: choosing.Moves = None,
    position: choosing.Position = None,
    game: choosing.Game = None,
    player: Annotated[
        str | None, Option(metavar="NAME", help="Only the moves that this player made.")
    ] = None,
    opponent: Annotated[
        str | None, Option(metavar="NAME", help="Only the moves made against this player.")
    ] = None,
    min_rating: choosing.MinRating = None,
    max_rating: choosing.MaxRating = None,
    since: choosing.Since = None,
    until: choosing.Until = None,
    as_json: Annotated[bool, Option("--json", help="Print a JSON line.")] = False,
) -> None:
    """Show what was played from a position, how often, and how it scored."""
    from collections import Counter

    from paperpitch import from_text, new
    from paperpitch.cli._progress import progress_bar
    from paperpitch.cli._reading import Games
    from paperpitch.collection import Explorer, Filter
    from paperpitch.rules.options import Options

    with explained():
        start = from_text(position) if position else None
        wanted = Filter(
            game=game,
            player=player,
            opponent=opponent,
            min_rating=min_rating,
            max_rating=max_rating,
            since=choosing.day("--since", since),
            until=choosing.day("--until", until),
        )
    games, explorer, kinds = Games(files), Explorer(), Counter[tuple[str, Options]]()
    with progress_bar() as bar:
        for _, _, record in bar.track(games, description="Reading"):
            if game in (None, record.game):
                kinds[record.game, record.options] += 1
            if seats := wanted.seats_in(record):
                explorer.add(record, seats)
    if not kinds:
        refuse("there is no game to explore")
    with explained():
        (name, options), _ = kinds.most_common(1)[0]
        state = choosing.position_after(start or new(name, **options), moves)
        found = explorer.at(state)
    total = sum(each.games for each in found if each.seat == found[0].seat)
    if as_json:
        head = {"position": state.to_text(), "to_move": state.to_move, "games": total}
        print(json.dumps({**head, "moves": [each.as_json() for each in found]}))
    else:
        print(f"{state.to_text()}: {total:,} of {len(explorer):,} games go on from here.")
        print(*_table(found), sep="\n", end="\n" if found else "")
    if games.faults:
        raise typer.Exit(1)


def _table(found: "list[Continuation]") -> Iterator[str]:
    from paperpitch.cli._columns import aligned

    rows = [("Seat", "Move", "Games", "Score", "95% interval", "Rating", "Also")] if found else []
    for each in found:
        score = "" if each.score is None else f"{each.score:.0%}"
        ends = "{:.0%} to {:.0%}".format(*each.score_interval) if each.score_interval else ""
        rating = f"{each.mean_rating:.0f}" if each.mean_rating else ""
        games, also = f"{each.games:,}", " ".join(each.also[:3])
        rows.append((str(each.seat), each.move, games, score, ends, rating, also))
    return aligned(rows, "><>>>><")

import json
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Annotated, Any

import typer
from typer import Option

from paperpitch.cli import _arena as arena
from paperpitch.cli import _choosing as choosing
from paperpitch.cli._errors import explained, refuse

if TYPE_CHECKING:
    from paperpitch.collection.insights import Insight, Played, Slip

_BAR_WIDTH = 20


def command(
    files: choosing.Files,
    player: Annotated[str, Option(metavar="NAME", help="Whose games to study.")],
    game: choosing.Game = None,
    since: choosing.Since = None,
    until: choosing.Until = None,
    reviewed: Annotated[
        int, Option("--review", min=0, metavar="N", help="Look for mistakes in the last N games.")
    ] = 200,
    jobs: arena.Jobs = 1,
    positions: Annotated[
        bool, Option("--positions", help="List the positions behind the mistakes.")
    ] = False,
    as_json: Annotated[bool, Option("--json", help="Print a JSON line.")] = False,
) -> None:
    """Tell what a player's games show: results, the mistakes that recur, and change over time."""
    from collections import Counter

    from paperpitch.analysis.review import review
    from paperpitch.cli._columns import printable
    from paperpitch.cli._judging import each_of
    from paperpitch.cli._progress import progress_bar
    from paperpitch.cli._reading import Games
    from paperpitch.collection import Filter, facts_of
    from paperpitch.collection.insights import LEAST_GAMES, Played, insights

    days = {"since": choosing.day("--since", since), "until": choosing.day("--until", until)}
    with explained():
        wanted = Filter(game=game, player=player, since=days["since"], until=days["until"])
    games, own = Games(files), []
    with progress_bar() as bar:
        for file, number, record in bar.track(games, description="Reading"):
            facts = facts_of(record)
            if len(seats := wanted.seats_in(record)) == 1 and facts.score is not None:
                opponent = facts.names[1 - seats[0]]
                source = f"{file}, game {number}"
                own.append(Played(source, record, seats[0], opponent, facts.date))
        if not own:
            refuse(f"there is no finished game of {player!r} here")
        kind = Counter(each.record.game for each in own).most_common(1)[0][0]
        own = sorted((e for e in own if e.record.game == kind), key=lambda e: str(e.date or ""))
        latest = [n for n, each in enumerate(own) if each.record.moves][::-1][:reviewed]
        reviews = each_of(review, (own[n].record for n in latest), jobs)
        for n, judged in zip(
            latest, bar.track(reviews, len(latest), description="Reviewing"), strict=True
        ):
            own[n] = own[n]._replace(judged=judged)
    found, by_source = insights(own), {each.source: each for each in own}
    if as_json:
        topics = [_as_json(insight, by_source) for insight in found]
        print(json.dumps({"player": player, "game": kind, "games": len(own), "insights": topics}))
    elif not found:
        print(f"Too few games to tell anything: {len(own)}, where {LEAST_GAMES} are needed.")
    else:
        for insight in found:
            print(*map(printable, _lines(insight, by_source, positions)), "", sep="\n")
    if games.faults:
        raise typer.Exit(1)


def _slip(slip: "Slip", games: "Mapping[str, Played]") -> dict[str, Any]:
    from paperpitch.analysis.position import Position

    record, mistake = games[slip.source].record, slip.mistake
    return {
        "game": slip.source,
        "turn": mistake.turn,
        "position": Position.in_record(record, mistake.move).text(),
        "played": record.moves[mistake.move].text,
        "best": mistake.best,
    }


def _as_json(insight: "Insight", games: "Mapping[str, Played]") -> dict[str, Any]:
    bars = [
        {
            "label": str(bar.label),
            "value": round(bar.value, 4),
            "count": bar.sample,
            "interval": bar.interval and [round(end, 4) for end in bar.interval],
            "positions": [_slip(slip, games) for slip in bar.slips],
        }
        for bar in insight.bars
    ]
    return {"topic": insight.topic, "sentences": list(map(str, insight.sentences)), "bars": bars}


def _lines(insight: "Insight", games: "Mapping[str, Played]", positions: bool) -> Iterator[str]:
    from paperpitch.cli._columns import aligned

    yield str(insight.title)
    rows = [
        (
            f"  {bar.label}",
            "#" * round(_BAR_WIDTH * bar.value),
            f"{bar.value:.0%}",
            "({:.0%} to {:.0%})".format(*bar.interval) if bar.interval else "",
            f"{bar.sample} {'mistakes' if insight.of_mistakes else 'games'}",
        )
        for bar in insight.bars
    ]
    for line, bar in zip(aligned(rows, "<<><>"), insight.bars, strict=True):
        yield line
        for slip in bar.slips if positions and insight.topic == "mistakes" else ():
            yield "    {position}  {game}, turn {turn}: {best}, not {played}".format_map(
                _slip(slip, games)
            )
    yield from (f"  {sentence}" for sentence in insight.sentences)

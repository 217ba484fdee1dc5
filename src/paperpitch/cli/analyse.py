import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Option

from paperpitch.cli import _arena as arena
from paperpitch.cli import _choosing as choosing
from paperpitch.cli._errors import explained, refuse

if TYPE_CHECKING:
    from paperpitch.records import Record


def command(
    files: choosing.Files,
    number: Annotated[
        int | None, Option(min=1, metavar="N", help="Only each file's Nth game.")
    ] = None,
    player: Annotated[
        str | None, Option(metavar="NAME", help="Only this player's games, and their own moves.")
    ] = None,
    turn: Annotated[int | None, Option(min=1, metavar="N", help="Only turn N.")] = None,
    seconds: Annotated[float | None, Option(help="Seconds a turn.", show_default="0.1")] = None,
    nodes: Annotated[
        int | None, Option(help="Positions a turn, for a repeatable analysis.")
    ] = None,
    threads: arena.Threads = 1,
    jobs: arena.Jobs = 1,
    output: Annotated[
        Path | None, Option("--output", "-o", help="A new file for the annotated records.")
    ] = None,
    as_json: Annotated[bool, Option("--json", help="Print a JSON line a game.")] = False,
) -> None:
    """Give each turn's winning chance and the best turn, and mark mistakes and missed wins."""
    from contextlib import nullcontext
    from functools import partial

    from paperpitch import records
    from paperpitch.analysis.annotating import annotated
    from paperpitch.bots import checked_budget
    from paperpitch.cli import _analysis_text as text
    from paperpitch.cli._judging import analysed, each_of
    from paperpitch.cli._progress import progress_bar
    from paperpitch.cli._reading import Games, about
    from paperpitch.cli._writing import new_file
    from paperpitch.collection import Filter

    with explained():
        budget = checked_budget(seconds, nodes, threads)
    games, wanted = Games(files, only=number), Filter(player=player)
    chosen = [game for game in games if wanted(game[2])]
    if player and not chosen and not games.faults:
        refuse(f"nobody in these games is called {player!r}")
    if turn and chosen and not (chosen := [game for game in chosen if _has_turn(game[2], turn)]):
        refuse(f"none of these games has a turn {turn}")
    with new_file(output) if output else nullcontext() as kept, progress_bar() as bar:
        task = bar.add_task("Analysing", total=sum(len(game[2].moves) for game in chosen))
        work = partial(analysed, budget=budget, turn=turn)
        if jobs == 1:
            work = partial(work, advance=partial(bar.advance, task))
        done = 0
        results = each_of(work, (record for _, _, record in chosen), jobs)
        for (file, place, record), (moves, position) in zip(chosen, results, strict=True):
            seats, done = wanted.seats_in(record), done + len(record.moves)
            own = {index: each for index, each in moves.items() if each.move.seat in seats}
            bar.update(task, completed=done)
            bar.stop()
            if as_json:
                found = {"moves": text.moves_as_json(list(own.values()))}
                if position is not None:
                    found["evaluations"] = text.position_as_json(position)
                print(json.dumps(about(file, place, record) | found), flush=True)
            elif position is not None:
                print(*text.position_as_lines(record, position), "", sep="\n", flush=True)
            else:
                heading = f"{file}: game {place}" if len(files) > 1 else f"Game {place}"
                lines = text.as_lines(heading, record, list(own.values()), seats)
                print(*lines, "", sep="\n", flush=True)
            bar.start()
            if kept:
                print(records.write(annotated(record, own)), end="", file=kept, flush=True)
    if games.faults:
        raise typer.Exit(1)


def _has_turn(record: "Record", turn: int) -> bool:
    return record.start.turns < turn <= record.turns

import json
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from paperpitch.cli._errors import explained


def command(
    file: Annotated[
        Path,
        Argument(metavar="FILE", help="Any file that replay reads; - is stdin.", readable=False),
    ],
    number: Annotated[
        int | None, Option(min=1, metavar="N", help="Only the file's Nth game.")
    ] = None,
    seconds: Annotated[float | None, Option(help="Seconds a turn.", show_default="0.1")] = None,
    nodes: Annotated[
        int | None, Option(help="Positions a turn, for a repeatable analysis.")
    ] = None,
    as_json: Annotated[bool, Option("--json", help="Print a JSON line a game.")] = False,
) -> None:
    """Give each turn's winning chance and the best turn, and mark mistakes and missed wins."""
    from paperpitch.analysis import judging
    from paperpitch.analysis.proofs import with_proofs_carried
    from paperpitch.bots import checked_budget
    from paperpitch.cli import _analysis_text as text
    from paperpitch.cli._progress import progress_bar
    from paperpitch.cli._reading import Games

    with explained():
        budget = checked_budget(seconds, nodes)
    games = Games([file], only=number)
    for _, place, record in games:
        with progress_bar() as bar:
            task = bar.add_task("Compiling", total=len(record.moves))
            analyst = judging.analyst(record.game, budget)
            bar.reset(task, description=f"Game {place}")
            judged = []
            for judgement in judging.judgements(record, analyst):
                judged.append(judgement)
                bar.advance(task)
            judged = with_proofs_carried(record, judged, budget)
        if as_json:
            print(json.dumps(text.as_json(place, record, judged)), flush=True)
        else:
            print(*text.as_lines(place, record, judged), "", sep="\n", flush=True)
    if games.faults:
        raise typer.Exit(1)

import json
from pathlib import Path
from typing import Annotated

import typer


def command(
    files: Annotated[
        list[Path],
        typer.Argument(
            metavar="FILE...",
            help="Files, archives or folders of games; - is standard input.",
            readable=False,
        ),
    ],
    as_json: Annotated[bool, typer.Option("--json", help="Print a JSON line a game.")] = False,
) -> None:
    """Check recorded games against the rules, and say how each ended."""
    from paperpitch.cli._reading import Games
    from paperpitch.records.record import described

    games = Games(files)
    for file, number, record in games:
        if as_json:
            winner, reason = record.outcome or (None, None)
            facts = {"game": record.game, "turns": record.turns, "winner": winner, "reason": reason}
            print(json.dumps(facts), flush=True)
        else:
            source = f"{file}: " if len(files) > 1 else ""
            turns = "1 turn" if record.turns == 1 else f"{record.turns} turns"
            ending = described(record.outcome) if record.outcome else "unfinished"
            print(f"{source}game {number}: {record.game}, {turns}, {ending}", flush=True)
    if games.faults:
        raise typer.Exit(1)

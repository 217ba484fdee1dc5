import json
from typing import Annotated

import typer

from paperpitch.cli._choosing import Files


def command(
    files: Files,
    as_json: Annotated[bool, typer.Option("--json", help="Print a JSON line a game.")] = False,
) -> None:
    """Check recorded games against the rules, and say how each ended."""
    from paperpitch.cli._reading import Games, about
    from paperpitch.records.record import described

    games = Games(files)
    for file, number, record in games:
        if as_json:
            print(json.dumps(about(file, number, record)), flush=True)
        else:
            source = f"{file}: " if len(files) > 1 else ""
            turns = "1 turn" if record.turns == 1 else f"{record.turns} turns"
            ending = described(record.outcome) if record.outcome else "unfinished"
            print(f"{source}game {number}: {record.game}, {turns}, {ending}", flush=True)
    if games.faults:
        raise typer.Exit(1)

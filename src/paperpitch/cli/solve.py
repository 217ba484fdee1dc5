import json
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

from paperpitch import registry
from paperpitch.cli._arena import Threads
from paperpitch.cli._errors import explained, refuse, titled
from paperpitch.rules import games, new
from paperpitch.rules.contract import State

_SECONDS = 10.0


def command(
    source: Annotated[
        str,
        Argument(metavar="FILE", help="A file, a position, or a game for its start."),
    ],
    number: Annotated[int, Option(min=1, metavar="N", help="The file's Nth game.")] = 1,
    turn: Annotated[
        int | None,
        Option(
            min=0,
            metavar="N",
            help="The position after turn N; 0 is the start.",
            show_default="the last",
        ),
    ] = None,
    width: Annotated[int | None, Option(help="Of the empty pitch.")] = None,
    height: Annotated[int | None, Option(help="Of the empty pitch.")] = None,
    seconds: Annotated[
        float | None, Option(help="The longest that it may search.", show_default=f"{_SECONDS:g}")
    ] = None,
    nodes: Annotated[int | None, Option(help="Positions, for a repeatable answer.")] = None,
    threads: Threads = 1,
    as_json: Annotated[bool, Option("--json", help="Print a JSON line.")] = False,
) -> None:
    """Prove who wins a small pitch or a late position, or say "unknown"."""
    from paperpitch.analysis.contract import analysis_of
    from paperpitch.bots import checked_budget
    from paperpitch.cli._progress import progress_bar

    size = {
        name: given for name, given in (("width", width), ("height", height)) if given is not None
    }
    with explained():
        budget = checked_budget(
            _SECONDS if seconds is None and nodes is None else seconds, nodes, threads
        )
        state = _position(source, size, number, turn)
    if (prove := analysis_of(state.game).prove) is None:
        solvable = [game for game in games() if analysis_of(game).prove]
        refuse(f"solve is for {titled(solvable)}, not {state.game}")
    if state.outcome:
        refuse(f"the game is over; name a position with --turn, from 0 to {state.turns - 1}")
    with progress_bar() as bar:
        task = bar.add_task("Compiling", total=1)
        registry.bots(state.game).warm_up()
        bar.update(task, description="Searching")
        proof, mover = prove(state, budget), state.mover()
    if as_json:
        winner, best, within = proof or (None, None, None)
        result = "unknown" if winner is None else "win" if winner == mover else "loss"
        facts = {"to_move": mover, "result": result, "winner": winner, "best": best}
        print(json.dumps({**facts, "within": within}))
    elif proof is None:
        print("unknown: the search ran out of time, positions or memory before it had a proof")
    else:
        turns = "1 turn" if proof.within == 1 else f"{proof.within} turns"
        verdict = f"wins with {proof.turn}" if proof.winner == mover else "loses whatever it plays"
        print(f"seat {mover} is to move and {verdict}, within {turns}")


def _position(source: str, size: Mapping[str, int], number: int, turn: int | None) -> State:
    from paperpitch.cli._reading import Games

    if source in games():
        if turn not in (None, 0) or number != 1:
            refuse("--number and --turn need a file")
        return new(source, **size)
    if size:
        refuse("a file states its own pitch, so leave out --width and --height")
    for _, _, record in Games([Path(source)], only=number):
        if turn is None or turn == record.turns:
            return record.final
        for state in record.positions():
            if state.turns == turn:
                return state
        refuse(f"--turn must be from {record.start.turns} to {record.turns}, where that game stops")
    raise typer.Exit(1)

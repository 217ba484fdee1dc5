import json
from pathlib import Path
from typing import Annotated, Literal

import typer
from typer import Option

from paperpitch.cli import _choosing as choosing
from paperpitch.cli._errors import explained, refuse


def command(
    files: choosing.Files,
    game: choosing.Game = None,
    player: choosing.Player = None,
    opponent: choosing.Opponent = None,
    seat: Annotated[int | None, Option(min=0, max=1, help="The player's seat.")] = None,
    result: Annotated[
        Literal["win", "loss", "draw", "unfinished"] | None,
        Option(help="The player's result, or else seat 0's."),
    ] = None,
    min_rating: choosing.MinRating = None,
    max_rating: choosing.MaxRating = None,
    since: choosing.Since = None,
    until: choosing.Until = None,
    moves: choosing.Moves = None,
    position: choosing.Position = None,
    or_mirror: Annotated[
        bool, Option("--or-mirror", help="Games that reach the position's mirror image count too.")
    ] = False,
    mirror: Annotated[bool, Option("--mirror", help="Exchange east and west.")] = False,
    notation: Annotated[
        Literal["paperpitch", "playok"], Option("--format", help="The format to write.")
    ] = "paperpitch",
    output: Annotated[
        Path | None, Option("--output", "-o", help="A new file.", show_default="standard output")
    ] = None,
    as_json: Annotated[bool, Option("--json", help="Write a JSON line a game.")] = False,
) -> None:
    """Choose games by player, rating, date, result or position, and convert or mirror them."""
    import sys
    from dataclasses import replace
    from functools import cache

    from paperpitch import from_text, new, records
    from paperpitch.cli._reading import Games, about
    from paperpitch.cli._writing import new_file
    from paperpitch.collection import Filter, mirrored
    from paperpitch.rules.options import Options

    with explained():
        wanted = Filter(
            game=game,
            player=player,
            opponent=opponent,
            seat=seat,
            result=result,
            min_rating=min_rating,
            max_rating=max_rating,
            since=choosing.day("--since", since),
            until=choosing.day("--until", until),
            reaches=choosing.position_after(from_text(position), moves) if position else None,
            or_mirror=or_mirror,
        )
    misfits: list[records.BadRecord] = []

    @cache
    def filter_for(name: str, options: Options) -> Filter | None:
        """Moves alone are played from the usual start of each game's own options."""
        if position or moves is None:
            return wanted
        try:
            reaches = choosing.position_after(new(name, **options), moves)
        except records.BadRecord as error:
            misfits.append(error)
            return None
        return replace(wanted, reaches=reaches)

    write = records.write_playok if notation == "playok" else records.write
    games, read, kept = Games(files), 0, 0
    with new_file(output) as lines:
        for file, number, record in games:
            read += 1
            if not (test := filter_for(record.game, record.options)) or not test(record):
                continue
            try:
                shown = mirrored(record) if mirror else record
                played = {"moves": [move.text for move in shown.moves]}
                text = json.dumps(about(file, number, shown) | played) + "\n" if as_json else None
                lines.write(text or write(shown))
                kept += 1
            except records.BadRecord as error:
                games.report(f"{file}: game {number}: {error}")
    if misfits and len(misfits) == filter_for.cache_info().currsize:
        refuse(f"--moves: {misfits[0]}")
    print(f"{kept:,} of {read:,} games", file=sys.stderr)
    if games.faults:
        raise typer.Exit(1)

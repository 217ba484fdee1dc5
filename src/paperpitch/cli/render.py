from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from paperpitch import registry
from paperpitch.cli._errors import refuse
from paperpitch.cli._writing import check_folder, write

if TYPE_CHECKING:
    from paperpitch.records import Record

_PNG_HEIGHT, _GIF_HEIGHT = 1200, 600
_TALLEST_GIF = 1200


def command(
    file: Annotated[
        Path,
        Argument(
            metavar="FILE", help="A file or a position, as replay reads them.", readable=False
        ),
    ],
    output: Annotated[
        Path,
        Option("--output", "-o", help="An .svg or .png for a position, or a .gif for the game."),
    ],
    turn: Annotated[
        int | None,
        Option(
            min=0, metavar="N", help="Stop after turn N; 0 is the start.", show_default="the last"
        ),
    ] = None,
    number: Annotated[int, Option(min=1, metavar="N", help="The file's Nth game.")] = 1,
    pixels: Annotated[
        int | None,
        Option(
            min=100,
            max=4000,
            metavar="N",
            help="The picture's height.",
            show_default=f"{_PNG_HEIGHT} for a PNG, {_GIF_HEIGHT} for a GIF",
        ),
    ] = None,
) -> None:
    """Draw a position as SVG or PNG, or a whole game as a GIF."""
    from paperpitch.cli._reading import Games
    from paperpitch.drawing import film, raster

    kind = output.suffix.lower()
    if kind not in (".svg", ".png", ".gif"):
        refuse(f"the output's name must end in .svg, .png or .gif, unlike {output.name!r}")
    if kind == ".svg" and pixels:
        refuse("an SVG fits any size, so leave out --pixels")
    if kind == ".gif" and (pixels or 0) > _TALLEST_GIF:
        refuse(f"a GIF is at most {_TALLEST_GIF} pixels tall")
    check_folder(output)
    record = next((record for _, _, record in Games([file], only=number)), None)
    if record is None:
        raise typer.Exit(1)
    turn = record.turns if turn is None else turn
    if not record.start.turns <= turn <= record.turns:
        refuse(f"--turn must be from {record.start.turns} to {record.turns}, where that game stops")
    if kind == ".gif":
        write(output, _filmed(record, turn, pixels or _GIF_HEIGHT))
    else:
        svg = registry.drawing(record.game).svg(film.position_after(record, turn).view())
        write(output, svg.encode() if kind == ".svg" else raster.png(svg, pixels or _PNG_HEIGHT))
    print(f"{output}: game {number}, {'up to' if kind == '.gif' else 'after'} turn {turn}")


def _filmed(record: "Record", turn: int, height: int) -> bytes:
    from paperpitch.cli._progress import progress_bar
    from paperpitch.drawing import film
    from paperpitch.drawing.gif import gif

    with progress_bar() as bar:
        task = bar.add_task("Replaying", total=None)
        frames = film.frames_of(record, turn)
        bar.update(task, description="Drawing")
        return gif(record.game, frames, height, lambda some: bar.track(some, task_id=task))

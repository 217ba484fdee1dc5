import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from paperpitch import registry
from paperpitch.cli._errors import explained, refuse
from paperpitch.cli._game_flags import game_options, with_game_flags
from paperpitch.cli._writing import check_folder, write
from paperpitch.rules import new

_PUZZLES = "puzzles"
_SHEETS = ", ".join([*registry.having("printing"), _PUZZLES])
_PANEL = "Puzzles"


@with_game_flags
def command(
    sheet: Annotated[str, Argument(metavar="SHEET", help=f"One of {_SHEETS}.")],
    output: Annotated[Path | None, Option("--output", "-o", show_default="SHEET-PAPER.pdf")] = None,
    paper: Annotated[str, Option(metavar="SIZE", help="a4 or letter.")] = "a4",
    language: Annotated[str, Option(metavar="CODE", help="Any that the arcade speaks.")] = "en",
    game: Annotated[
        str | None, Option(metavar="NAME", help="Only this game's.", rich_help_panel=_PANEL)
    ] = None,
    grade: Annotated[
        int | None, Option(min=1, max=5, help="Only this grade's.", rich_help_panel=_PANEL)
    ] = None,
    count: Annotated[
        int | None, Option(min=1, max=48, show_default="12", rich_help_panel=_PANEL)
    ] = None,
    number: Annotated[
        int | None,
        Option(
            "--set", min=1, help="Each set has others.", show_default="1", rich_help_panel=_PANEL
        ),
    ] = None,
    **flags: str | None,
) -> None:
    """Make a PDF: blank pitches, Card Soccer's cards, board and tokens, or puzzles with answers."""
    from paperpitch import printing
    from paperpitch.i18n.catalogue import languages
    from paperpitch.printing import booklet, worksheets

    size = next((size for size in booklet.SIZES if size == paper.lower()), None)
    if size is None:
        refuse(f"the paper is a4 or letter, not {paper!r}")
    if language not in languages():
        refuse(f"the languages are {', '.join(languages())}, not {language!r}")
    if sheet != _PUZZLES and sheet not in printing.printable():
        refuse(f"there is no sheet called {sheet!r}; the sheets are {_SHEETS}")
    output = output or Path(f"{sheet}-{size}.pdf")
    if output.suffix.lower() != ".pdf":
        refuse(f"the output's name must end in .pdf, unlike {output.name!r}")
    check_folder(output)
    options = game_options(flags)
    picks = {"game": game, "grade": grade, "count": count, "set": number}
    given = [*options, *(name for name, pick in picks.items() if pick is not None)]
    useful = picks if sheet == _PUZZLES else printing.printable()[sheet].OPTIONS
    if idle := [f"--{name.replace('_', '-')}" for name in given if name not in useful]:
        refuse(f"{', '.join(idle)} would change nothing on the {sheet} sheet")
    stationery = booklet.Stationery(size, language)
    with explained():
        if sheet == _PUZZLES:
            puzzles = worksheets.chosen(game, grade, count or worksheets.USUAL_COUNT, number or 1)
            write(output, worksheets.pdf(puzzles, stationery))
            if puzzles.shortfall:
                print(puzzles.shortfall, file=sys.stderr)
        else:
            write(output, printing.game_pdf(new(sheet, **options), stationery))
    print(output)

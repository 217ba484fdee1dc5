"""Results as CSV, written so that a spreadsheet in the reader's language opens them as they are."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence

from babel import Locale
from babel.numbers import format_decimal, get_decimal_symbol

from paperpitch.i18n.catalogue import Language
from paperpitch.i18n.message import Message
from paperpitch.server.tournaments.standings import standings
from paperpitch.server.tournaments.tournament import POINTS, Tournament

Cell = str | float | Message | None

_TRUTH_VALUES = (Message("TRUE"), Message("FALSE"))


def standings_rows(tournament: Tournament) -> Iterator[Sequence[Cell]]:
    yield (
        Message("Place"),
        Message("Player"),
        Message("Points"),
        Message("Buchholz"),
        Message("Sonneborn-Berger"),
        Message("Wins"),
        Message("Draws"),
        Message("Losses"),
        Message("Byes"),
    )
    for place, entrant, *figures in standings(tournament):
        yield (place, entrant.name, *figures)


def games_rows(tournament: Tournament) -> Iterator[Sequence[Cell]]:
    """Each side's points have a column, since a spreadsheet would take 1-0 for a date."""
    yield (
        Message("Round"),
        Message("Board"),
        Message("First player"),
        Message("Second player"),
        Message("First player's points"),
        Message("Second player's points"),
        Message("Remark"),
    )
    names = {entrant.number: entrant.name for entrant in tournament.entrants}
    for number, round_ in enumerate(tournament.rounds, 1):
        for index, board in enumerate(round_.boards, 1):
            scores = POINTS[board.result] if board.result else (None, None)
            remark = Message("set by the organiser") if board.ruled else None
            yield (number, index, *(names[seat] for seat in board.seats), *scores, remark)
        for bye in round_.byes:
            yield (number, None, names[bye], None, tournament.bye_points, None, Message("a bye"))


def written(rows: Iterable[Sequence[Cell]], language: Language) -> bytes:
    """Where the comma is the decimal sign, spreadsheets expect semicolons between cells."""

    def text(cell: Cell) -> str:
        match cell:
            case Message():
                return cell.translated(language.translations.gettext)
            case str():
                return cell if _stays_text(cell, language) else f"'{cell}"
            case None:
                return ""
        return format_decimal(cell, locale=language.locale, group_separator=False)

    file = io.StringIO()
    delimiter = ";" if get_decimal_symbol(language.locale) == "," else ","
    # With every cell quoted, a spreadsheet that splits at other signs still keeps a name whole.
    csv.writer(file, delimiter=delimiter, quoting=csv.QUOTE_ALL).writerows(
        map(text, row) for row in rows
    )
    # Without the byte order mark, Excel does not read UTF-8.
    return file.getvalue().encode("utf-8-sig")


def _stays_text(name: str, language: Language) -> bool:
    """False for what a spreadsheet could take for a formula, a number, a truth value or a date."""
    word = name.casefold()
    truths = {m.translated(g) for m in _TRUTH_VALUES for g in (str, language.translations.gettext)}
    if not name[0].isalpha() or word.upper() in truths:
        return False
    dated = re.fullmatch(r"([^\W\d]+)\W*\d[\d\W]*", word)
    return not dated or dated[1] not in _months(Locale("en")) | _months(language.locale)


def _months(locale: Locale) -> set[str]:
    return {
        month.casefold().rstrip(".")
        for context in ("format", "stand-alone")
        for width in ("wide", "abbreviated")
        for month in locale.months[context][width].values()
    }

"""Who played a game, when, and how it ended, as its record's tags tell."""

import datetime
import re
import unicodedata
from typing import NamedTuple

from paperpitch.records import Record
from paperpitch.rules.contract import SEATS, Outcome

_DATE = re.compile(r"([0-9]{4})[./-]([0-9]{1,2})[./-]([0-9]{1,2})")


class Facts(NamedTuple):
    """Whatever the record does not say is None. The pairs are by seat."""

    names: tuple[str | None, ...]
    ratings: tuple[int | None, ...]
    date: datetime.date | None
    score: float | None
    """Seat 0's: 1, 0.5 or 0. A game that is unfinished or was aborted has none."""

    def score_of(self, seat: int) -> float | None:
        return None if self.score is None else abs(seat - self.score)


def facts_of(record: Record) -> Facts:
    tags = {name.lower(): value.strip() for name, value in record.tags.items()}
    names = (tags.get(f"seat{seat}", "") for seat in SEATS)
    ratings = (tags.get(f"seat{seat}elo", "") for seat in SEATS)
    return Facts(
        tuple(None if name in ("", "?") else name for name in names),
        tuple(int(text) if re.fullmatch("[0-9]{1,5}", text) else None for text in ratings),
        date_from(tags.get("date", "")),
        score_of(record.outcome),
    )


def score_of(outcome: Outcome | None) -> float | None:
    if outcome is None or outcome.reason == "aborted":
        return None
    return 0.5 if outcome.winner is None else 1.0 - outcome.winner


def date_from(text: str) -> datetime.date | None:
    """The year comes first, and the parts are joined by dots, as in a tag, or by hyphens."""
    found = _DATE.fullmatch(text.strip())
    try:
        return datetime.date(*map(int, found.groups())) if found else None
    except ValueError:
        return None


def folded(name: str) -> str:
    """A name without its case, the spaces around it, and the way its accents were typed."""
    return unicodedata.normalize("NFKC", name).strip().casefold()


def same_name(one: str | None, other: str) -> bool:
    return one is not None and folded(one) == folded(other)

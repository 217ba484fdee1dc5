"""The limits on what one caller may ask for, which a host changes with `--limit NAME=N`."""

import sys
from collections.abc import Iterable
from typing import Literal, NamedTuple

from paperpitch.i18n.message import Message, quoted

UNLIMITED = sys.maxsize

Per = Literal["address", "player", "account", "socket", "message", "server"]


class Limit(NamedTuple):
    default: int
    per: Per
    seconds: int = 0
    """How long a rate's count lasts. Any other limit has none."""
    cause: Message | None = None
    """What one who meets it is told."""
    least: int = 1


# Each limit for an address leaves room for sixty busy players, since a school shares one.
LIMITS = {
    "message-bytes": Limit(16_384, "message", least=8192),
    "upload-bytes": Limit(20_000_000, "message", least=8192),
    "messages": Limit(100, "socket", 1, least=50),
    "stalled-seconds": Limit(15, "socket"),
    "sockets": Limit(600, "address", 0, Message("too many pages are open at your address")),
    "requests": Limit(30_000, "address", 60, Message("too many requests from your address")),
    "tables": Limit(1800, "address", 600, Message("too many new tables from your address")),
    "logins": Limit(600, "address", 600, Message("too many logins from your address")),
    "guesses": Limit(
        10, "account", 300, Message("too many wrong tries at this account's password")
    ),
    "accounts": Limit(240, "address", 3600, Message("too many new accounts from your address")),
    "renames": Limit(20, "player", 60, Message("too many changes of name")),
    "challenges": Limit(20, "player", 600, Message("too many challenges")),
    "transfers": Limit(20, "player", 600, Message("too many links to another device")),
    "subscriptions": Limit(
        600, "address", 600, Message("too many subscriptions from your address")
    ),
    "chat": Limit(20, "player", 20, Message("too many chat messages")),
    "signals": Limit(240, "player", 60, Message("too many tries at calling")),
    "reviews": Limit(600, "address", 600, Message("too many reviews from your address")),
    "analysis": Limit(12_000, "address", 60, Message("too much analysis from your address")),
    "engine": Limit(1800, "address", 60, Message("too many engine searches for your address")),
    "studies": Limit(1200, "address", 60, Message("too many saved analyses from your address")),
    "uploads": Limit(240, "address", 600, Message("too many uploads from your address")),
    "pictures": Limit(600, "address", 600, Message("too many pictures and PDFs for your address")),
    "exports": Limit(600, "address", 600, Message("too many exports for your address")),
    "events": Limit(120, "address", 3600, Message("too many new events from your address")),
    "event-codes": Limit(600, "address", 600, Message("too many event codes from your address")),
    "ladder-tables": Limit(2, "server", least=0),
    "ladder-games": Limit(120, "server", 3600, Message("too many games in the ladder")),
}


def chosen_limits(given: Iterable[str]) -> dict[str, int]:
    """Reads `NAME=N`, `NAME=off` and `all=off`. A later one overrides an earlier one."""
    chosen: dict[str, int] = {}
    for text in given:
        name, _, value = (part.strip() for part in text.lower().partition("="))
        if (name, value) == ("all", "off"):
            chosen |= {name: UNLIMITED for name, limit in LIMITS.items() if limit.cause}
            chosen["messages"] = UNLIMITED
        elif name in LIMITS:
            chosen[name] = _amount(name, value)
        else:
            raise ValueError(
                f"{quoted(text)} is not NAME=N, NAME=off or all=off."
                f" The names are {', '.join(LIMITS)}"
            )
    return chosen


def _amount(name: str, value: str) -> int:
    least = LIMITS[name].least
    if value == "off":
        return UNLIMITED
    if not (value.isdecimal() and len(value) < 16 and int(value) >= least):
        raise ValueError(f"{name} must be off or a whole number from {least}, not {quoted(value)}")
    return int(value)

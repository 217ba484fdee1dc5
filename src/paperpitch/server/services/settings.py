"""What the host has chosen."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from paperpitch.i18n.message import Message
from paperpitch.server.tables.refusal import Refused

Feature = Literal["chat", "voice", "stakes", "accounts", "lobby", "analysis", "notifications"]

_SWITCHED_OFF: dict[Feature, Message] = {
    "chat": Message("the host has switched chat off"),
    "voice": Message("the host has switched voice off"),
    "stakes": Message("the host has switched stakes off"),
    "accounts": Message("the host has switched accounts off"),
    "lobby": Message("the host has switched the lobby off"),
    "analysis": Message("the host has switched analysis off"),
    "notifications": Message("the host has switched notifications off"),
}
FEATURES = tuple(_SWITCHED_OFF)


@dataclass(frozen=True)
class Settings:
    off: frozenset[Feature] = frozenset()
    stun: tuple[str, ...] = ()
    turn: tuple[str, ...] = ()
    turn_secret: str | None = field(default=None, repr=False)
    limits: Mapping[str, int] = field(default_factory=dict)
    """Only those that the host has changed."""
    push_services: tuple[str, ...] = ()
    """The origins that the host allows, beside the well-known ones."""
    trusted_proxies: tuple[str, ...] = ()
    redis: str | None = field(default=None, repr=False)

    def allows(self, feature: Feature) -> bool:
        return feature not in self.off

    def require(self, feature: Feature) -> None:
        if feature in self.off:
            raise Refused("switched-off", _SWITCHED_OFF[feature])

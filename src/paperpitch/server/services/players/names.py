"""What a player may be called. A name may hold any sign, so it is escaped wherever it is shown."""

import unicodedata
from typing import NewType

from paperpitch.i18n.message import Message
from paperpitch.server.tables.refusal import Refused

LONGEST = 24

Name = NewType("Name", str)
"""What `checked_name` gives."""

# Some scripts, and many emoji, are spelt with these.
_JOINERS = "\u200c\u200d"
# Unicode calls the Hangul fillers letters, but they show as nothing.
_FILLERS = "\u115f\u1160\u3164\uffa0"
_UNSEEN_CATEGORIES = ("Cc", "Cf", "Cs", "Co")


def checked_name(typed: str, longest: int = LONGEST) -> Name:
    name = unicodedata.normalize("NFC", " ".join(typed.split()))
    if len(name) > longest:
        raise _refusal(Message("a name is no longer than {longest} characters", longest=longest))
    if any(map(_is_unseen, name)):
        raise _refusal(Message("a name cannot have invisible or control characters"))
    if not any(sign.isalnum() for sign in name):
        raise _refusal(Message("a name needs a letter or a digit"))
    return Name(name)


def handle_of(name: Name) -> str:
    """Names that differ only in case or in the form of a letter share a handle."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())
    return "".join(sign for sign in folded if sign not in _JOINERS)


def _is_unseen(sign: str) -> bool:
    unseen = unicodedata.category(sign) in _UNSEEN_CATEGORIES or sign in _FILLERS
    return unseen and sign not in _JOINERS


def _refusal(cause: Message) -> Refused:
    return Refused("bad-name", cause)

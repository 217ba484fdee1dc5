"""The ids of uploads, their games and studies. Knowing one is the right to look at it."""

import re
import secrets

from paperpitch.i18n.message import Message
from paperpitch.server.tables.refusal import Refused


def new_id() -> str:
    return secrets.token_hex(9)


def nothing_here() -> Refused:
    return Refused("not-found", Message("there is nothing at this address"))


def checked_id(text: str) -> str:
    """Anything else is no id, and might not even be text that a database can take."""
    if not re.fullmatch(r"\w{1,64}", text, re.ASCII):
        raise nothing_here()
    return text

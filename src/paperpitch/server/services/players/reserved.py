"""Names that nobody may take, since they pass for the arcade's own words in some language."""

import re
from collections.abc import Callable

from paperpitch.i18n.catalogue import Languages
from paperpitch.i18n.message import Message
from paperpitch.server.services.players.lookalikes import skeleton
from paperpitch.server.services.players.names import Name, checked_name
from paperpitch.server.tables.refusal import Refused

_COMPUTERS = (Message("Random bot"), Message("Greedy bot"), Message("The computer"))
_STAND_INS = (Message("Guest"), Message("You"), Message("Deleted player"))
_BOT, _GUEST = Message("bot"), Message("guest")
_ANY_LEVEL = "7"
_NUMBERED = (
    Message("Level {level} bot", level=_ANY_LEVEL),
    Message("Rating {rating} bot", rating=_ANY_LEVEL),
)
# In a skeleton, 1 and 0 have become letters.
_NUMBER = r"[\dlo]+"


def unreserved_name(typed: str, languages: Languages, is_bot: bool = False) -> Name:
    """For a name that is being taken. One that is only looked up needs just `checked_name`."""
    name = checked_name(typed)
    for language in languages.values():
        if cause := _objection(name, language.translations.gettext, is_bot):
            raise Refused("bad-name", cause)
    return name


def _objection(name: Name, gettext: Callable[[str], str], is_bot: bool) -> Message | None:
    def spelt(message: Message) -> str:
        return "".join(_words(message.translated(gettext)))

    words = _words(name)
    whole, bot, guest = "".join(words), spelt(_BOT), spelt(_GUEST)
    computers = [
        re.escape(spelt(one)).replace(_ANY_LEVEL, _NUMBER) for one in (*_COMPUTERS, *_NUMBERED)
    ]
    # A bot's mark would complete "Level 5", and a record calls that computer "level5".
    computers += [pattern.replace(bot, "") for pattern in computers]
    computers.append(skeleton("computer"))
    if re.fullmatch("|".join(computers), whole):
        return Message("that name looks like the computer's, so pick another")
    if whole in map(spelt, _STAND_INS):
        return Message("the arcade uses that name itself, so pick another")
    in_brackets = {
        "".join(_words(part)) for part in re.findall(r"[(\[{<]([^)\]}>]*)", skeleton(name))
    }
    marks = {guest} if is_bot else {guest, bot}
    if in_brackets & {guest, bot} or marks.intersection(words[-1:]):
        return Message("a name cannot hold the mark of a guest or a bot, so pick another")
    return None


def _words(text: str) -> list[str]:
    return re.findall(r"[^\W_]+", skeleton(text))

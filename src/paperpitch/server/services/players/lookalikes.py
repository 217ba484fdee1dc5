"""Names as the eye takes them in, by the confusable characters of Unicode's UTS #39."""

import re
import unicodedata

from confusable_homoglyphs import confusables

# Unicode's list leaves out most small capitals, and letters with a stroke or a hook.
_LATIN_LETTER = re.compile(r"LATIN .*?LETTER (?:SMALL CAPITAL |DOTLESS )?([A-Z])(?: WITH .*)?")
_ALIKE_IN_ASCII = str.maketrans("i1|0", "lllo")


def in_latin(name: str) -> str:
    """Puts a plain letter in place of each one from elsewhere that looks like it."""
    return "".join(
        sign if _is_latin(sign) else _plain(sign) for sign in unicodedata.normalize("NFKC", name)
    )


def skeleton(text: str) -> str:
    """Texts that differ only in case, accents or look-alike characters share a skeleton."""
    signs = unicodedata.normalize("NFKD", text)
    seen = (sign for sign in signs if unicodedata.category(sign) not in ("Mn", "Me", "Cf"))
    return "".join(map(_plain, seen)).casefold().translate(_ALIKE_IN_ASCII).replace("rn", "m")


def _is_latin(sign: str) -> bool:
    return unicodedata.name(sign, "").startswith(("LATIN SMALL LETTER", "LATIN CAPITAL LETTER"))


def _plain(sign: str) -> str:
    if sign.isascii():
        return sign
    found = confusables.is_confusable(sign) or []
    twins: list[str] = [twin["c"] for one in found for twin in one["homoglyphs"]]
    if plain := next((twin for twin in twins if twin.isascii()), None):
        return plain
    for twin in (sign, *twins):
        if len(twin) == 1 and (letter := _LATIN_LETTER.fullmatch(unicodedata.name(twin, ""))):
            return letter[1]
    return sign

"""Telling a game's text from what surrounds it: titles, addresses, chat and signatures.

The doubt goes to the game. What might be moves is read as moves, so that damage gives an error
and not a shorter game.
"""

import re

WINDOW = 400
"""Characters of a line that are looked at in one go, which keeps reading linear."""
TAG_START = re.compile(r"""\[[^\S\n]*+\w++[^\S\n]*+["“„]""")
FIRST_MOVE = re.compile(r"1\.[^\S\n]*+[0-7](?![\w]|\.[0-9])")
"""A game with no tags is Paper Soccer, whose first turn is one step."""

_COMMENTS = re.compile(r"\{(?:[^{}\\]|\\.)*+\}?|(?<![0-9]);.*")
_NO_MOVE = re.compile(
    r"""\W*+ (?: \w++://.* | www\..* | [\w.]++@.*                 # an address
      | [0-9]{4} ([-./]) [0-9]{1,2} \1 [0-9]{1,2}                 # a date
      | [0-9]{1,2} ([-./]) [0-9]{1,2} \2 [0-9]{4} | [0-9]{1,2} \. [0-9]{2} \. [0-9]{2}
      | [0-9]{1,2} (?::[0-5]?[0-9]){1,2}                          # a time or a score
      | [^\W\d]{3} [^:=>]*+ | [^0-9]*+                            # a word
    ) \W*""",
    re.VERBOSE,
)
_LONE_NUMBER = re.compile(r"\(?[0-9]++[.):]?\s*")
_MAY_START = re.compile(
    rf"(?P<tag>{TAG_START.pattern}) | (?<![\w.]) {FIRST_MOVE.pattern}"
    r"| (?<=[:>\]]\ ) [0-7] (?:[\ ,]++[0-7]++){3} | (?P<end>\n|\Z)",
    re.VERBOSE,
)


def line_at(text: str, start: int) -> str:
    return text[start : start + WINDOW].partition("\n")[0]


def is_prose(line: str) -> bool:
    """At least half of its words cannot be moves. A code fence or a ruled line has no words."""
    words = [
        word for word in re.split(r"[\s,]+", _COMMENTS.sub(" ", line)) if re.search(r"\w", word)
    ]
    return 2 * sum(bool(_NO_MOVE.fullmatch(word)) for word in words) >= len(words)


def is_lone_number(line: str) -> bool:
    return bool(_LONE_NUMBER.fullmatch(line))


def end_of_aside(text: str, start: int) -> int:
    """Where a game starts later in the line, as after a speaker's name; or else the line's end."""
    for found in _MAY_START.finditer(text, start + 1):
        if found.lastgroup or not is_prose(line_at(text, found.start())[:20]):
            return found.start()
    return len(text)

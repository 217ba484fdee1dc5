"""Finding where each game in a text begins and ends."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from paperpitch.records import native, playok
from paperpitch.records.record import BadRecord, after_word
from paperpitch.records.surroundings import (
    FIRST_MOVE,
    TAG_START,
    WINDOW,
    end_of_aside,
    is_lone_number,
    is_prose,
    line_at,
)
from paperpitch.records.syntax import TOKEN, Draft
from paperpitch.rules.contract import State
from paperpitch.rules.errors import IllegalMove

_MARGIN = re.compile(r"[\s>\ufeff\u200b-\u200f\u2060\x1a]*+")
"""Blank space, and the marks of quoted mail."""
_NUMBER = re.compile(r"([0-9]{1,9})[.…]")
_CLOSING = re.compile(r"\)|\*(?!\s*\*)|[01½]\s?[-–−]\s?[01½](?![-\w])|1/2|\$[0-9]")
"""What may follow the last move."""
_TAG_NAME = re.compile(r"[\s>]*+\[[^\S\n]*+(\w++)[^\]\n]*+\]")
_TURNS_OF_A_START = 4
"""A line from the middle of a game hardly ever has so many turns that are legal at the start."""


class Aside(NamedTuple):
    """Text that is plainly no game."""

    start: int
    end: int


def split(text: str) -> Iterator[Draft | Aside]:
    """The games of a text whose lines end in LF, and what was skipped around them."""
    return iter(_Splitter(text))


def _played(state: State | None, words: Sequence[str]) -> State | None:
    try:
        for word in words:
            state = state and after_word(state, word)
    except IllegalMove:
        return None
    return state


class _Referee:
    """Follows a draft's moves, for the few questions that only the rules can settle."""

    def __init__(self, draft: Draft) -> None:
        self._draft, self._seen = draft, 0
        self._before: State | None = None
        self._state: State | None
        try:
            self._state = native.start_of(draft) if native.claims(draft) else playok.start()
        except BadRecord:
            self._state = None

    def _position(self) -> State | None:
        words = self._draft.words
        for word in words[self._seen :]:
            self._before, self._state = self._state, _played(self._state, [word])
        self._seen = len(words)
        return self._state

    def has_ended(self) -> bool:
        state = self._position()
        return bool(state and state.outcome)

    def accepts(self, words: Sequence[str]) -> bool:
        return _played(self._position(), words) is not None

    def could_replace(self, words: Sequence[str]) -> bool:
        self._position()
        return _played(self._before, words) is not None


class _Splitter:
    def __init__(self, text: str) -> None:
        self._text = text
        self._found: list[Draft | Aside] = []
        self._draft: Draft | None = None
        self._referee: _Referee | None = None
        self._aside: Aside | None = None
        self._any_game = False
        self._after_gap = False
        """An empty line or an aside has come since the last of a game's text."""

    def __iter__(self) -> Iterator[Draft | Aside]:
        text, at = self._text, 0
        while (margin := _MARGIN.match(text, at)) and (at := margin.end()) < len(text):
            self._after_gap |= margin[0].count("\n") > 1
            at = self._read_tokens(at) if self._is_of_a_game(at) else self._skip(at)
            yield from self._found
            self._found.clear()
        self._close()
        yield from self._found
        if self._aside:
            yield self._aside

    def _rules(self, draft: Draft) -> _Referee:
        self._referee = self._referee or _Referee(draft)
        return self._referee

    def _has_ended(self, draft: Draft) -> bool:
        return self._rules(draft).has_ended()

    def _is_of_a_game(self, at: int) -> bool:
        """Judges a line, or what is left of one, and closes a game that it does not go on with."""
        text, draft = self._text, self._draft
        if text[at] in "{;#%" or TAG_START.match(text, at):
            return True
        line = line_at(text, at)
        if draft and (draft.tags or draft.in_moves) and not draft.result:
            return self._goes_on(draft, line, at) or (not self._draft and self._begins(line, at))
        return self._begins(line, at)

    def _begins(self, line: str, at: int) -> bool:
        if is_lone_number(line):
            following = self._line_after(at + len(line))
            return is_lone_number(following) or not (following or self._any_game or self._aside)
        if not line[0].isalnum() or _CLOSING.fullmatch(line.strip()):
            return False
        if line[0].isdigit():
            return not is_prose(line[:20])
        return not is_prose(line) and end_of_aside(line, 0) == len(line)

    def _goes_on(self, draft: Draft, line: str, at: int) -> bool:
        if draft.in_variation or _CLOSING.match(line):
            return True
        if line.startswith("["):
            return not (draft.in_moves or self._after_gap or line.startswith("[/"))
        if is_lone_number(line) and self._after_gap:
            following = self._line_after(at + len(line))
            if TAG_START.match(following) or FIRST_MOVE.match(following):
                return False
        if (number := _NUMBER.match(line)) and (draft.number or not draft.in_moves):
            return int(number[1]) == draft.number + 1 or not is_prose(line)
        if is_prose(line[:40]):
            return native.claims(draft) and self._is_of_words(draft, line)
        if not line.startswith("(") and self._is_complete(draft, line):
            self._close()
            return False
        return True

    def _is_of_words(self, draft: Draft, line: str) -> bool:
        """Some games' moves are plain words."""
        if draft.in_moves and not (self._after_gap or self._has_ended(draft)):
            return True
        first, rules = re.findall(r"[^\s(){}]+", line)[:1], self._rules(draft)
        return rules.could_replace(first) if line.startswith("(") else rules.accepts(first)

    def _is_complete(self, draft: Draft, line: str) -> bool:
        """With no numbers to go by, only the rules tell two lists from one that wraps."""
        if not draft.in_moves or (draft.number and not self._after_gap):
            return False
        if self._has_ended(draft) or (not draft.tags and (self._aside or FIRST_MOVE.match(line))):
            return True
        words = re.findall(r"[0-9]+", line)[:-1][: 2 * _TURNS_OF_A_START]
        return (
            not draft.tags
            and len(words) >= _TURNS_OF_A_START
            and not self._rules(draft).accepts(words)
            and _played(playok.start(), words) is not None
        )

    def _line_after(self, end: int) -> str:
        margin = _MARGIN.match(self._text, end)
        return line_at(self._text, margin.end()) if margin else ""

    def _skip(self, at: int) -> int:
        end = end_of_aside(self._text, at)
        if re.search(r"\w", self._text[at:end]):
            self._aside = Aside(self._aside.start if self._aside else at, end)
        self._after_gap = True
        return end

    def _read_tokens(self, start: int) -> int:
        """Reads to the end of the line or of the game, and gives the offset at which it stopped."""
        if self._aside:
            self._found.append(self._aside)
        after_gap, self._after_gap, self._aside = self._after_gap, False, None
        for token in TOKEN.finditer(self._text, start):
            kind = token.lastgroup or "end"
            at = token.start(kind)
            if kind == "end":
                return at
            if kind == "ignored":
                continue
            draft = self._draft
            if draft and self._is_afterword(draft, kind, at):
                return self._skip(at)
            if draft and (
                draft.ends_before(kind, token[kind])
                or (kind == "tag" and self._repeats_tags(draft, token, after_gap))
            ):
                self._close()
            self._draft = self._draft or Draft(at)
            self._draft.add(kind, token)
            if self._draft.result:
                return token.end()
            after_gap = False
        return len(self._text)

    def _is_afterword(self, draft: Draft, kind: str, at: int) -> bool:
        """Words follow the moves on their line."""
        if kind not in ("word", "broken") or self._text[at] in "{01234567":
            return False
        rest = line_at(self._text, at)
        if not draft.words or draft.in_variation or draft.fault or re.search("[0-9]", rest):
            return False
        is_sentence = len(rest.split()) > 1 and not native.claims(draft)
        return len(rest) < WINDOW and (is_sentence or self._has_ended(draft))

    def _repeats_tags(self, draft: Draft, token: re.Match[str], after_gap: bool) -> bool:
        """The tags so far had no moves, and those of the next game begin."""
        if token["name"].lower() == next(iter(draft.tags), None):
            return True
        at = token.start("tag")
        while after_gap and (tag := _TAG_NAME.match(self._text, at)):
            if tag[0].count("\n") > 1:
                break
            if tag[1].lower() in draft.tags:
                return True
            at = tag.end()
        return False

    def _close(self) -> None:
        draft, self._draft, self._referee = self._draft, None, None
        if draft and (draft.tags or draft.in_moves or draft.fault):
            self._found.append(draft)
            self._any_game = True

"""What the formats share: tags, move numbers, comments and variations, as in PGN."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from paperpitch.i18n.message import Message, quoted
from paperpitch.records import limits
from paperpitch.records.record import BadRecord, Note, Variation, too_deep, too_many_tags

_WIDTH = 80

# Every pattern stops at the next character that could start the same pattern, or else takes its
# whole line, so that reading stays linear. U+FEFF turns up inside files that were joined.
TOKEN = re.compile(
    r"""(?:[^\S\n]|[,\ufeff\u200b-\u200f\u2060\x1a])*+ (?:
      (?P<number> [0-9]{1,9}+ (?:\.++|…) )
    | (?P<joined> [0-9]++ (?P<separator>\ ?[-–;|/:_]\ ?) [0-9]++ (?:(?P=separator)[0-9]++)++
        [-–;|/:_]? (?=[^\S\n]*+ (?:\n|\Z|\*|[01]-[01])) )
    | (?P<result> [01]\ ?[-–−]\ ?[01](?!\w|\.[0-9]) | 1/2[-–−]1/2 | ½[-–−]½ | \* )
    | (?P<word> [0-9]++(?=,[0-9]) | \w [^\s(){}\[\]\\$\ufeff\u200b-\u200f\u2060\x1a]*+ )
    | (?P<tag> \[ [^\S\n]*+ (?P<name>\w++) [^\S\n]*+
        (?: "(?P<value>(?:[^"\\\n]|\\.)*+)" | [“„](?P<typeset>[^“„”\n]*+)[”“] ) [^\S\n]*+ \] )
    | \{ (?P<comment> (?:[^{}\\]|\\[\s\S])*+ ) \}
    | ; (?P<remark> .* )
    | (?P<open> \( )
    | (?P<close> \) )
    | (?P<ignored> [%\#].* | \.\.\. | … | \$[0-9]++ | [!?‼⁇⁉⁈±∓∞=+/-]++(?![^\s)]) )
    | (?P<end> \n | \Z )
    | (?P<broken_tag> \[.* )
    | (?P<broken> .+ )
    )""",
    re.VERBOSE,
)
_MARKS = ",!?‼⁇⁉⁈+#"
"""PGN's annotations, which may follow a move."""
_ESCAPED = {"\n": "n", "\r": "r"}
_UNESCAPED = {letter: character for character, letter in _ESCAPED.items()}


@dataclass
class DraftLine:
    words: list[str] = field(default_factory=list)
    comments: dict[int, list[str]] = field(default_factory=dict)
    """By the index of the move before them, which is -1 at the start."""
    variations: dict[int, list[Variation]] = field(default_factory=dict)

    def finished(self) -> Variation:
        notes = {
            index: Note(" ".join(self.comments.get(index, ())), self.variations.get(index, ()))
            for index in (self.comments.keys() | self.variations.keys()) - {-1}
        }
        return Variation(self.words, notes, " ".join(self.comments.get(-1, ())))


class Draft:
    """One game's text, taken apart but not yet held against the rules."""

    def __init__(self, offset: int) -> None:
        self.offset = offset
        self.tags: dict[str, tuple[str, str]] = {}
        """Each name and value, under the name in lower case."""
        self.result: str | None = None
        """The word that closes the moves."""
        self.in_moves = False
        self.fault: Message | None = None
        self._lines = [DraftLine()]
        self.number = 0
        """The main line's latest move number."""
        self._moves = 0

    @property
    def words(self) -> list[str]:
        """The main line's moves so far."""
        return self._lines[0].words

    @property
    def in_variation(self) -> bool:
        return len(self._lines) > 1

    @property
    def is_only_tags(self) -> bool:
        """It has no moves, and no tag says that it should."""
        empty = (self.tag("Result") or "*", self.tag("Turns") or "0") == ("*", "0")
        return empty and not (self.in_moves or self.fault or self.tag("Winner"))

    def tag(self, name: str) -> str | None:
        tag = self.tags.get(name.lower())
        return tag and tag[1].strip()

    def pop_tag(self, name: str) -> str | None:
        value = self.tag(name)
        self.tags.pop(name.lower(), None)
        return value

    def main_line(self) -> Variation:
        if self.fault:
            raise BadRecord(self.fault)
        if self.in_variation:
            raise BadRecord(Message("a variation is never closed"))
        if not self.in_moves:
            raise BadRecord(Message("it stops before its moves; a game with none closes with *"))
        return self._lines[0].finished()

    def ends_before(self, kind: str, text: str) -> bool:
        if kind in ("tag", "broken_tag"):
            return self.in_moves
        if self.result:
            return kind not in ("comment", "remark")
        return text == "1." and self.number > 0 and not self.in_variation

    def add(self, kind: str, token: re.Match[str]) -> None:
        text = token[kind]
        self.in_moves |= kind not in ("tag", "broken_tag", "comment", "remark")
        if kind == "result":
            self.result = re.sub("[–−]", "-", text).replace("½", "1/2").replace(" ", "")
        elif self.fault is None:
            try:
                self._add(kind, text, token)
            except BadRecord as error:
                self.fault, self.offset = error.message, token.start(kind)
                del self._lines[1:]

    def _add(self, kind: str, text: str, token: re.Match[str]) -> None:
        line = self._lines[-1]
        match kind:
            case "word":
                self._add_moves([text.rstrip(_MARKS)])
            case "joined":
                self._add_moves(re.findall("[0-9]+", text))
            case "number":
                self._count(text)
            case "tag":
                self._add_tag(token["name"], token["typeset"] or _unescaped(token["value"] or ""))
            case "comment" | "remark":
                comment = _unescaped(text) if kind == "comment" else text
                line.comments.setdefault(len(line.words) - 1, []).append(comment.strip())
            case "open" if line.words:
                if len(self._lines) > limits.VARIATION_DEPTH:
                    raise BadRecord(too_deep())
                self._lines.append(DraftLine())
            case "close" if len(self._lines) > 1 and line.words:
                variation, parent = self._lines.pop().finished(), self._lines[-1]
                parent.variations.setdefault(len(parent.words) - 1, []).append(variation)
            case _:
                raise BadRecord(_unreadable(text))

    def _add_moves(self, words: list[str]) -> None:
        self._moves += len(words)
        if self._moves > limits.MOVES:
            raise BadRecord(Message("a game may have {limit} moves at most", limit=limits.MOVES))
        self._lines[-1].words += words

    def _add_tag(self, name: str, value: str) -> None:
        if name.lower() in self.tags:
            raise BadRecord(Message("the tag {name} is given twice", name=quoted(name)))
        if len(self.tags) > 2 * limits.TAGS:
            raise BadRecord(too_many_tags())
        self.tags[name.lower()] = (name, value)

    def _count(self, text: str) -> None:
        """A gap in the main line's numbers shows that moves were lost."""
        if self.in_variation:
            return
        number, resumed = int(text.rstrip(".…")), not text[-2].isdigit() or text[-1] == "…"
        if number != self.number + 1 and not (resumed and number == self.number):
            raise BadRecord(
                Message(
                    "move number {expected} is due, not {number}",
                    expected=self.number + 1,
                    number=number,
                )
            )
        self.number = number


def _unreadable(text: str) -> Message:
    if text.startswith("["):
        return Message('a tag looks like [Name "value"], not {text}', text=quoted(text))
    if text.startswith("{"):
        return Message("a comment is never closed")
    if text in ("(", ")"):
        return Message("a variation is one or more moves in brackets, after the move it replaces")
    return Message("{text} is not a tag, a move or a comment", text=quoted(text))


def _unescaped(text: str) -> str:
    if "\\" not in text:
        return text
    return re.sub(r'\\([\\"{}nr])', lambda found: _UNESCAPED.get(found[1], found[1]), text)


def _escaped(text: str, delimiters: str) -> str:
    pattern = rf"[\\\n\r{delimiters}]"
    return re.sub(pattern, lambda found: "\\" + _ESCAPED.get(found[0], found[0]), text)


def braced(comment: str) -> str:
    return "{" + _escaped(comment, "{}") + "}"


def laid_out(tags: Mapping[str, str], words: Iterable[str]) -> str:
    """A game's text. It ends with an empty line, so that games can be joined into one file."""
    head = "".join('[{} "{}"]\n'.format(name, _escaped(value, '"')) for name, value in tags.items())
    lines: list[str] = []
    for word in words:
        if lines and len(lines[-1]) + 1 + len(word) < _WIDTH:
            lines[-1] += " " + word
        else:
            lines.append(word)
    return head + "\n" + "\n".join(lines) + "\n\n"

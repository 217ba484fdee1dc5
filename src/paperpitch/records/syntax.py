"""What the formats share: tags, move numbers, comments and variations, as in PGN."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field

from paperpitch.i18n.message import Message, quoted
from paperpitch.records import limits
from paperpitch.records.record import BadRecord, Note, Variation, too_deep, too_many_tags

_WIDTH = 80

# Every pattern stops at the next character that could start the same pattern, or else takes its
# whole line, so that reading stays linear. U+FEFF turns up inside files that were joined.
_TOKEN = re.compile(
    r"""[\s,\ufeff\u200b\x1a]*+ (?:
      (?P<number> [0-9]{1,9}+ (?:\.++|…) )
    | (?P<result> [01][-–−][01](?![\w.]) | 1/2[-–−]1/2 | ½[-–−]½ | \* )
    | (?P<word> \w [^\s(){}\[\]\\\ufeff\u200b\x1a]*+ )
    | (?P<tag> \[ [^\S\n]*+ (?P<name>\w++) [^\S\n]*+
        (?: "(?P<value>(?:[^"\\\n]|\\.)*+)" | [“„](?P<typeset>[^“„”\n]*+)[”“] ) [^\S\n]*+ \] )
    | \{ (?P<comment> (?:[^{}\\]|\\[\s\S])*+ ) \}
    | ; (?P<remark> .* )
    | (?P<open> \( )
    | (?P<close> \) )
    | (?P<ignored> [%\#].* | \.\.\. | … | \Z )
    | (?P<broken_tag> \[.* )
    | (?P<broken> .+ )
    )""",
    re.VERBOSE,
)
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
        self._number = 0
        self._moves = 0

    def pop_tag(self, name: str) -> str | None:
        tag = self.tags.pop(name.lower(), None)
        return tag and tag[1].strip()

    def main_line(self) -> Variation:
        if self.fault:
            raise BadRecord(self.fault)
        if len(self._lines) > 1:
            raise BadRecord(Message("a variation is never closed"))
        if not self.in_moves:
            raise BadRecord(Message("it stops before its moves; a game with none closes with *"))
        return self._lines[0].finished()

    def ends_before(self, kind: str, text: str) -> bool:
        if kind in ("tag", "broken_tag"):
            return self.in_moves
        if self.result:
            return kind not in ("comment", "remark")
        return text == "1." and self._number > 0 and len(self._lines) == 1

    def add(self, kind: str, token: re.Match[str]) -> None:
        text = token[kind]
        self.in_moves |= kind not in ("tag", "broken_tag", "comment", "remark")
        if kind == "result":
            self.result = re.sub("[–−]", "-", text).replace("½", "1/2")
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
                self._moves += 1
                if self._moves > limits.MOVES:
                    raise BadRecord(
                        Message("a game may have {limit} moves at most", limit=limits.MOVES)
                    )
                line.words.append(text.rstrip(","))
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

    def _add_tag(self, name: str, value: str) -> None:
        if name.lower() in self.tags:
            raise BadRecord(Message("the tag {name} is given twice", name=quoted(name)))
        if len(self.tags) > 2 * limits.TAGS:
            raise BadRecord(too_many_tags())
        self.tags[name.lower()] = (name, value)

    def _count(self, text: str) -> None:
        """A gap in the main line's numbers shows that moves were lost."""
        if len(self._lines) > 1:
            return
        number, resumed = int(text.rstrip(".…")), not text[-2].isdigit() or text[-1] == "…"
        if number != self._number + 1 and not (resumed and number == self._number):
            raise BadRecord(
                Message(
                    "move number {expected} is due, not {number}",
                    expected=self._number + 1,
                    number=number,
                )
            )
        self._number = number


def _unreadable(text: str) -> Message:
    if text.startswith("["):
        return Message('a tag looks like [Name "value"], not {text}', text=quoted(text))
    if text.startswith("{"):
        return Message("a comment is never closed")
    if text in ("(", ")"):
        return Message("a variation is one or more moves in brackets, after the move it replaces")
    return Message("{text} is not a tag, a move or a comment", text=quoted(text))


def drafts(text: str) -> Iterator[Draft]:
    """The games of a text whose lines end in LF."""
    draft = None
    for token in _TOKEN.finditer(text):
        kind = token.lastgroup
        if kind is None or kind == "ignored":
            continue
        if draft and draft.ends_before(kind, token[kind]):
            yield draft
            draft = None
        draft = draft or Draft(token.start(kind))
        draft.add(kind, token)
    if draft and (draft.tags or draft.in_moves or draft.fault):
        yield draft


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

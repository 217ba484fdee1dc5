"""Our own format, for every game."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import cast

from paperpitch.i18n.message import Message, quoted
from paperpitch.records.record import (
    RESERVED_TAGS,
    BadRecord,
    Note,
    Record,
    check_type,
    cut_short,
    spelled,
)
from paperpitch.records.syntax import Draft, braced, laid_out
from paperpitch.rules import position_text
from paperpitch.rules.contract import Move, Outcome, State
from paperpitch.rules.options import Value, value_from_text, value_to_text

FORMAT, FORMAT_WITH_POSITION = "paperpitch 1", "paperpitch 2"
"""The second differs only in that its `Position` tag says where the game starts."""
_WINNERS = {"0": 0, "1": 1, "none": None}


def write(record: Record) -> str:
    """A record as text, which `read` turns into an equal record. Texts may be joined."""
    check_type(record, Record, "write takes one Record")
    options = " ".join(f"{name}={value_to_text(value)}" for name, value in record.options.items())
    tags = {"Format": FORMAT, "Game": record.game, "Options": options}
    if record.position:
        tags |= {"Format": FORMAT_WITH_POSITION, "Position": record.position}
    tags |= record.tags
    tags["Turns"] = str(record.turns)
    if record.outcome:
        tags |= {"Winner": str(record.outcome.winner).lower(), "Reason": record.outcome.reason}
    words = list(_words(record.start, record.moves, record.notes, record.comment, numbered=True))
    return laid_out(tags, words if record.final.outcome else [*words, "*"])


def _words(
    state: State, moves: Sequence[Move], notes: Mapping[int, Note], comment: str, numbered: bool
) -> Iterator[str]:
    if comment:
        yield braced(comment)
    number = 0
    for index, move in enumerate(moves):
        after = state.restore(move)
        word = spelled(move, with_seat=state.secret)
        if numbered and after.turns > state.turns and (state.secret or move.seat == 0):
            number += 1
            word = f"{number}. {word}"
        yield word
        note = notes.get(index, Note())
        if note.comment:
            yield braced(note.comment)
        for line in note.variations:
            inner = cast(Sequence[Move], line.moves)  # A record has turned every word into a Move.
            words = list(_words(state, inner, line.notes, line.comment, numbered=False))
            words[0] = "(" + words[0]
            words[-1] += ")"
            yield from words
        state = after


def claims(draft: Draft) -> bool:
    """The game has a tag that only this format uses."""
    ours = any(name.lower() in draft.tags for name in RESERVED_TAGS if name != "Result")
    return ours or _has_position(draft)


def _version(draft: Draft) -> str | None:
    version = draft.tag("Format")
    return version and " ".join(version.lower().split())


def _has_position(draft: Draft) -> bool:
    """In the first format, `Position` is a tag like any other."""
    if _version(draft) is None:
        return position_text.looks_like_one(draft.tag("Position") or "")
    return _version(draft) == FORMAT_WITH_POSITION


def start_of(draft: Draft) -> State:
    position = draft.tag("Position") if _has_position(draft) else None
    options = _options(draft.tag("Options") or "")
    return Record(_game(draft.tag("Game"), position), options, position=position).start


def _game(tagged: str | None, position: str | None) -> str:
    if tagged is None and position is None:
        raise BadRecord(Message("the Game tag is missing"))
    return (tagged or (position or "").partition(".")[0]).lower()


def from_draft(draft: Draft) -> Record:
    position = (draft.pop_tag("Position") or "") if _has_position(draft) else None
    known, version = _version(draft) in (FORMAT, FORMAT_WITH_POSITION), draft.pop_tag("Format")
    if version is not None and not known:
        raise BadRecord(
            Message(
                "the format {given} is unknown; this version of paperpitch reads {known}",
                given=quoted(version),
                known=", ".join(map(repr, (FORMAT, FORMAT_WITH_POSITION))),
            )
        )
    if position == "":
        raise BadRecord(Message("the Position tag is missing"))
    line = draft.main_line()
    game, turns = _game(draft.pop_tag("Game"), position), draft.pop_tag("Turns")
    if draft.pop_tag("Result") not in (None, "*") or draft.result not in (None, "*"):
        raise BadRecord(Message("this format gives its result in the Winner and Reason tags"))
    options, outcome = _options(draft.pop_tag("Options") or ""), _outcome(draft)
    tags = dict(draft.tags.values())
    record = Record(game, options, line.moves, outcome, tags, line.notes, line.comment, position)
    if turns not in (None, str(record.turns)):
        raise BadRecord(
            Message(
                "the moves make {turns} turns, but the Turns tag says {given}",
                turns=record.turns,
                given=quoted(turns),
            )
        )
    if version is not None and not (draft.result or record.final.outcome):
        raise cut_short(record, "*")
    return record


def _options(text: str) -> dict[str, Value]:
    options: dict[str, Value] = {}
    words = re.findall(r"[^\s,;=]+|=", text.lower())
    for index in range(0, len(words), 3):
        match words[index : index + 3]:
            case [name, "=", value] if name not in options:
                options[name] = value_from_text(value)
            case _:
                raise BadRecord(
                    Message("options are name=value, each once, not {text}", text=quoted(text))
                )
    return options


def _outcome(draft: Draft) -> Outcome | None:
    winner, reason = draft.pop_tag("Winner"), draft.pop_tag("Reason")
    if winner is None and reason is None:
        return None
    if winner is None or reason is None:
        raise BadRecord(Message("the Winner and Reason tags go together"))
    if winner.lower() not in _WINNERS:
        raise BadRecord(Message("the winner is 0, 1 or none, not {winner}", winner=quoted(winner)))
    return Outcome(_WINNERS[winner.lower()], reason.lower())

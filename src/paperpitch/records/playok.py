"""PlayOK's Paper Soccer files. A bare move list is such a game without its tags."""

import re

from paperpitch.i18n.message import Message, quoted
from paperpitch.records.record import (
    BadRecord,
    Record,
    check_type,
    cut_short,
    described,
    with_outcome,
)
from paperpitch.records.syntax import Draft, laid_out
from paperpitch.rules.contract import Outcome, State

_GAME = "bounce"
_OPTIONS = {"width": 8, "height": 10}
_WINNERS = {"0-1": 0, "1-0": 1, "1/2-1/2": None}
"""White moves first but is listed second, so this is the reverse of chess."""
_OUR_TAGS = {"white": "Seat0", "black": "Seat1", "whiteelo": "Seat0Elo", "blackelo": "Seat1Elo"}
_THEIR_TAGS = {"Seat0": "White", "Seat1": "Black", "Seat0Elo": "WhiteElo", "Seat1Elo": "BlackElo"}
_ROSTER = {
    "Event": "?",
    "Site": "?",
    "Date": "????.??.??",
    "Round": "-",
    "Black": "?",
    "White": "?",
}


def start() -> State:
    return Record(_GAME, _OPTIONS).start


def from_draft(draft: Draft) -> Record:
    line = draft.main_line()
    result = _result(draft)
    tags = {_OUR_TAGS.get(key, name): value for key, (name, value) in draft.tags.items()}
    record = Record(_GAME, _OPTIONS, line.moves, None, tags, line.notes, line.comment)
    if result == "*":
        return record
    if record.outcome is None:
        if draft.result is None:
            raise cut_short(record, result)
        return with_outcome(record, Outcome(_WINNERS[result], "declared"))
    if record.outcome.winner != _WINNERS[result]:
        raise BadRecord(
            Message(
                "turn {turn}: the moves end in {played}, but the result is {result}"
                " (on PlayOK, 0-1 is a win for seat 0)",
                turn=record.turns,
                played=described(record.outcome),
                result=result,
            )
        )
    return record


def _result(draft: Draft) -> str:
    tagged = re.sub("[–−]", "-", draft.pop_tag("Result") or "*").replace("½", "1/2")
    if tagged not in (*_WINNERS, "*"):
        raise BadRecord(
            Message("a result is 1-0, 0-1, 1/2-1/2 or *, not {result}", result=quoted(tagged))
        )
    if tagged != "*" and draft.result not in (None, tagged):
        raise BadRecord(
            Message(
                "the Result tag says {tagged}, but the moves close with {closing}",
                tagged=tagged,
                closing=str(draft.result),
            )
        )
    return draft.result or tagged


def write_playok(record: Record) -> str:
    """A game as PlayOK saves it, which leaves out comments, variations and the reason."""
    check_type(record, Record, "write_playok takes one Record")
    if record.game != _GAME or record.options != _OPTIONS:
        raise BadRecord(Message("PlayOK's format holds only Paper Soccer on the 8×10 pitch"))
    if record.position:
        raise BadRecord(Message("PlayOK's format cannot hold a game that starts from a position"))
    result = "*"
    if record.outcome and record.outcome.reason != "aborted":
        result = next(text for text, seat in _WINNERS.items() if seat == record.outcome.winner)
    tags = {_THEIR_TAGS.get(name, name): value for name, value in record.tags.items()}
    words = []
    for index, move in enumerate(record.moves):
        words += [move.text] if move.seat else [f"{index // 2 + 1}.", move.text]
    return laid_out({**_ROSTER, "Result": result, **tags}, [*words, result])

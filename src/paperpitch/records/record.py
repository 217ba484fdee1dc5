"""One game, known to be legal."""

import copy
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from paperpitch.i18n.message import ExplainedError, Message, quoted
from paperpitch.records import limits
from paperpitch.rules import game_named, starting_at, text_unless_usual
from paperpitch.rules.contract import Move, Outcome, State
from paperpitch.rules.errors import BadPosition, IllegalMove, InvalidOptions
from paperpitch.rules.options import Options

RESERVED_TAGS = ("Format", "Game", "Options", "Turns", "Winner", "Reason", "Result")
"""The formats write these from the record's other fields."""

_WINNERS_BY_REASON = {
    "resigned": (0, 1),
    "time": (0, 1, None),
    "agreed": (None,),
    "aborted": (None,),
    "declared": (0, 1, None),
}
"""The endings that are not the rules' own."""


class BadRecord(ExplainedError):
    """A record is malformed, breaks the rules, or is past a limit."""


@dataclass(frozen=True)
class Note:
    """What is said about one move: a comment, and lines that could have replaced it."""

    comment: str = ""
    variations: "Sequence[Variation]" = ()


@dataclass(frozen=True)
class Variation:
    moves: Sequence[Move | str]
    notes: Mapping[int, Note] = field(default_factory=dict)
    comment: str = ""
    """Stands before the first move."""


@dataclass(frozen=True, init=False)
class Record:
    """A game, finished or not. Making one replays it, and raises `BadRecord` if that fails.

    A move is a `Move`, or a word as the text format spells it. Consecutive `Move`s of one turn are
    joined, and `notes` is keyed by the index into the joined `moves`. `outcome` need only be given
    for an ending that is not the rules' own, such as a resignation. `position` is the text of
    the position that the game starts from, or None for the usual start.
    """

    game: str
    options: Options
    moves: tuple[Move, ...]
    outcome: Outcome | None
    tags: Mapping[str, str]
    notes: Mapping[int, Note]
    comment: str
    position: str | None
    start: State = field(init=False, repr=False, compare=False)
    final: State = field(init=False, repr=False, compare=False)

    def __init__(
        self,
        game: str,
        options: Mapping[str, object] | None = None,
        moves: Iterable[Move | str] = (),
        outcome: Outcome | None = None,
        tags: Mapping[str, str] | None = None,
        notes: Mapping[int, Note] | None = None,
        comment: str = "",
        position: str | None = None,
    ) -> None:
        check_type(options or {}, Mapping, "a record's options are a mapping, before its moves")
        check_type(comment, str, "a comment is text")
        try:
            start = starting_at(game, options or {}, position)
            if position is not None and (position := text_unless_usual(start)) is None:
                start = game_named(game).new(start.options)
        except (InvalidOptions, BadPosition) as error:
            raise BadRecord(error.message) from None
        line = _replayed(start, moves, notes or {}, depth=0)
        vars(self).update(
            game=game,
            options=start.options,
            moves=line.moves,
            outcome=_checked_outcome(line.final, outcome),
            tags=_checked_tags(tags or {}, ["Position"] if position else []),
            notes=line.notes,
            comment=comment.strip(),
            position=position,
            start=start,
            final=line.final,
        )

    def __hash__(self) -> int:
        return hash((self.game, self.options, self.position, self.moves, self.outcome))

    @property
    def turns(self) -> int:
        return self.final.turns

    def positions(self) -> Iterator[State]:
        """The position before each move, and then the final one."""
        state = self.start
        yield state
        for move in self.moves:
            state = state.restore(move)
            yield state


def check_type(given: object, kind: type | tuple[type, ...], wanted: str) -> None:
    if not isinstance(given, kind):
        raise TypeError(f"{wanted}, not {quoted(given)}")


def from_state(start: State, moves: Iterable[Move | str] = (), **more: Any) -> Record:
    """A record of the moves made from any position. `more` has the record's other fields."""
    return Record(start.game, start.options, moves, position=text_unless_usual(start), **more)


def with_outcome(record: Record, outcome: Outcome) -> Record:
    """Like `dataclasses.replace`, but the moves are not played again."""
    ended = copy.copy(record)
    vars(ended)["outcome"] = _checked_outcome(record.final, outcome)
    return ended


class _Line(NamedTuple):
    moves: tuple[Move, ...]
    notes: dict[int, Note]
    final: State


def spelled(move: Move, with_seat: bool) -> str:
    """A move as one word: `SEAT>MOVE=RESULT`, where the seat and the result may be absent."""
    word = f"{move.seat}>{move.text}" if with_seat else move.text
    return word if move.result is None else f"{word}={move.result}"


def _as_move(state: State, given: Move | str, is_first: bool) -> Move:
    if isinstance(given, str):
        return _from_word(state, given, is_first)
    check_type(given, Move, "a record's move is a string or a Move")
    seat = state.mover(given.seat)
    return given if seat is given.seat else given._replace(seat=seat)


def after_word(state: State, word: str) -> State:
    return state.restore(_from_word(state, word))


def _from_word(state: State, word: str, is_first: bool = False) -> Move:
    """A game that starts from a position may start in mid-turn."""
    if state.mid_turn and not is_first:
        raise IllegalMove(
            Message("the turn is not finished, yet {move} follows it", move=quoted(word))
        )
    seat = None
    if word.startswith(("0>", "1>")):
        seat, word = int(word[0]), word[2:]
    elif len(state.to_move) > 1:
        raise IllegalMove(
            Message("both seats are to move, so {move} needs 0> or 1> before it", move=quoted(word))
        )
    text, stored, result = word.partition("=")
    return Move(state.mover(seat), text, result if stored else None)


def _replayed(
    state: State, given: Iterable[Move | str], notes: Mapping[int, Note], depth: int
) -> _Line:
    if isinstance(given, str):
        raise TypeError(f"moves are a list of strings, not the one string {quoted(given)}")
    moves: list[Move] = []
    checked_notes = {}
    for item in given:
        try:
            move = _as_move(state, item, is_first=not moves)
            after = state.restore(move)
        except IllegalMove as error:
            raise _at_turn(state, error.message) from None
        if state.mid_turn and moves:
            moves[-1] = Move(move.seat, moves[-1].text + move.text)
        else:
            if len(moves) in notes:
                checked_notes[len(moves)] = _checked_note(state, notes[len(moves)], depth)
            result = after.stored_result
            moves.append(move if move.result == result else move._replace(result=result))
        state = after
    for index in notes.keys() - checked_notes.keys():
        raise BadRecord(Message("there is no move {index} to hold a note", index=quoted(index)))
    return _Line(tuple(moves), {i: n for i, n in checked_notes.items() if n != Note()}, state)


def _checked_note(state: State, note: Note, depth: int) -> Note:
    check_type(note, Note, "a note is a Note")
    variations = []
    for variation in note.variations:
        check_type(variation, Variation, "a variation is a Variation")
        if depth >= limits.VARIATION_DEPTH:
            raise BadRecord(too_deep())
        try:
            line = _replayed(state, variation.moves, variation.notes, depth + 1)
            if not line.moves:
                raise BadRecord(Message("it has no moves"))
        except BadRecord as error:
            if depth:
                raise
            cause = Message("in a variation, {cause}", cause=error.message)
            raise _at_turn(state, cause) from None
        variations.append(Variation(line.moves, line.notes, variation.comment.strip()))
    return Note(note.comment.strip(), tuple(variations))


def too_deep() -> Message:
    return Message("variations may be nested {limit} deep at most", limit=limits.VARIATION_DEPTH)


def cut_short(record: Record, closing: str) -> BadRecord:
    cause = Message("the moves stop with no closing {word}, so some may be missing", word=closing)
    return _at_turn(record.final, cause)


def _at_turn(state: State, cause: Message) -> BadRecord:
    turn = max(1, state.turns + (not state.mid_turn and not state.sealed))
    return BadRecord(Message("turn {turn}: {cause}", turn=turn, cause=cause))


def _checked_outcome(final: State, given: Outcome | None) -> Outcome | None:
    if given is None or given == final.outcome:
        return final.outcome
    check_type(given, (tuple, list), "an outcome is an Outcome(winner, reason)")
    winner, reason = given
    if final.outcome:
        raise BadRecord(
            Message(
                "turn {turn}: the moves end in {played}, but the record says {given}",
                turn=final.turns,
                played=described(final.outcome),
                given=described(given),
            )
        )
    if reason in game_named(final.game).reasons:
        cause = Message(
            "the moves stop before the record's result, {given}", given=described(given)
        )
        raise _at_turn(final, cause)
    if reason not in _WINNERS_BY_REASON:
        raise BadRecord(Message("no game ends by {reason}", reason=quoted(reason)))
    if winner not in _WINNERS_BY_REASON[reason] or isinstance(winner, bool):
        raise BadRecord(Message("{given} is not a possible ending", given=described(given)))
    return Outcome(winner if winner is None else int(winner), reason)


def described(outcome: Outcome) -> Message:
    winner, reason = outcome
    if winner is None:
        return Message("no winner ({reason})", reason=reason[:40])
    return Message("a win for seat {seat} ({reason})", seat=winner, reason=reason[:40])


def _checked_tags(tags: Mapping[str, str], also_reserved: list[str]) -> dict[str, str]:
    if len(tags) > limits.TAGS:
        raise BadRecord(too_many_tags())
    taken = {name.lower() for name in (*RESERVED_TAGS, *also_reserved)}
    for name, value in tags.items():
        if not re.fullmatch(r"[A-Za-z]\w*", name, re.ASCII) or not isinstance(value, str):
            raise BadRecord(
                Message("a tag is a plain name with text, unlike {name}", name=quoted(name))
            )
        if name.lower() in taken:
            raise BadRecord(Message("the tag name {name} is taken", name=quoted(name)))
        taken.add(name.lower())
    return dict(tags)


def too_many_tags() -> Message:
    return Message("a game may have {limit} tags at most", limit=limits.TAGS)

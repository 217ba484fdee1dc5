"""A game with east and west exchanged."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import cast

from paperpitch.i18n.message import Message
from paperpitch.records import BadRecord, Note, Record, Variation
from paperpitch.rules import game_named
from paperpitch.rules.contract import Mirror, Move


def mirrored(record: Record) -> Record:
    """Its variations are mirrored too, and its comments are left as they are."""
    game = game_named(record.game)
    if game.mirror is None:
        raise BadRecord(
            Message("a game of {title} has no mirror image that is a game", title=game.title)
        )
    return replace(
        record,
        moves=_moves(record.moves, game.mirror),
        notes=_notes(record.notes, game.mirror),
        position=record.position and game.mirror.state(record.start).to_text(),
    )


def _moves(moves: Sequence[Move], mirror: Mirror) -> tuple[Move, ...]:
    return tuple(move._replace(text=mirror.move(move.text)) for move in moves)


def _notes(notes: Mapping[int, Note], mirror: Mirror) -> dict[int, Note]:
    def line(each: Variation) -> Variation:
        moves = _moves(cast(Sequence[Move], each.moves), mirror)
        return Variation(moves, _notes(each.notes, mirror), each.comment)

    return {
        index: Note(note.comment, [line(each) for each in note.variations])
        for index, note in notes.items()
    }

"""Writing an analysis into a record, as comments and variations."""

from collections.abc import Mapping
from dataclasses import replace

from paperpitch.analysis.judging import Judgement
from paperpitch.records import Note, Record, Variation
from paperpitch.rules.contract import Move


def annotated(record: Record, judged: Mapping[int, Judgement]) -> Record:
    """Each marked move gets a comment, and the better move beside it. Older notes are kept."""
    notes = dict(record.notes)
    for index, each in judged.items():
        seen, note = each.assessment, notes.get(index, Note())
        if each.mark and seen.chance is not None and seen.played_chance is not None:
            words = f"{each.mark.replace('-', ' ')}: {seen.chance:.0%} to {seen.played_chance:.0%}"
            if words.capitalize() in note.comment:
                continue
            better = [Variation([Move(each.move.seat, seen.best)])] if seen.best else []
            comment = f"{note.comment} {words.capitalize()}."
            notes[index] = Note(comment, [*note.variations, *better])
    return replace(record, notes=notes)

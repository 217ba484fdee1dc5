"""Reading and writing games. docs/records.md describes the formats."""

from paperpitch.records.native import write
from paperpitch.records.playok import write_playok
from paperpitch.records.reader import read, read_file, scan, scan_file
from paperpitch.records.record import BadRecord, Note, Record, Variation

__all__ = [
    "BadRecord",
    "Note",
    "Record",
    "Variation",
    "read",
    "read_file",
    "scan",
    "scan_file",
    "write",
    "write_playok",
]

"""How much a record may hold. docs/records.md states these."""

FILE_SIZE = 64 * 2**20
"""Bytes, once unpacked. That is about 150,000 games of Paper Soccer."""
MOVES = 100_000
"""In one game with its variations. The rules allow no game of a third of that."""
TAGS = 100
VARIATION_DEPTH = 50
ARCHIVE_FILES = 100_000
ARCHIVE_DEPTH = 4

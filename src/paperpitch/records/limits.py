"""How much a record may hold. docs/records.md states these."""

FILE_MEBIBYTES = 64
"""About 150,000 games of Paper Soccer."""
FILE_SIZE = FILE_MEBIBYTES * 2**20
MOVES = 100_000
"""In one game with its variations. The rules allow no game of a third of that."""
TAGS = 100
VARIATION_DEPTH = 50

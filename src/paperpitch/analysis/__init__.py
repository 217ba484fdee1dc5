"""Reviews, analysis and puzzles, with no database and no clock. Importing it imports no Numba."""

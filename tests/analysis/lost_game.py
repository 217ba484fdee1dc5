"""Self-play up to a shipped puzzle, where Blue overlooks the win and leaves Red a goal."""

_TO_THE_PUZZLE = (
    "1 6 43 2 4 2 35 41650 50 7 0 6 32 176 55 3 47 25000 27 43 132 56 131 642703072 16 350057 67"
    " 235411 27 41 416663601 317 57 6 1 03 3175053 20 55 6 45 00 16 3030202364 74647107 65"
)
TURNS = [*_TO_THE_PUZZLE.split(), "34313544", "5435"]
MISSED_STEP = len(TURNS) - 2
LOSER = 0

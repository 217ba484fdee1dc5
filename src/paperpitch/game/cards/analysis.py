"""How Card Soccer is analysed. It has no puzzles, since nearly every goal takes a guess."""

from paperpitch.analysis.contract import GameAnalysis

ANALYSIS = GameAnalysis(nodes=200_000)

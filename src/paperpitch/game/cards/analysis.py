"""Coaching Card Soccer. It has no puzzles, since nearly every goal takes a guess."""

from paperpitch.coaching.games import Coaching

COACHING = Coaching(nodes=200_000)

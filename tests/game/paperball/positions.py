"""Paperball positions set out by hand."""

from dataclasses import replace

import paperpitch
from paperpitch.game.paperball.rules.referee import Phase


def lined_up(**options):
    state = paperpitch.new("paperball", **options)
    for seat in (0, 1):
        state = state.play(state.legal_moves(seat)[0], seat)
    return state


def position(ball, blue=(), red=(), mover=0, score=(0, 0), turns=1, **options):
    """Three a side in open play. Pieces that are not given wait along the west side."""
    waiting = [(3.0, 26.0 + 8 * n, 0.0) for n in range(6)]
    given = [ball, *blue, *waiting[len(blue) : 3], *red, *waiting[3 + len(red) :]]
    poses = tuple((*map(float, pose), 0.0)[:3] for pose in given)
    state = lined_up(team_size=3, **options)
    changes = {"to_move": (mover,), "score": score, "turns": turns, "last": None}
    return replace(state, phase=Phase.PLAY, poses=poses, **changes)

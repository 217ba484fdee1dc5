"""The flick simulation. It knows bodies, walls and lines, and nothing of turns or scores.

Only `constants` can be imported without Numba.
"""

"""Play a great many flicks, and check that none breaks the physics.

    python scripts/soak_paperball.py --flicks 1000000

Half the games start with everything crowded into a corner or a goal mouth, and half the flicks are
at full power. The checks use geometry of their own, not the kernel's. Exits with 1 on any fault.
"""

import argparse
import itertools
import sys
from collections import Counter

import numpy as np

import paperpitch
from paperpitch.game.paperball.bots.ideas import ideas
from paperpitch.game.paperball.kernel import POSITION, move_of, play_flicks, position_of
from paperpitch.game.paperball.physics import constants as c
from paperpitch.game.paperball.physics import shots
from paperpitch.game.paperball.physics.desk import DESK, NO_FRAMES
from paperpitch.game.paperball.rules.referee import Phase

FLICKS_A_GAME = 6
GAMES_A_BATCH = 100
TOLERANCE = 1e-6
POSTS = np.array([complex(x, y) for x in (c.WEST_POST, c.EAST_POST) for y in (0, c.LENGTH)])
CROWDS = ((1.6, 1.6), (58.4, 98.4), (1.6, 50), (23.2, 98.4), (18.8, 1.6), (30, 1.6))
OPTIONS = [
    {"team_size": size, "pieces": pieces, "corners": corners, "throw_ins": throw_ins}
    for size, pieces, corners, throw_ins in itertools.product(
        (3, 4, 5), ("paper", "cork"), (True, False), (True, False)
    )
]


def start(options, rng):
    state = paperpitch.new("paperball", ending="timed", seed=int(rng.integers(2**32)), **options)
    for seat in (0, 1):
        state = state.play(str(rng.choice(state.legal_moves(seat))), seat)
    position = position_of(state)
    if rng.random() < 0.5:
        x, y = CROWDS[rng.integers(len(CROWDS))]
        square_on = rng.random() < 0.3
        poses = [(x, y, 0.0), *[(30.0, 10.0 + 8 * n, 0.0) for n in range(len(state.poses) - 1)]]
        for body in rng.permutation(range(1, len(poses))).tolist():
            near = np.clip(rng.normal((x, y), 3), 3.6, (56.4, 96.4)).round(2)
            poses[body] = (*near, 0.0 if square_on else float(rng.integers(360)))
            poses = list(shots.cleared(poses, range(body, body + 1), c.BALL_RADIUS, state.corks))
        position["poses"][0, : len(poses)], position["phase"] = poses, Phase.PLAY
    return position


def extent(turns, direction, corks):
    """How far pieces reach along a direction. Points and turns are complex numbers."""
    local = direction / turns
    return c.PIECE_RADIUS * (abs(local) if corks else abs(local.real) + abs(local.imag))


def distance_to_piece(offsets, turns, corks):
    if corks:
        return abs(offsets) - c.PIECE_RADIUS
    local = offsets / turns
    return np.hypot(*(np.maximum(abs(p) - c.PIECE_RADIUS, 0) for p in (local.real, local.imag)))


def faults(positions, options):
    """For each kind of fault, which positions have it."""
    poses, corks = positions["poses"][:, : 1 + 2 * options["team_size"]], positions["corks"][0]
    centres = poses["x"] + 1j * poses["y"]
    ball, pieces, turns = (
        centres[:, :1],
        centres[:, 1:],
        np.exp(-1j * np.radians(poses["angle"][:, 1:])),
    )
    reach = extent(turns, 1, corks)
    room = np.minimum(30 - abs(pieces.real - 30), 50 - abs(pieces.imag - 50)) - reach
    walled_end = (not options["corners"]) & (abs(ball.real - 30) >= 9)
    side_limit = 30 + (c.BALL_RADIUS if options["throw_ins"] else -c.BALL_RADIUS)
    end_limit = 50 + np.where(walled_end, -c.BALL_RADIUS, c.BALL_RADIUS)
    ball_room = np.minimum(side_limit - abs(ball.real - 30), end_limit - abs(ball.imag - 50))
    a, b = np.triu_indices(pieces.shape[1], 1)
    apart = pieces[:, b] - pieces[:, a]
    axes = [apart / abs(apart)] if corks else [turns[:, n] * q for n in (a, b) for q in (1, 1j)]
    spans = [
        abs((apart / axis).real)
        - extent(turns[:, a], axis, corks)
        - extent(turns[:, b], axis, corks)
        for axis in axes
    ]
    gaps = [np.max(spans, axis=0), distance_to_piece(ball - pieces, turns, corks) - c.BALL_RADIUS]
    gaps += [distance_to_piece(post - pieces, turns, corks) - c.POST_RADIUS for post in POSTS]
    gaps.append(abs(ball - POSTS) - c.POST_RADIUS - c.BALL_RADIUS)
    return {
        "NaN": ~np.isfinite(centres + poses["angle"]).all(axis=1),
        "escape": np.hstack([room, ball_room]).min(axis=1) < -TOLERANCE,
        "overlap": np.hstack(gaps).min(axis=1) < -TOLERANCE,
    }


def soak(flicks_wanted, seed, games=GAMES_A_BATCH):
    """Counts of flicks and faults, and the most steps and seconds that a flick took."""
    rng, desk, tally = np.random.default_rng(seed), np.zeros(1, DESK)[0], Counter()
    every = itertools.cycle(OPTIONS)
    while tally["flicks"] < flicks_wanted:
        options = next(every)
        starts = np.concatenate(
            [start(options, rng) for _ in range(1 + games // 10)], dtype=POSITION
        )
        positions = starts.take(np.arange(games) % len(starts))
        for _ in range(FLICKS_A_GAME):
            skipping = positions["phase"] == Phase.ARRANGE
            positions["phase"][skipping] = Phase.CORNER
            positions["mover"][skipping] ^= 1
            flicks, before = ideas(positions, rng), positions.repeat(1)
            flicks["power"][rng.random(games) < 0.5] = 100
            wild = (rng.random(games) < 0.25) & ~flicks["swing"]
            flicks["angle"][wild] = rng.integers(8, size=wild.sum()) * 45
            flicks["touch"][wild] = rng.integers(-2, 3, size=wild.sum()) / 2
            steps, seconds = np.zeros((2, games))
            for n in range(games):
                play_flicks(positions[n : n + 1], flicks[n : n + 1], desk, NO_FRAMES)
                steps[n], seconds[n] = desk["steps"], desk["time"]
            found = faults(positions, options) | {"no stop": steps >= c.MOST_STEPS}
            for kind, where in found.items():
                tally[kind] += int(where.sum())
                for n in np.flatnonzero(where)[:1]:
                    print(kind, options, move_of(flicks[n]), before[n], flush=True)
            tally["flicks"] += int((positions["flicks"] - before["flicks"]).sum())
            tally["most steps"] = max(tally["most steps"], int(steps.max()))
            tally["most seconds"] = max(tally["most seconds"], round(float(seconds.max()), 2))
    return tally


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--flicks", type=int, default=1_000_000)
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    tally = soak(arguments.flicks, arguments.seed)
    print(dict(tally))
    sys.exit(any(tally[kind] for kind in ("NaN", "escape", "overlap", "no stop")))


if __name__ == "__main__":
    main()

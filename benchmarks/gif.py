"""How long `paperpitch render` takes for a GIF of 60 turns, and of 120.

    python benchmarks/gif.py [--release FOLDER]

The games are between two computers of level 2. The command's start, which is timed with a GIF of
one turn, is taken off. With --release, the package in that folder is timed too, for 60 turns.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
import timeit
from pathlib import Path

import paperpitch
from paperpitch import Move, Record, records
from paperpitch.drawing import film, gif

OPTIONS = {"longline": {"goals": 3}, "cards": {"goals": 3}}
LONGER = {
    "bounce": {"width": 12, "height": 16},
    "longline": {"goals": 5},
    "paperball": {"ending": "timed"},
    "cards": {"goals": 5},
}


def game_of(name, options, turns):
    for seed in range(500):
        state, moves = paperpitch.new(name, **options), []
        player = paperpitch.bot(name, 2, seed=seed)
        while state.to_move and state.turns < turns:
            seat = state.to_move[0]
            moves.append(Move(seat, player.choose(state, seat)))
            state = state.play(moves[-1].text, seat)
        if state.turns == turns:
            return Record(name, state.options, moves)
    sys.exit(f"no game of {name} lasted {turns} turns")


def seconds(record, turns, source=None, rounds=3):
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "game.pgn")
        file.write_text(records.write(record), encoding="utf-8")
        command = [sys.executable, "-m", "paperpitch", "render", file, "-o", f"{folder}/game.gif"]
        env = os.environ | ({"PYTHONPATH": source} if source else {})

        def timed(turn):
            began = time.perf_counter()
            subprocess.run([*command, f"--turn={turn}"], env=env, check=True, capture_output=True)
            return time.perf_counter() - began

        start = min(timed(1) for _ in range(3))
        return round(min(timed(turns) for _ in range(rounds)) - start, 1), round(start, 1)


def a_frame(record, turns):
    frames = film.frames_of(record, turns)
    took = timeit.repeat(lambda: gif.gif(record.game, frames, 600), number=1, repeat=3)
    return round(1000 * min(took) / len(frames), 1)


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("--release", metavar="FOLDER", help="of another version's package")
    release = parser.parse_args().release
    for name in LONGER:
        record, longer = game_of(name, OPTIONS.get(name, {}), 60), game_of(name, LONGER[name], 120)
        figures = dict(zip(("60 turns", "start"), seconds(record, 60), strict=True))
        figures["ms a frame, in 60 and 120 turns"] = [a_frame(longer, n) for n in (60, 120)]
        if release:
            figures["release"] = seconds(record, 60, release, rounds=1)[0]
        print(name, json.dumps(figures), flush=True)


if __name__ == "__main__":
    main()

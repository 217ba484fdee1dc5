"""Level 5 against that of an earlier version, at equal time on one thread.

    python benchmarks/strength.py FOLDER GAME [OPTION=VALUE ...]

FOLDER is a checkout of that version. Its bots play in one other process, which has loaded them
before any clock starts. Each game has a new bot on both sides.
"""

import argparse
import json
import os
import subprocess
import sys
from pathlib import Path

import paperpitch
from paperpitch.arena.contract import Answer
from paperpitch.arena.match import play
from paperpitch.arena.tally import Tally
from paperpitch.arena.terms import Terms
from paperpitch.cli._match_text import lines
from paperpitch.rules.options import value_from_text

EARLIER = """
import json, sys, paperpitch
for line in sys.stdin:
    asked = json.loads(line)
    if "game" in asked:
        bot, state = paperpitch.bot(**asked), None
        print(flush=True)
        continue
    if state is None:
        state = paperpitch.new(bot.game, **asked["options"])
    for move in asked["moves"]:
        state = state.restore(paperpitch.Move(*move))
    print(bot.choose(state, asked["seat"]), flush=True)
"""


class Earlier:
    """Both a side and its player."""

    takes_openings, searches, nodes, transcript = True, False, None, None

    def __init__(self, folder, level, seconds):
        self.name, self._settings = f"earlier level{level}", {"level": level, "seconds": seconds}
        self._process = subprocess.Popen(
            [sys.executable, "-c", EARLIER],
            env={**os.environ, "PYTHONPATH": str(folder.resolve() / "src")},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )

    def _ask(self, **asked):
        print(json.dumps(asked), file=self._process.stdin, flush=True)
        return self._process.stdout.readline().strip()

    def player(self, game, seed):
        self._told = 0
        self._ask(game=game, seed=seed, **self._settings)
        return self

    def answer(self, question):
        news, self._told = question.moves[self._told :], len(question.moves)
        options = dict(question.state.options)
        return Answer(self._ask(options=options, moves=news, seat=question.seat))

    def finish(self, record, seat):
        pass

    def close(self):
        pass


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("folder", type=Path)
    parser.add_argument("game", choices=paperpitch.games())
    parser.add_argument("options", nargs="*")
    parser.add_argument("--side", default="level5", help="ours, as a match names it")
    parser.add_argument("--level", type=int, default=5, help="theirs")
    parser.add_argument("--seconds", type=float, default=0.1)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--seed", type=int)
    given = parser.parse_intermixed_args()
    pairs = (option.split("=") for option in given.options)
    options = {name: value_from_text(value) for name, value in pairs}
    terms = Terms(given.game, options, given.games, given.seconds, seed=given.seed)
    earlier = Earlier(given.folder, given.level, given.seconds)
    match = terms.match([*terms.sides([given.side]), earlier])
    tally = Tally(match)
    for played in play(match):
        tally.add(played)
    print(*lines(tally.summary() | {"saved": None}), sep="\n")


if __name__ == "__main__":
    main()

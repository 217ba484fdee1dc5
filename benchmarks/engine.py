"""Positions a second in real search, ours against another Paper Soccer engine's.

    python benchmarks/engine.py "COMMAND" [--quick]

COMMAND speaks the CodinGame protocol, thinks on one thread for `--seconds` a turn, and writes
`positions N seconds S` to standard error after each turn. Both sides count the positions that
their net evaluates, and not those that a rule decides. They play each other, so they meet the
same kind of position and the same load.
"""

import argparse
import json
import re

from paperpitch.arena.codingame import Command
from paperpitch.arena.match import Match, play
from paperpitch.arena.outside import Limits, arguments
from paperpitch.arena.sides import BuiltIn
from paperpitch.bots.contract import Budget

REPORT = re.compile(rb"positions (\d+) seconds (\S+)")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("command")
    parser.add_argument("--seconds", type=float, default=0.2)
    parser.add_argument("--quick", action="store_true", help="2 games, not 10")
    given = parser.parse_args()
    sides = (
        BuiltIn("level5", 5, Budget(seconds=given.seconds)),
        Command("peer", arguments(given.command), Limits()),
    )
    match = Match("bounce", sides, games=2 if given.quick else 10, seed=1, opening_turns=2)
    positions, seconds = [0, 0], [0.0, 0.0]
    for played in play(match):
        ours, theirs = played.efforts
        reports = REPORT.findall(theirs.transcript.errors)
        if played.fault or not reports:
            parser.error(str(played.fault or "the peer wrote no `positions N seconds S` line"))
        positions[0] += ours.nodes or 0
        seconds[0] += sum(ours.answer_seconds)
        positions[1] += sum(int(count) for count, _ in reports)
        seconds[1] += sum(float(spent) for _, spent in reports)
    rate, peer_rate = (count / spent for count, spent in zip(positions, seconds, strict=True))
    print(f"paperpitch {rate:,.0f} positions a second, the peer {peer_rate:,.0f}")
    figures = {"paperpitch": round(rate), "peer": round(peer_rate)}
    print(json.dumps({"games": match.games, **figures, "ratio": round(rate / peer_rate, 2)}))


if __name__ == "__main__":
    main()

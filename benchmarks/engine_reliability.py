"""Whether the Paper Soccer engine takes its goals, plays legal turns, and answers in time.

python benchmarks/engine_reliability.py goals RECORDS
python benchmarks/engine_reliability.py legal --games 10000
python benchmarks/engine_reliability.py deadline RECORDS --seconds 0.05
python benchmarks/engine_reliability.py start
"""

import argparse
import json
import random
import statistics
import subprocess
import sys
import time
from pathlib import Path

import paperpitch
from paperpitch import records


def goals(file: Path, seconds: float) -> dict[str, int]:
    """Every position of the records in which the winner scored."""
    bot = paperpitch.bot("bounce", 5, seconds=seconds)
    positions = scored = 0
    for record in records.read_file(file):
        if record.outcome and record.outcome.reason == "goal":
            *_, before, _ = record.positions()
            positions += 1
            scored += before.play(bot.choose(before)).outcome == record.outcome
    return {"positions": positions, "scored": scored}


def legal(games: int) -> dict[str, int]:
    """Games at 200 nodes against itself, from two random turns. An illegal turn raises."""
    bot, opener = paperpitch.bot("bounce", 5, nodes=200), paperpitch.bot("bounce", "random")
    distinct, turns, unfinished = set(), 0, 0
    for _ in range(games):
        state = paperpitch.new("bounce")
        while state.to_move:
            state = state.play((opener if state.turns < 2 else bot).choose(state))
            unfinished += state.mid_turn
        distinct.add(state)
        turns += state.turns
    return {"games": games, "distinct": len(distinct), "turns": turns, "unfinished": unfinished}


def deadline(file: Path, seconds: float, games: int) -> dict[str, float]:
    """Answer times, as shares of the time given, in each position of some of the records."""
    shares = []
    for record in random.Random(1).sample(records.read_file(file), games):
        bot = paperpitch.bot("bounce", 5, seconds=seconds)
        for state in record.positions():
            if state.to_move:
                began = time.perf_counter()
                bot.choose(state)
                shares.append((time.perf_counter() - began) / seconds)
    return {
        "answers": len(shares),
        "within_110_percent": round(sum(share <= 1.1 for share in shares) / len(shares), 4),
        "p99": round(statistics.quantiles(shares, n=100)[-1], 3),
        "worst": round(max(shares), 3),
    }


def start(runs: int = 5) -> dict[str, list[float]]:
    """From starting the process to its first answer, with a warm cache."""
    paperpitch.bot("bounce", 5)
    command = [sys.executable, "-m", "paperpitch", "bot", "bounce", "--protocol", "codingame"]
    times = []
    for _ in range(runs):
        began = time.perf_counter()
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
            assert process.stdin
            assert process.stdout
            process.stdin.write(b"0\n1\n-\n")
            process.stdin.flush()
            paperpitch.new("bounce").play(process.stdout.readline().decode().strip())
            times.append(round(time.perf_counter() - began, 2))
    return {"seconds": times}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("check", choices=["goals", "legal", "deadline", "start"])
    parser.add_argument("records", type=Path, nargs="?")
    parser.add_argument("--seconds", type=float, default=0.05)
    parser.add_argument("--games", type=int, default=30)
    given = parser.parse_args()
    if given.check in ("goals", "deadline") and given.records is None:
        parser.error(f"{given.check} needs a file of records")
    checks = {
        "goals": lambda: goals(given.records, given.seconds),
        "legal": lambda: legal(given.games),
        "deadline": lambda: deadline(given.records, given.seconds, given.games),
        "start": start,
    }
    print(json.dumps(checks[given.check]()))


if __name__ == "__main__":
    main()

"""An analysed game, for people and for programs."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from paperpitch import registry
from paperpitch.analysis.judging import Judgement
from paperpitch.bots.calibration import is_calibrated
from paperpitch.bots.evaluation import Evaluation
from paperpitch.cli._columns import aligned
from paperpitch.records import Record
from paperpitch.records.record import described

_MIX_SHOWN = 4


def moves_as_json(judged: Sequence[Judgement]) -> list[dict[str, Any]]:
    return [_move_as_json(judgement) for judgement in judged]


def _move_as_json(judgement: Judgement) -> dict[str, Any]:
    seen = judgement.assessment
    return {
        "turn": judgement.turn,
        "seat": judgement.move.seat,
        "played": judgement.move.text,
        "played_percent": _figure(seen.played_chance),
        "played_proven": seen.played_proven,
        "best": seen.best,
        "best_percent": _figure(seen.chance),
        "best_proven": seen.proven,
        "mark": judgement.mark,
        "mix": seen.mix and {move: round(100 * share, 1) for move, share in _by_share(seen.mix)},
    }


def _figure(chance: float | None) -> float | None:
    return None if chance is None else round(100 * chance, 1)


def _by_share(mix: Mapping[str, float]) -> list[tuple[str, float]]:
    return sorted((item for item in mix.items() if item[1] >= 0.0005), key=lambda item: -item[1])


def as_lines(
    heading: str, record: Record, judged: Sequence[Judgement], seats: Sequence[int]
) -> Iterator[str]:
    rules = registry.rules(record.game)
    ending = described(record.outcome) if record.outcome else "unfinished"
    yield f"{heading}: {rules.title}, {ending}. Chances are the mover's."
    if not is_calibrated(record.start):
        yield "Only proofs are given: the engine's estimates are not calibrated for these options."
    rows = [("Turn", "Side", "Played", "Chance", "Best", "Chance", "")]
    rows += [_row(judgement, str(rules.sides[judgement.move.seat])) for judgement in judged]
    yield from aligned(rows, "><<><><")
    for seat in seats:
        marks = Counter(each.mark for each in judged if each.mark and each.move.seat == seat)
        name = record.tags.get(f"Seat{seat}", "")
        who = f"seat {seat}, {name}" if name and name.isprintable() else f"seat {seat}"
        counts = ", ".join(f"{mark.replace('-', ' ')} {count}" for mark, count in marks.items())
        yield f"{rules.sides[seat]} ({who}): {counts or 'no marks'}"


def _row(judgement: Judgement, side: str) -> tuple[str, str, str, str, str, str, str]:
    seen, played = judgement.assessment, judgement.move.text
    remarks = [judgement.mark.replace("-", " ")] if judgement.mark else []
    if not judgement.finished:
        remarks.append("unfinished")
    if seen.mix:
        shares = [f"{move} {share:.0%}" for move, share in _by_share(seen.mix)]
        more = ["..."] if shares[_MIX_SHOWN:] else []
        remarks.append("mix: " + ", ".join(shares[:_MIX_SHOWN] + more))
    better = seen.best != played or not judgement.finished
    return (
        str(judgement.turn or "-"),
        side,
        played,
        _percent(seen.played_chance, seen.played_proven),
        (seen.best or "") if better else "",
        _percent(seen.chance, seen.proven) if better else "",
        "; ".join(remarks),
    )


def _percent(chance: float | None, proven: bool) -> str:
    """Only a proof reads as certainty."""
    if chance is None:
        return ""
    percent = round(100 * chance)
    return f"{percent if proven else min(max(percent, 1), 99)}%"


def position_as_json(seen: Mapping[int, Evaluation]) -> list[dict[str, Any]]:
    return [
        {
            "seat": seat,
            "percent": _figure(each.chance),
            "proven": each.proven,
            "lines": [
                {"moves": line.moves, "percent": _figure(line.chance), "share": line.share}
                for line in each.lines
            ],
        }
        for seat, each in seen.items()
    ]


def position_as_lines(record: Record, seen: Mapping[int, Evaluation]) -> Iterator[str]:
    yield str(record.final)
    if record.outcome:
        yield f"The game is over: {described(record.outcome)}."
    for seat, each in seen.items():
        chance = _percent(each.chance, each.proven) or "no estimate"
        yield f"{registry.rules(record.game).sides[seat]} (seat {seat}) is to move: {chance}"
        for line in each.lines:
            share = "" if line.share is None else f"  (played {line.share:.0%} of the time)"
            yield f"{_percent(line.chance, line.proven):>6}  {' '.join(line.moves)}{share}"

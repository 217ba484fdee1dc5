"""The summary of a match or a tournament, for people."""

from collections.abc import Iterator, Mapping
from typing import Any

Facts = Mapping[str, Any]

_FAULTS_SHOWN = 10


def lines(summary: Facts) -> Iterator[str]:
    a, b, turns = summary["a"], summary["b"], summary["turns"]
    yield f"{a['name']} (A) against {b['name']} (B), {_game(summary)}"
    rows = [
        ("Games", "{games}, {distinct} distinct, seed {seed}".format_map(summary)),
        ("A", "won {wins}, lost {losses}, drew {draws}".format_map(summary)),
        *_cautions(summary),
        ("Score", _score(summary)),
        ("Elo", _elo(summary)),
        ("Seats", "seat 0 won {}, seat 1 won {}".format(*summary["wins_by_seat"])),
        ("Endings", _counts(summary["reasons"])),
        ("Turns", "median {median}, from {min} to {max}".format_map(turns)),
        *((f"Time {name}", _time(side)) for name, side in (("A", a), ("B", b)) if side["answers"]),
        *_faults(summary),
    ]
    if summary["sprt"]:
        rows.append(("SPRT", _sprt(summary["sprt"])))
    if summary["saved"]:
        rows.append(("Saved", summary["saved"]))
    for label, text in rows:
        yield f"  {label:<9}{text}"


def tournament_lines(summary: Facts) -> Iterator[str]:
    table, scores = summary["table"], {}
    for match in summary["matches"]:
        a, b = match["a"]["name"], match["b"]["name"]
        scores[a, b], scores[b, a] = f"{match['score']:.0%}", f"{1 - match['score']:.0%}"
    width = max(len(row["name"]) for row in table)
    yield f"{_game(summary)}: {summary['games']} games, seed {summary['seed']}"
    heading = f"    {'':<{width}}    Elo    95% interval    Won   Lost  Drawn Faults "
    yield heading + "".join(f"{f'v {place}':>6}" for place in range(1, len(table) + 1))
    for place, row in enumerate(table, 1):
        elo, low, high = (f"{round(value):+}" for value in (row["elo"], *row["elo_interval"]))
        counts = "".join(f"{row[key]:>7}" for key in ("wins", "losses", "draws", "faults"))
        against = "".join(f"{scores.get((row['name'], r['name']), '-'):>6}" for r in table)
        rating = f"{elo:>7}{f'{low} to {high}':>16}"
        yield f"{place:>2}  {row['name']:<{width}}{rating}{counts} {against}"
    if summary["counted"] < summary["games"]:
        yield f"Ratings and scores rest on {_counted(summary)}."
    if summary["saved"]:
        yield f"Saved in {summary['saved']}"


def _cautions(summary: Facts) -> Iterator[tuple[str, str]]:
    if summary["book"]:
        yield "Openings", f"{summary['book']} from the book"
    if summary["openings_ignored"]:
        yield "Openings", "none were played: --openings does nothing between two cmd: bots"
    if summary["counted"] < summary["games"]:
        yield "Counted", _counted(summary)


def _counted(summary: Facts) -> str:
    return "{counted} of the {games} games, since the others repeat a pair".format_map(summary)


def _game(summary: Facts) -> str:
    options = (f"{name}={str(value).lower()}" for name, value in summary["options"].items())
    return " ".join([summary["game"], *options])


def _score(facts: Facts) -> str:
    low, high = facts["score_interval"]
    return f"{facts['score']:.1%}, 95% interval {low:.1%} to {high:.1%}"


def _elo(facts: Facts) -> str:
    def signed(elo: float | None, score: float) -> str:
        return f"{round(elo):+}" if elo is not None else "+inf" if score else "-inf"

    low, high = map(signed, facts["elo_interval"], facts["score_interval"])
    return f"{signed(facts['elo'], facts['score'])}, 95% interval {low} to {high}"


def _counts(counts: Mapping[str, int]) -> str:
    return ", ".join(f"{name} {count}" for name, count in counts.items())


def _time(side: Facts) -> str:
    mean, p99 = side["seconds"] / side["answers"], side["p99_seconds"]
    text = f"mean {1000 * mean:.1f} ms, 99% within {1000 * p99:.1f} ms"
    if side["nodes"] and side["seconds"]:
        text += f", {side['nodes'] / side['seconds']:,.0f} positions a second"
    return text


def _faults(summary: Facts) -> Iterator[tuple[str, str]]:
    faults = summary["faults"]
    for side in ("a", "b"):
        if summary[side]["faults"]:
            yield f"Faults {side.upper()}", _counts(summary[side]["faults"])
    for fault in faults[:_FAULTS_SHOWN]:
        yield "", "game {game}, {0}, {cause}: {detail}".format(fault["side"].upper(), **fault)
        if fault["replay"]:
            yield "", f"  {fault['replay']}"
    if len(faults) > _FAULTS_SHOWN:
        yield "", f"and {len(faults) - _FAULTS_SHOWN} more, listed in the JSON"
    if faults and (rest := summary["without_faults"]):
        yield "No fault", f"{rest['games']} games in pairs without one: {_score(rest)}"


def _sprt(test: Facts) -> str:
    verdict = {
        "H1": "H1 accepted, A is nearer {elo1:+g} Elo than {elo0:+g}",
        "H0": "H0 accepted, A is nearer {elo0:+g} Elo than {elo1:+g}",
        None: "no verdict between {elo0:+g} and {elo1:+g} Elo",
    }[test["verdict"]]
    return (verdict + " (LLR {llr:.2f}, bounds -{bound:.2f} and {bound:.2f})").format_map(test)

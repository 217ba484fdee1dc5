import json
from collections import Counter

import pytest
from typer.testing import CliRunner

from paperpitch.cli import app
from paperpitch.records import read_file


def tournament(line, *more):
    return CliRunner().invoke(app, ["tournament", *line.split(), *map(str, more)])


def test_every_side_meets_every_other_and_the_table_counts_the_saved_games(tmp_path):
    result = tournament("bounce random level3 greedy --games 9 --seed 1 --save", tmp_path)
    summary = json.loads((tmp_path / "summary.json").read_text())
    records = read_file(tmp_path / "games.pgn")
    met = Counter(frozenset((record.tags["Seat0"], record.tags["Seat1"])) for record in records)
    wins = Counter(record.tags[f"Seat{record.outcome.winner}"] for record in records)
    assert (list(met.values()), summary["games"]) == ([9, 9, 9], 27)
    assert [row["name"] for row in summary["table"]] == ["level3", "greedy", "random"]
    for row, line in zip(summary["table"], result.stdout.splitlines()[2:], strict=False):
        assert (row["wins"], row["losses"]) == (wins[row["name"]], 18 - wins[row["name"]])
        low, high = row["elo_interval"]
        assert low < row["elo"] < high
        assert f"{round(low):+} to {round(high):+}" in line
    assert sum(row["elo"] for row in summary["table"]) == pytest.approx(0, abs=0.2)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("bounce random", "2 to 32 sides, not 1"),
        ("bounce random greedy random", "'random' is named twice"),
        ("bounce random clever", "not 'clever'"),
    ],
)
def test_a_bad_field_is_refused_before_any_game(line, cause):
    result = tournament(line)
    assert (result.exit_code, result.stdout, cause in result.stderr) == (2, "", True)

"""The filter and the explorer, in the library and on the command line."""

import json
import re
from collections import Counter
from datetime import date

import pytest
from typer.testing import CliRunner

import paperpitch
from paperpitch import Record, records
from paperpitch.cli import app
from paperpitch.collection import Explorer, Filter, mirrored
from paperpitch.collection.tallies import digest_of
from tests import needs
from tests.collection.games import as_file, short

GAMES = [
    short("1 4 63 4", 0, Seat0Elo="1500", Seat1Elo="1300", Date="2026.01.05"),
    short("2 0 53 4", 1, "Bob", "ANN", Seat0Elo="1400", Seat1Elo="1600", Date="2026.02.05"),
    short("7 4 25 5", None, "Łucja", "Bob", Date="????.??.??"),
    short("0 0", ...),
]


def run(*words, status=0):
    result = CliRunner().invoke(app, list(map(str, words)))
    assert result.exit_code == status, result.output
    return result


def lines(*words):
    return [json.loads(line) for line in run(*words, "--json").stdout.splitlines()]


@pytest.fixture
def file(tmp_path):
    (tmp_path / "games.pgn").write_text(as_file(GAMES), encoding="utf-8")
    return tmp_path / "games.pgn"


@pytest.mark.parametrize(
    ("flags", "numbers"),
    [
        ("--player ann", [1, 2, 4]),
        ("--player ann --result win", [1, 2]),
        ("--player bob --result loss --seat 0", [2]),
        ("--player bob --opponent łucja", [3]),
        ("--opponent bob --result win", [1, 2]),
        ("--result win", [1]),
        ("--result draw", [3]),
        ("--result unfinished", [4]),
        ("--min-rating 1400", [2]),
        ("--max-rating 1500", [1]),
        ("--since 2026-02-05", [2]),
        ("--until 2026.01.31", [1]),
        ("--moves 1,4,63", [1, 2]),
        ("--moves 1,4,63 --or-mirror", [1, 2, 3]),
        ("--position bounce.1.8_10.0.1 --moves 0", [4]),
        ("--game cards", []),
    ],
)
def test_the_filter(file, flags, numbers):
    words = [word.replace(",", " ") for word in flags.split()]
    assert [game["number"] for game in lines("games", file, *words)] == numbers


def test_every_commands_json_says_whose_game_it_is(file):
    for command in (["games"], ["replay"], ["analyse", "--nodes", 50]):
        first = lines(*command, file)[0]
        told = [first[key] for key in ("file", "names", "ratings", "date")]
        assert told == [str(file), ["Ann", "Bob"], [1500, 1300], "2026-01-05"]


def test_games_are_converted_and_mirrored_and_no_file_is_written_over(file, tmp_path):
    theirs = tmp_path / "playok.pgn"
    run("games", file, "--format", "playok", "--mirror", "-o", theirs)
    assert '[White "Ann"]' in theirs.read_text(encoding="utf-8")
    back = records.read(run("games", theirs, "--mirror").stdout)
    assert [game.moves for game in back] == [game.moves for game in GAMES]
    assert "File exists" in run("games", file, "-o", file, status=2).output
    assert records.read_file(file) == GAMES


def test_a_mirror_image_keeps_its_variations_and_its_position():
    (record,) = records.read('[Position "bounce.1.8_10.11.1"]\n\n2 {good} (1 2) 3 *')
    image = mirrored(record)
    assert (image.position, image.notes[0].variations[0].moves[0].text) == (
        "bounce.1.8_10.77.1",
        "7",
    )
    assert mirrored(image) == record
    with pytest.raises(paperpitch.BadRecord, match="no mirror image"):
        mirrored(Record("cards"))


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["games", "--since", "yesterday"], "--since must be a day"),
        (["games", "--moves", "0 4"], "already drawn"),
        (["explore", "--moves", "1 4 6"], "middle of a turn"),
        (["explore", "--position", "bounce.1.8_10.0"], "2 fields"),
        (["analyse", "--player", "nobody"], "nobody in these games"),
        (["analyse", "--turn", "9"], "has a turn 9"),
        (["insights", "--player", "nobody"], "no finished game"),
    ],
)
def test_bad_input_is_refused_with_its_cause(file, words, cause):
    assert cause in run(*words, file, status=2).output


def test_the_explorer_merges_transpositions_and_mirror_images(file):
    (root,) = lines("explore", file)
    assert [(m["move"], m["games"], m["also"]) for m in root["moves"]] == [
        ("1", 2, ["7"]),
        ("0", 1, []),
        ("2", 1, []),
    ]
    assert [(m["score"], m["mean_rating"]) for m in root["moves"]] == [
        (0.75, 1500),
        (None, None),
        (0, 1400),
    ]
    for moves, mirrored_move in (("2 0 53", "3"), ("6 0 35", "5")):
        (found,) = lines("explore", file, "--moves", moves)
        assert [(m["move"], m["games"], m["score"]) for m in found["moves"]] == [
            ("4", 2, 0.5),
            (mirrored_move, 1, 0.5),
        ]
    (own,) = lines("explore", file, "--moves", "1. 1 4 2. 63", "--player", "ann")
    assert [(m["games"], m["score"], m["mean_rating"]) for m in own["moves"]] == [(1, 1, 1600)]
    assert own["moves"][0]["score_interval"] == [0.2065, 1]


def test_secret_choices_are_listed_for_each_seat():
    games = [
        Record("cards", {}, moves) for moves in (["0>rock", "1>paper"], ["1>paper", "0>paper"])
    ]
    found = Explorer(games).at(paperpitch.new("cards"))
    assert [(m.seat, m.move, m.games) for m in found] == [
        (0, "paper", 1),
        (0, "rock", 1),
        (1, "paper", 2),
    ]


def test_the_digests_that_servers_store_stay_as_they_are():
    keys = [paperpitch.new(game).opening_key for game in paperpitch.games()]
    assert [digest_of(key) % 10**6 for key in keys] == [45201, 651441, 171710, 20890]


def test_paperball_games_are_explored_together_whatever_their_seeds():
    moves = ["0>formation:2-2", "1>formation:3-1", "flick:3:20:50:0"]
    explorer = Explorer(Record("paperball", {"seed": seed}, moves) for seed in (1, 2))
    kick_off = Record("paperball", {"seed": 3}, moves[:2]).final
    assert [(each.move, each.games) for each in explorer.at(kick_off)] == [(moves[2], 2)]


def test_analyse_takes_a_player_a_turn_and_jobs_and_writes_what_it_found(tmp_path):
    (tmp_path / "a.pgn").write_text(as_file(GAMES[:2]))
    (tmp_path / "b.pgn").write_text('[White "Ann"]\n[Black "Bob"]\n1. 0 0 2. 0 0 3. 0 0\n')
    files, kept = sorted(tmp_path.iterdir()), tmp_path / "annotated.txt"
    alone = lines("analyse", *files, "--nodes", 500, "--player", "bob", "-o", kept)
    assert [{move["seat"] for move in game["moves"]} for game in alone] == [{1}, {0}, {1}]
    assert lines("analyse", *files, "--nodes", 500, "--player", "bob", "--jobs", 2) == alone
    note = records.read_file(kept)[-1].notes[5]
    assert note.comment.startswith("Blunder")
    assert len(note.variations) == 1
    turns = lines("analyse", *files, "--nodes", 500, "--turn", 5)
    assert [[move["turn"] for move in game["moves"]] for game in turns] == [[5]]


def test_commands_start_from_a_position(tmp_path):
    position = "bounce.1.8_10.00000.0"
    assert lines("solve", position)[0]["result"] == "win"
    (seen,) = lines("analyse", position, "--nodes", 500)[0]["evaluations"]
    assert (seen["percent"], seen["proven"]) == (100, True)
    run("render", position, "-o", tmp_path / "a.svg")
    assert (tmp_path / "a.svg").read_text() == paperpitch.from_text(position)._repr_svg_()
    assert "one stroke" in run("solve", "bounce.1.8_10.0_2_4.0", status=1).output


STEPS = [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)]


def drawn(turns, side=1):
    x, y, segments = 0, 0, set()
    for dx, dy in (STEPS[int(digit)] for digit in "".join(turns)):
        segments.add(frozenset({(x, y), (x + side * dx, y + dy)}))
        x, y = x + side * dx, y + dy
    return frozenset(segments)


def test_the_counts_over_real_games_equal_those_of_plain_text_and_geometry():
    files = sorted(needs.outside_games("").glob("*.pgn"))
    text = "".join(file.read_text(encoding="utf-8") for file in files)
    plain = [
        (dict(re.findall(r'\[(\w+) "(.*)"]', head)), re.findall(r"(?<![-/\d])\d+(?![-./\d])", body))
        for head, body in re.findall(r"((?:\[.*\n)+)\n((?:[^\[\n].*\n)+)", text)
    ]
    openings = ([], ["0"], ["0", "0"], ["1", "4", "63"], ["0", "0", "0", "0"])
    states = [Record("bounce", {}, turns).final for turns in openings]
    tests = {
        Filter(player="player53", result="win"): lambda tags, turns: (
            tags["White" if tags["Result"] == "0-1" else "Black"] == "player53"
            and tags["Result"] in ("0-1", "1-0")
        ),
        Filter(min_rating=1500, since=date(2014, 9, 24)): lambda tags, turns: (
            min(int(tags["WhiteElo"]), int(tags["BlackElo"])) >= 1500
            and tags["Date"] >= "2014.09.24"
        ),
        Filter(player="player53", reaches=states[2]): lambda tags, turns: (
            "player53" in (tags["White"], tags["Black"]) and turns[:2] == ["0", "0"]
        ),
    }
    explorer, passed = Explorer(), Counter()
    for record in (record for file in files for record in records.scan_file(file)):
        explorer.add(record)
        passed.update(test for test in tests if test(record))
    assert len(explorer) == len(plain) == 19_667
    for test, by_hand in tests.items():
        assert passed[test] == sum(by_hand(*game) for game in plain) > 0
    for turns, state in zip(openings, states, strict=True):
        here, depth, games, wins = (
            {drawn(turns), drawn(turns, -1)},
            len(turns),
            Counter(),
            Counter(),
        )
        for tags, played in plain:
            if len(played) > depth and drawn(played[:depth]) in here:
                after = frozenset(drawn(played[: depth + 1], side) for side in (1, -1))
                games[after] += 1
                wins[after] += {"0-1": 1 - depth % 2, "1-0": depth % 2}.get(tags["Result"], 0.5)
        found = [(each.games, round(each.score * each.games, 1)) for each in explorer.at(state)]
        assert sorted(found) == sorted((games[key], wins[key]) for key in games) != []

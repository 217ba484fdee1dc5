import json
import random
import sys
from pathlib import Path

import pytest
from typer.testing import CliRunner

import paperpitch
from paperpitch import Move, Record
from paperpitch.arena.json_lines import Command
from paperpitch.arena.match import Match, play_game
from paperpitch.arena.outside import Limits
from paperpitch.arena.sides import BuiltIn
from paperpitch.bots.contract import Budget
from paperpitch.cli import app
from tests.playthroughs import random_start

RANDOM = BuiltIn("random", "random", Budget())
EXAMPLE = Path(__file__).parents[2] / "examples" / "json_bot.py"
# It knows no rules, and repeats what it is told on its standard error.
PARROT = """
import json, sys
for line in sys.stdin:
    print(line, end="", file=sys.stderr, flush=True)
    turn = json.loads(line)
    if turn["type"] == "turn":
        other = "arrange" if turn["view"].get("phase") == "arrange" else "flick:1:10:60:0"
        print(json.dumps({"move": (turn["legal"] or [other])[-1], "note": 1}), flush=True)
"""


def outside(*arguments, patience=120):
    return Command("outside", (sys.executable, *map(str, arguments)), Limits(patience))


def game_of(game, side, number=1, opening_turns=0):
    options = dict(random_start(game, random.Random(0)).options)
    options |= {"ending": "timed"} if game == "paperball" else {}
    return play_game(Match(game, (side, RANDOM), 2, 0, options, opening_turns), number)


@pytest.mark.parametrize("game", paperpitch.games())
def test_every_question_says_all_that_a_seat_may_know(game):
    played = game_of(game, outside("-S", "-c", PARROT), number=2, opening_turns=1)
    assert played.fault is None
    *turns, end = map(json.loads, played.efforts[0].transcript.errors.splitlines())
    assert len(turns) >= len(played.efforts[0].answer_seconds) > 0
    for told in (*turns, end):
        state = Record(told["game"], told["options"], [Move(**m) for m in told["moves"]]).final
        assert (told["protocol"], told["seat"], state.sealed) == (1, 1, ())
        assert told["view"] == json.loads(json.dumps(state.view(1)))
    assert (end["type"], end["outcome"]) == ("end", played.record.outcome._asdict())


@pytest.mark.parametrize("game", paperpitch.games())
def test_the_example_finishes_every_game(game):
    played = game_of(game, outside(EXAMPLE))
    assert (played.fault, played.efforts[0].transcript.errors) == (None, b"")
    assert played.record.final.outcome


@pytest.mark.parametrize(
    ("program", "cause", "detail"),
    [
        ("1/0", "crash", "ZeroDivisionError"),
        ("print('rock')", "illegal", "it answered 'rock', not {\"move\""),
        ("print('[1]')", "illegal", 'not {"move"'),
        ("print('[' * 50000)", "illegal", 'not {"move"'),
        ("print('{\"move\": 3}')", "illegal", 'not {"move"'),
        ('print(\'{"move": "stay"}\')', "illegal", "choose rock, paper or scissors"),
        ("import time; time.sleep(99)", "hang", "no answer in 0.2 s; does it flush"),
    ],
)
def test_a_fault_loses_the_game_and_keeps_the_other_seats_secret(program, cause, detail):
    side = outside("-S", "-c", program, patience=0.2 if cause == "hang" else 120)
    played = game_of("cards", side, number=2)
    assert (played.winning_side, played.fault.cause, played.record.moves) == (1, cause, ())
    assert detail in played.fault.detail


def our_bot(text):
    return CliRunner().invoke(app, ["bot", "longline", "--level=greedy"], input=text)


def test_our_bot_answers_each_turn_and_passes_over_other_lines():
    turn = {"type": "turn", "game": "longline", "seat": 1, "moves": [{"seat": 0, "text": "000"}]}
    result = our_bot(f'{json.dumps(turn)}\r\n\n{{"type": "end"}}\n{json.dumps(turn)}')
    legal = paperpitch.new("longline").play("000").legal_moves()
    assert [json.loads(line)["move"] in legal for line in result.stdout.splitlines()] == [True] * 2


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("0", "line 1 is not a turn"),
        ("{oops", "line 1 is not a turn"),
        (b"\xff", "line 1 is not a turn"),
        ('{"type": "turn", "game": "longline"}', "'moves' is missing"),
        ('{"type": "turn", "game": "cards", "moves": [], "seat": 0}', "plays longline, not cards"),
        ('{"type": "turn", "game": "longline", "moves": [], "seat": 1}', "not seat 1's turn"),
    ],
)
def test_our_bot_says_what_is_wrong_with_its_input(text, cause):
    result = our_bot(text)
    assert (result.exit_code, cause in result.stderr) == (2, True)

import socket
import sys
from pathlib import Path

import pytest

import paperpitch
from paperpitch import IllegalMove
from paperpitch.arena.codingame import Command, answers
from paperpitch.arena.match import Match, play_game
from paperpitch.arena.outside import Limits
from paperpitch.arena.sides import BotPlayer, BuiltIn
from paperpitch.bots.contract import Budget

GREEDY = BuiltIn("greedy", "greedy", Budget())
PATIENT = Limits(patience=120)
STARTER = Path(__file__).parents[2] / "examples" / "starter_bot.py"


def outside(*arguments, clock=PATIENT):
    return Command("outside", (sys.executable, *map(str, arguments)), clock)


def game_of(a, b=GREEDY, number=1, opening_turns=0):
    return play_game(Match("bounce", (a, b), 2, 0, opening_turns=opening_turns), number)


@pytest.mark.parametrize("number", [1, 2])
def test_the_starter_bot_and_our_own_finish_a_game_from_either_seat(number):
    ours = outside("-m", "paperpitch", "bot", "bounce", "--protocol=codingame", "--level=random")
    played = game_of(outside(STARTER), ours, number)
    assert played.fault is None
    assert played.record.final.outcome
    assert [effort.transcript.errors for effort in played.efforts] == [b"", b""]


@pytest.mark.parametrize("number", [1, 2])
def test_a_bot_is_told_its_id_and_the_last_turn(number):
    played = game_of(outside("-c", "exit(' '.join([input(), input(), input()]))"), number=number)
    told = "0 1 -" if number == 1 else f"1 1 {played.record.moves[0].text}"
    assert played.efforts[0].transcript.errors.decode().strip() == told
    assert played.fault.detail == f"it exited with status 1, after saying {told!r}"


def test_an_opening_is_forced_on_the_built_in_side_alone():
    played = game_of(outside(STARTER), opening_turns=4)
    made = [sum(move.seat == seat for move in played.record.moves) for seat in (0, 1)]
    assert [len(effort.answer_seconds) for effort in played.efforts] == [made[0], made[1] - 2]


@pytest.mark.parametrize(
    ("program", "clock", "cause", "detail"),
    [
        ("1/0", PATIENT, "crash", "ZeroDivisionError"),
        ("print('north')", PATIENT, "illegal", "one or more digits"),
        ("print()", PATIENT, "illegal", "it answered ''"),
        ("print('00')", PATIENT, "illegal", "the turn has already ended"),
        ("import os; os.write(1, b'\\xff\\n')", PATIENT, "illegal", "one or more digits"),
        ("while True: print('0' * 999, end='')", PATIENT, "illegal", "already ended"),
        ("import time; time.sleep(99)", Limits(patience=0.2), "hang", "no answer in 0.2 s"),
        ("import time; time.sleep(99)", Limits(strict=True), "late", "no answer in 1 s"),
    ],
)
def test_a_fault_loses_the_game_and_is_named(program, clock, cause, detail):
    played = game_of(outside("-c", program, clock=clock))
    assert (played.winning_side, played.fault.cause) == (1, cause)
    assert detail in played.fault.detail
    assert played.record.tags["Fault"].startswith(cause)


def test_an_answer_that_stops_in_mid_bounce_is_illegal():
    played = game_of(outside("-c", r"print('2\r\n5')"), outside("-c", "print(0)"))
    assert played.winning_side == 1
    assert played.fault.detail == "it answered '5': the turn '5' is not finished"


def test_a_flood_on_standard_error_keeps_its_end():
    played = game_of(outside("-c", r"exit('chatter\n' * 500_000 + 'the end')"))
    assert len(played.efforts[0].transcript.errors) == 2**20
    assert played.fault.detail.endswith("'the end'")


@pytest.mark.skipif(sys.platform == "win32", reason="only the bot's own process is ended there")
def test_a_bots_children_end_with_its_game():
    with socket.create_server(("127.0.0.1", 0)) as server:
        program = (
            f"import os, socket, time; link = socket.create_connection({server.getsockname()})\n"
            "if os.fork(): print('no', flush=True)\n"
            "time.sleep(99)"
        )
        assert game_of(outside("-c", program)).fault.cause == "illegal"
        with server.accept()[0] as link:
            link.settimeout(30)
            assert link.recv(1) == b""


def our_answers(text):
    return list(
        answers(BotPlayer(paperpitch.bot("bounce", "greedy", seed=0)), text.splitlines(True))
    )


def test_our_bot_answers_each_turn_and_stops_with_its_input():
    assert our_answers("") == []
    assert len(our_answers("0\n1\n-\n")) == len(our_answers("1\r\n1\r\n2\r\n")) == 1


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("2\n", "0 or 1"),
        ("1\n2\n0\n", "not the length"),
        ("1\n2\n04\n", "already drawn"),
        ("1\n1\n0\n1\n-\n", "digits"),
        ("0\n1\n-\n2\n22\n", "already ended"),
    ],
)
def test_our_bot_says_what_is_wrong_with_its_input(text, cause):
    with pytest.raises(IllegalMove, match=cause):
        our_answers(text)

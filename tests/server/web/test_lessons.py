import itertools

import pytest

from paperpitch import registry
from paperpitch.analysis.lessons import lessons, passes
from paperpitch.game.paperball.rules.moves import parse
from paperpitch.rules.contract import Move
from tests.serving import Guest

MISSES = {
    "bounce": ["4", "0", "1", "2", "4"],
    "longline": ["444", "122", "122", "444", "p4"],
    "paperball": ["flick:1:180:30:0", "flick:1:90:40:0", "flick:1:0:50:0", "flick:1:70:60:0"],
    "cards": ["rock", "run:up:2", "stay", "run:up:1", "longpass:up:1"],
}


@pytest.mark.parametrize("game", registry.names())
def test_each_exercise_takes_its_answer_and_not_a_miss(game):
    exercises = lessons()[game].exercises
    for number, (exercise, miss) in enumerate(zip(exercises, MISSES[game], strict=True)):
        assert passes(game, number, Move(0, exercise.answer)), exercise.title
        assert not passes(game, number, Move(0, miss)), exercise.title


def test_other_answers_that_do_the_task_are_taken():
    assert passes("bounce", 4, Move(0, "3601677"))
    assert passes("longline", 3, Move(0, "530"))
    assert not passes("bounce", 1, Move(0, "2"))


def test_a_shaky_hand_can_make_every_flick():
    for number, exercise in enumerate(lessons()["paperball"].exercises):
        flick = parse(exercise.answer, 3)
        for degrees, power in itertools.product((-4, 0, 4), (-12, 0, 25)):
            angle = (flick.angle + degrees) % 360
            shaky = f"flick:{flick.piece}:{angle:g}:{flick.power + power}:{flick.touch:g}"
            assert passes("paperball", number, Move(0, shaky)), shaky


@pytest.mark.parametrize(
    ("address", "text", "status"),
    [
        ("/learn/bounce/0", "9", 422),
        ("/learn/bounce/5", "0", 404),
        ("/learn/bounce/-1", "0", 422),
        ("/learn/chess/0", "0", 404),
    ],
)
def test_a_bad_attempt_is_refused(server, address, text, status):
    assert Guest(server).post(address, json={"seat": 0, "text": text}).status_code == status

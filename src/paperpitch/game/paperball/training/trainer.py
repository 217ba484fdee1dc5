"""Paperball for `paperpitch train`."""

from paperpitch.game.paperball.training.options import start
from paperpitch.training.contract import Plan, Recipe, Teacher


def _teacher() -> Teacher:
    from paperpitch.game.paperball.training.fitting import PaperballTeacher

    return PaperballTeacher()


RECIPES = {
    "value": Recipe(
        game="paperball",
        teacher=_teacher,
        plan=Plan(generations=8, games=800, nodes=140, rate=0.003, gate_games=20),
        start=start,
        gate_nodes=100,
        games_a_round=40,
        games_a_job=20,
        window=200_000,
        batch=512,
        passes=30,
    )
}

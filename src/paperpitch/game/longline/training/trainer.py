"""Long Line for `paperpitch train`."""

from paperpitch.game.longline.training.options import start
from paperpitch.training.contract import Plan, Recipe, Teacher


def _teacher() -> Teacher:
    from paperpitch.game.longline.training.fitting import LongLineTeacher

    return LongLineTeacher()


RECIPES = {
    "value": Recipe(
        game="longline",
        teacher=_teacher,
        plan=Plan(generations=12, games=6000, nodes=1, rate=0.002, gate_games=40),
        start=start,
        gate_nodes=1000,
        games_a_round=200,
        games_a_job=50,
        window=500_000,
        batch=1024,
        passes=6,
    )
}

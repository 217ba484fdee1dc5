"""The rules and options of Paperball. Only playing a move and animating one import Numba."""

from paperpitch.game.paperball.rules import position
from paperpitch.game.paperball.rules.referee import MOST_FLICKS
from paperpitch.game.paperball.rules.state import PaperballState
from paperpitch.i18n.message import Message
from paperpitch.rules.contract import Game
from paperpitch.rules.options import Choice, Flag, Number, Preset

GAME = Game(
    name="paperball",
    title=Message("Paperball"),
    summary=Message("Flick folded squares or corks across the desk, and knock the ball in."),
    sides=(Message("Blue"), Message("Red")),
    options=(
        Number(
            name="team_size",
            label=Message("Team size"),
            default=5,
            low=3,
            high=5,
            hint=Message("The keeper included."),
        ),
        Choice(
            name="pieces",
            label=Message("Pieces"),
            default="paper",
            labels={"paper": Message("Folded paper"), "cork": Message("Waxed corks")},
            hint=Message("Paper grips and can swing. Corks run long and hit true."),
        ),
        Choice(
            name="ending",
            label=Message("Ending"),
            default="first-to-3",
            labels={
                "first-to-3": Message("First to 3"),
                "first-to-5": Message("First to 5"),
                "timed": Message("A set number of flicks"),
            },
        ),
        Number(
            name="flicks",
            label=Message("Flicks"),
            default=120,
            low=20,
            high=MOST_FLICKS,
            hint=Message("Both sides together."),
            only_if=("ending", "timed"),
        ),
        Flag(
            name="corners",
            label=Message("Corners and goal kicks"),
            default=True,
            hint=Message("Without them, the ball rebounds beside the goals."),
        ),
        Flag(
            name="throw_ins",
            label=Message("Throw-ins"),
            default=False,
            hint=Message("The ball can leave over the long sides."),
        ),
        Number(
            name="seed",
            label=Message("Seed"),
            default=0,
            low=0,
            high=2**32 - 1,
            hint=Message("Sets where the lump points whenever the ball is placed."),
            drawn=True,
        ),
    ),
    start=PaperballState.start,
    from_fields=position.from_fields,
    reasons={
        "goal": Message("a goal"),
        "flick-limit": Message("the last flick has been played"),
    },
    presets=(Preset("corks", Message("Corks"), {"pieces": "cork"}),),
    staked_options={"ending": "first-to-5"},
    rated_minimums={"flicks": 60},
    discrete=False,
    simulated=True,
)

"""The rules and options of Paper Soccer."""

from paperpitch.game.bounce.rules import position
from paperpitch.game.bounce.rules.state import BounceState
from paperpitch.i18n.message import Message
from paperpitch.rules import compass
from paperpitch.rules.contract import Game, Mirror
from paperpitch.rules.options import Number

GAME = Game(
    name="bounce",
    title=Message("Paper Soccer"),
    summary=Message("Draw the ball from dot to dot, and bounce off old lines to the goal."),
    sides=(Message("Blue"), Message("Red")),
    options=(
        Number(name="width", label=Message("Width"), default=8, low=4, high=40, even=True),
        Number(name="height", label=Message("Height"), default=10, low=4, high=40, even=True),
    ),
    start=BounceState.start,
    from_fields=position.from_fields,
    mirror=Mirror(position.mirrored, compass.mirrored),
    rated_minimums={"width": 8, "height": 10},
    one_view=True,
    reasons={
        "goal": Message("a goal"),
        "own-goal": Message("an own goal"),
        "blocked": Message("the ball was played into a dead end"),
    },
)

"""The rules and options of Card Soccer."""

from paperpitch.game.cards.rules import position
from paperpitch.game.cards.rules.state import CardsState
from paperpitch.i18n.message import Message
from paperpitch.rules.contract import Game
from paperpitch.rules.options import Number, Preset

GAME = Game(
    name="cards",
    title=Message("Card Soccer"),
    summary=Message("Lay your cards face down, flip them together, and outguess the other side."),
    sides=(Message("Black"), Message("White")),
    options=(
        Number(name="goals", label=Message("Goals to win"), default=1, low=1, high=10),
        Number(
            name="turn_limit",
            label=Message("Turn limit"),
            hint=Message("After this many turns the score decides."),
            default=200,
            low=20,
            high=1000,
        ),
    ),
    start=CardsState.start,
    from_fields=position.from_fields,
    reasons={"goal": Message("a goal"), "turn-limit": Message("the turns ran out")},
    rated_minimums={"turn_limit": 100},
    presets=(
        Preset("traditional", Message("One goal"), {}),
        Preset("match", Message("First to three"), {"goals": 3}),
    ),
)

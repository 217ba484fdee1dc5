"""Card Soccer's lesson."""

from paperpitch.analysis.lessons import LEARNER, Attempt, Exercise, Lesson, advances, scores
from paperpitch.i18n.message import Message

_OUR_BALL, _THEIR_BALL = "0>paper 1>rock", "0>rock 1>paper"


def _has_the_ball(attempt: Attempt) -> bool:
    return attempt.after["side"] == LEARNER and attempt.after["holder"] is not None


LESSON = Lesson(
    game="cards",
    options={},
    keys=Message("Keys: a digit picks a player, and an arrow runs. Press it again to go further."),
    exercises=(
        Exercise(
            title=Message("Win the toss"),
            task=Message("Both sides choose in secret. Just this once, a tip: White plays Rock."),
            setup="",
            answer="paper",
            reply="rock",
            does_it=_has_the_ball,
            praise=Message("The ball is yours. Every turn is such a guess at the other's cards."),
            advice=Message("White plays Rock, and paper wraps rock."),
        ),
        Exercise(
            title=Message("Run with the ball"),
            task=Message("Player 1 has the ball. Tap Run or Long Run, then Up, and lay them down."),
            setup=_OUR_BALL,
            answer="longrun:up:1",
            reply="run:up:2",
            does_it=lambda attempt: advances(attempt) and _has_the_ball(attempt),
            praise=Message("Both orders are flipped together. Run goes one space, Long Run two."),
            advice=Message("Keep the ball, and carry it towards the top with player 1."),
        ),
        Exercise(
            title=Message("Pass out of trouble"),
            task=Message("White is about to tackle. A Pass goes three spaces: find player 4."),
            setup=f"{_OUR_BALL} 0>run:up:4 1>stay 0>run:right:4 1>run:up:1",
            answer="pass:right:1",
            reply="run:right:1",
            rings=((5, 4),),
            does_it=lambda attempt: _has_the_ball(attempt) and attempt.after["holder"] == 4,
            praise=Message("A pass beats a tackle. With nobody there, the ball would lie loose."),
            advice=Message("Player 1 needs the cards Pass and Right."),
        ),
        Exercise(
            title=Message("Win a ball war"),
            task=Message("White has the ball, and will stand still. Run a player onto its space."),
            setup=f"{_THEIR_BALL} 0>run:up:1 1>stay",
            answer="run:right:1",
            reply="stay",
            rings=((3, 5),),
            does_it=_has_the_ball,
            praise=Message("The ball is yours, and its holder sits out a turn."),
            advice=Message("Tap player 1, then the cards Run and Right."),
        ),
        Exercise(
            title=Message("Shoot"),
            task=Message(
                "A Pass that reaches the net is a shot. The goalie is not in your column."
            ),
            setup=f"{_OUR_BALL} 0>longrun:up:1 1>stay",
            answer="pass:up:1",
            reply="run:left:0",
            does_it=scores,
            praise=Message("Goal! A goalie who guesses right and steps across saves it."),
            advice=Message("Use Pass and Up. A Long Pass always goes to the goalie."),
        ),
    ),
)

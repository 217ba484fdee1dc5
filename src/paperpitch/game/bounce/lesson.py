"""Paper Soccer's lesson."""

from paperpitch.analysis.lessons import Exercise, Lesson, advances, scores
from paperpitch.i18n.message import Message

LESSON = Lesson(
    game="bounce",
    options={"width": 6, "height": 6},
    keys=Message("Keys: the eight letters around S each take a step."),
    exercises=(
        Exercise(
            title=Message("Take a step"),
            task=Message("You attack the goal at the top. Tap a marked dot on the way there."),
            setup="",
            answer="0",
            does_it=advances,
            praise=Message("A step to a new dot ends your turn. Both sides move the same ball."),
            advice=Message("You defend the goal at the bottom, so step towards the top."),
        ),
        Exercise(
            title=Message("Bounce"),
            task=Message("A dot that a line already touches bounces. Step onto it, and go on."),
            setup="5 0",
            answer="21",
            does_it=lambda attempt: len(attempt.move) > 1,
            praise=Message("Two steps in one turn. No line may be drawn twice, though."),
            advice=Message("A diamond marks a bounce. Any other dot ends your turn."),
        ),
        Exercise(
            title=Message("Keep out of dead ends"),
            task=Message("A dot with no way out loses, and a cross marks it. Play anything safe."),
            setup="1 1",
            answer="6",
            does_it=lambda attempt: attempt.after["outcome"] is None or scores(attempt),
            praise=Message("Safe. You also win if the other side runs into a dead end."),
            advice=Message("Whoever gets the ball stuck loses, so stay out of the corner."),
        ),
        Exercise(
            title=Message("In off the post"),
            task=Message("The border bounces too, and so do the posts. Score in this turn."),
            setup="0 0",
            answer="71",
            does_it=scores,
            praise=Message("Goal! One goal wins the game."),
            advice=Message("Step onto a post first, and from there into the net."),
        ),
        Exercise(
            title=Message("A long run"),
            task=Message("Join bounces off lines and the border, and score in this turn."),
            setup="2 2 17 4",
            answer="1677",
            does_it=scores,
            praise=Message("Before you end a turn, look for such a run for the other side."),
            advice=Message("Keep to the diamonds until the net is one step away."),
        ),
    ),
)

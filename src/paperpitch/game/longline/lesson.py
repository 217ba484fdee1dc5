"""Long Line's lesson."""

from paperpitch.analysis.lessons import Exercise, Lesson, advances, scores
from paperpitch.i18n.message import Message

_RING = (5, 7)

LESSON = Lesson(
    game="longline",
    options={"width": 8, "height": 10, "gate": 4},
    keys=Message("Keys: the eight letters around S each draw a span, and Enter confirms."),
    exercises=(
        Exercise(
            title=Message("Draw a line"),
            task=Message(
                "Tap three dots, one by one, from the ball, towards the top. Then confirm."
            ),
            setup="",
            answer="010",
            does_it=advances,
            praise=Message("A line is three spans, straight or bent. The next starts at its end."),
            advice=Message("You attack the gate at the top, so end your line higher up."),
        ),
        Exercise(
            title=Message("Lines never touch"),
            task=Message("A line may not touch another, or the border. Go round to the ring."),
            setup="617 572",
            answer="123",
            rings=(_RING,),
            does_it=lambda attempt: tuple(attempt.after["ball"]) == _RING,
            praise=Message("Every line is a wall for both of you, so room runs out."),
            advice=Message("End on the ring: up and over the old line, then down."),
        ),
        Exercise(
            title=Message("Through the gate"),
            task=Message("Draw a line that goes out between the two posts at the top."),
            setup="766 116",
            answer="010",
            does_it=scores,
            praise=Message("Goal! But a careful opponent will not let you come this close."),
            advice=Message("Reach a dot between the posts, and go one span further."),
        ),
        Exercise(
            title=Message("Shut the other side in"),
            task=Message("End your line where Red has no room for three spans."),
            setup="117 022",
            answer="447",
            does_it=lambda attempt: attempt.after["penalty"] is not None,
            praise=Message("Red has no line to draw, and that gives you a penalty."),
            advice=Message("Curl your line back into the pocket, so that Red cannot get out."),
        ),
        Exercise(
            title=Message("Take the penalty"),
            task=Message("A kick flies six spans, straight over any lines. Pick one that scores."),
            setup="117 022 447",
            answer="p7",
            does_it=scores,
            praise=Message("Goal! Most games are won by setting such a trap."),
            advice=Message("Pick the kick that ends on a star."),
        ),
    ),
)

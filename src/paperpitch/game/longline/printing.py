"""Long Line on paper."""

from paperpitch.i18n.message import Message
from paperpitch.printing import pitches

CONTENTS = Message("A sheet of blank pitches. Bring two pens.")
OPTIONS = ("width", "height", "gate")
draw = pitches.draw

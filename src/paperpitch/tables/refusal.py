"""A command that a table turns down."""

from typing import Literal

from paperpitch.i18n.message import ExplainedError, Message

Code = Literal[
    "no-table",
    "not-seated",
    "name-a-seat",
    "table-full",
    "not-started",
    "not-your-turn",
    "wrong-number",
    "game-over",
    "not-over",
]


class Refused(ExplainedError):
    def __init__(self, code: Code, message: Message) -> None:
        super().__init__(message)
        self.code = code

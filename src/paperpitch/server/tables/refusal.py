"""A command that is turned down."""

from paperpitch.i18n.message import ExplainedError, Message


class Refused(ExplainedError):
    """`code` is for programs, and is part of the HTTP API. `web/problems.py` gives it a status."""

    def __init__(self, code: str, message: Message) -> None:
        super().__init__(message)
        self.code = code


class Forbidden(Refused):
    """A refusal because of who is asking, with a code that elsewhere means something else."""

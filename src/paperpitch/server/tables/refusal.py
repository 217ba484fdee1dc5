"""A command that is turned down."""

from paperpitch.i18n.message import ExplainedError, Message

_STATUSES = {"no-table": 404, "not-seated": 403, "name-a-seat": 422, "switched-off": 403}


class Refused(ExplainedError):
    """`code` is for programs, and part of the HTTP API, as is `status`."""

    def __init__(self, code: str, message: Message, status: int | None = None) -> None:
        super().__init__(message)
        self.code = code
        self.status = status or _STATUSES.get(code, 409)

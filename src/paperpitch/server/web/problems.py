"""Every failure, as a status, a code and a sentence."""

from collections.abc import Mapping
from typing import NamedTuple

from fastapi.exceptions import RequestValidationError
from pydantic import ValidationError
from starlette.exceptions import HTTPException

from paperpitch.i18n.catalogue import Language
from paperpitch.i18n.message import ExplainedError, Message
from paperpitch.rules.errors import IllegalMove, InvalidOptions
from paperpitch.server.services.runtime.rate_limiter import LimitMet
from paperpitch.server.store.access import Unavailable
from paperpitch.server.tables.refusal import Forbidden, Refused
from paperpitch.server.web.validation import fault_message, status_message

EXPECTED = (ExplainedError, Unavailable, RequestValidationError, HTTPException)

_CODES = {404: "not-found", 413: "too-large"}
_CONFLICT = 409
"""The status of every refusal whose code is not listed below."""
_STATUSES = {
    **dict.fromkeys(("bad-token", "other-player", "signed-out"), 401),
    **dict.fromkeys(("banned", "foreign-origin", "needs-account", "not-organiser"), 403),
    **dict.fromkeys(("not-seated", "switched-off", "wrong-password"), 403),
    **dict.fromkeys(
        ("no-entrant", "no-event", "no-player", "no-table", "no-transfer", "not-found"), 404
    ),
    "too-large": 413,
    **dict.fromkeys(("bad-line", "bad-name", "bad-password", "name-a-seat", "too-long"), 422),
    "queue-full": 429,
    "unavailable": 503,
}


class Problem(NamedTuple):
    status: int
    code: str
    message: Message
    headers: Mapping[str, str] | None = None

    def body(self, language: Language) -> dict[str, str]:
        detail = self.message.translated(language.translations.gettext)
        return {"error": self.code, "detail": detail}


def problem_of(error: Exception, from_form: bool = False) -> Problem:
    match error:
        case LimitMet():
            retry = {"Retry-After": str(error.seconds)} if error.seconds else None
            return Problem(429, error.code, error.message, retry)
        case Forbidden():
            return Problem(403, error.code, error.message)
        case Refused():
            return Problem(_STATUSES.get(error.code, _CONFLICT), error.code, error.message)
        case IllegalMove():
            return Problem(422, "illegal-move", error.message)
        case InvalidOptions():
            return Problem(422, "invalid-options", error.message)
        case ExplainedError():
            return Problem(422, "malformed", error.message)
        case Unavailable():
            return Problem(503, "unavailable", error.message)
        case RequestValidationError() | ValidationError():
            return Problem(422, "malformed", fault_message(error, from_form))
        case HTTPException(status_code=status):
            code = _CODES.get(status, "malformed")
            return Problem(status, code, status_message(status), error.headers)
    raise error

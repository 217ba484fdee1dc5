"""Every failure, as a status, a code and a sentence."""

from typing import NamedTuple

from fastapi.exceptions import RequestValidationError
from pydantic import ValidationError
from starlette.exceptions import HTTPException

from paperpitch.i18n.catalogue import Language
from paperpitch.i18n.message import ExplainedError, Message
from paperpitch.rules.errors import IllegalMove, InvalidOptions
from paperpitch.server.store.access import Unavailable
from paperpitch.server.tables.refusal import Refused
from paperpitch.server.web.validation import fault_message, status_message

EXPECTED = (ExplainedError, Unavailable, RequestValidationError, HTTPException)

_CODES = {404: "not-found", 413: "too-large"}


class Problem(NamedTuple):
    status: int
    code: str
    message: Message

    def body(self, language: Language) -> dict[str, str]:
        detail = self.message.translated(language.translations.gettext)
        return {"error": self.code, "detail": detail}


def problem_of(error: Exception, from_form: bool = False) -> Problem:
    match error:
        case Refused():
            return Problem(error.status, error.code, error.message)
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
            return Problem(status, _CODES.get(status, "malformed"), status_message(status))
    raise error

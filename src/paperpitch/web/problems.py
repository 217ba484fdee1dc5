"""Every failure, as a status, a code and a sentence."""

from typing import NamedTuple

from fastapi.exceptions import RequestValidationError
from pydantic import ValidationError
from starlette.exceptions import HTTPException

from paperpitch.i18n.catalogue import Language
from paperpitch.i18n.message import ExplainedError, Message, quoted
from paperpitch.rules.errors import IllegalMove, InvalidOptions
from paperpitch.store.access import Unavailable
from paperpitch.tables.refusal import Refused

EXPECTED = (ExplainedError, Unavailable, RequestValidationError, HTTPException)


class Problem(NamedTuple):
    status: int
    code: str
    message: Message

    def body(self, language: Language) -> dict[str, str]:
        detail = self.message.translated(language.translations.gettext)
        return {"error": self.code, "detail": detail}


def problem_of(error: Exception) -> Problem:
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
            return Problem(422, "malformed", _first_fault(error))
        case HTTPException(status_code=404):
            return Problem(404, "not-found", Message("there is nothing at this address"))
        case HTTPException():
            cause = Message("the request was refused: {cause}", cause=error.detail)
            return Problem(error.status_code, "malformed", cause)
    raise error


def _first_fault(error: RequestValidationError | ValidationError) -> Message:
    fault = error.errors()[0]
    names = [part for part in fault["loc"] if isinstance(part, str) and part != "body"]
    if not names:
        return Message("send a JSON object, as application/json ({cause})", cause=fault["msg"])
    return Message("the field {name}: {cause}", name=quoted(names[-1]), cause=fault["msg"][:200])

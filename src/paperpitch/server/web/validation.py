"""The causes that pydantic and Starlette give in English, as messages that can be translated."""

import re
from collections.abc import Mapping
from typing import Any

from fastapi.exceptions import RequestValidationError
from pydantic import ValidationError

from paperpitch.i18n.message import ExplainedError, Message, quoted

_BY_EXPECTED_TYPE = {
    "int": Message("it must be a whole number"),
    "float": Message("it must be a number"),
    "finite": Message("it must be a number"),
    "string": Message("it must be text"),
    "bool": Message("it must be true or false"),
    "list": Message("it must be a list"),
    "tuple": Message("it must be a list"),
    "dict": Message("it must be an object"),
    "model": Message("it must be an object"),
    "dataclass": Message("it must be an object"),
}
_LABELS = {
    "clock": Message("Clock"),
    "count": Message("How many"),
    "name": Message("Your name"),
    "password": Message("Password"),
    "rounds": Message("Rounds"),
    "set": Message("Set number"),
    "stake": Message("Stake"),
    "text": Message("Your message"),
    "title": Message("Title"),
}
"""What the arcade's forms call the fields that a person can fill in wrongly."""
_NO_FIELD = re.compile(r"body|int|float|str|bool|constrained-\w+|.*\[.*\]")
"""Besides fields, a fault's place names which of a union's types was tried, and a dict's key."""


def fault_message(
    error: RequestValidationError | ValidationError, from_form: bool = False
) -> Message:
    """The first thing that is wrong with a request or a command.

    A program is told the field's name, and a person the label that their form gives it.
    """
    fault = error.errors()[0]
    if isinstance(own := fault.get("ctx", {}).get("error"), ExplainedError):
        return own.message
    names = [part for part in fault["loc"] if isinstance(part, str)]
    if fault["type"] != "extra_forbidden":
        names = [name for name in names if not _NO_FIELD.fullmatch(name)]
    if not names:
        return Message("send a JSON object, as application/json ({cause})", cause=_cause(fault))
    if from_form and names[-1] in _LABELS:
        return Message("“{label}”: {cause}", label=_LABELS[names[-1]], cause=_cause(fault))
    return Message("the field {name}: {cause}", name=quoted(names[-1]), cause=_cause(fault))


def status_message(status: int) -> Message:
    """Why a request was turned down before any route saw it."""
    return {
        400: Message("the request cannot be read"),
        404: Message("there is nothing at this address"),
        405: Message("this address does not take that method"),
        413: Message("the request is too large"),
    }.get(status, Message("the request was refused with status {status}", status=status))


def _cause(fault: Mapping[str, Any]) -> Message:
    limits = fault.get("ctx", {})
    match fault["type"]:
        case "missing":
            return Message("it is missing")
        case "extra_forbidden":
            return Message("there is no such field")
        case "json_invalid":
            return Message("it is not valid JSON")
        case "greater_than_equal":
            return Message("it must be at least {limit}", limit=limits["ge"])
        case "greater_than":
            return Message("it must be more than {limit}", limit=limits["gt"])
        case "less_than_equal":
            return Message("it must be at most {limit}", limit=limits["le"])
        case "less_than":
            return Message("it must be less than {limit}", limit=limits["lt"])
        case "too_short" | "string_too_short":
            return Message("its length must be at least {limit}", limit=limits["min_length"])
        case "too_long" | "string_too_long":
            return Message("its length must be at most {limit}", limit=limits["max_length"])
        case "literal_error" | "enum":
            values = limits["expected"].replace(" or ", ", ")
            return Message("it must be one of {values}", values=values)
        case "string_pattern_mismatch":
            return Message("it must match {pattern}", pattern=limits["pattern"])
        case "string_unicode":
            return Message("it is not valid Unicode")
    expected = fault["type"].partition("_")[0]
    return _BY_EXPECTED_TYPE.get(expected, Message("that value is not allowed"))

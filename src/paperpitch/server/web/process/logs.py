"""The server's log, for a person at a terminal or for a program."""

import json
import logging
import traceback
import warnings
from datetime import UTC, datetime


class JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            **getattr(record, "fields", {}),
            "message": record.getMessage().strip(),
        }
        if record.exc_info and record.exc_info[1]:
            line["error"] = _outline(record.exc_info[1])
        return json.dumps(line)


def _outline(error: BaseException) -> str:
    """A traceback without the exceptions' own words, which can quote what a player sent."""
    if isinstance(error, BaseExceptionGroup):
        earlier = list(error.exceptions)
    else:
        earlier = [cause for cause in [error.__cause__] if cause]
    calls = "".join(traceback.format_tb(error.__traceback__))
    own = f"Traceback (most recent call last):\n{calls}{type(error).__name__}"
    return "\n\n".join([*map(_outline, earlier), own])


def set_up(log_format: str) -> None:
    handler = logging.StreamHandler()
    if log_format == "json":
        handler.setFormatter(JsonLines())
    else:
        logging.getLogger("paperpitch.requests").setLevel(logging.WARNING)
    logging.basicConfig(handlers=[handler], format="%(message)s")
    logging.captureWarnings(True)
    # Requests silences this one as it is imported, but another thread can undo its filter.
    warnings.filterwarnings("ignore", "SOCKS support in urllib3")
    logging.getLogger("paperpitch").setLevel(logging.INFO)
    logging.getLogger("uvicorn.error").addFilter(is_our_fault)


def is_our_fault(record: logging.LogRecord) -> bool:
    """Any visitor could fill the log with uvicorn's complaints about what they send."""
    return not str(record.msg).startswith(("Invalid UTF-8 sequence", "Invalid HTTP request"))

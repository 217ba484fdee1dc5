"""What a program can find wrong with a translation."""

import re
from collections import Counter
from typing import NamedTuple

from babel.messages.catalog import Catalog, Message

_FIELD = re.compile(r"\{[^{}]*\}|%\(\w+\)[-.\d]*[sdf]")
_MARKUP = re.compile(r"<[^<>]*>|[<>]")


class Fault(NamedTuple):
    message: str
    cause: str

    def __str__(self) -> str:
        return f"{self.cause}: {self.message}"


def faults(template: Catalog, translated: Catalog) -> list[Fault]:
    """Each message of `template` that is missing from `translated`, or malformed there."""
    return [
        Fault(_forms(source.id)[0], cause)
        for source in template
        if source.id and (cause := _fault(source, translated))
    ]


def _fault(source: Message, translated: Catalog) -> str | None:
    message = translated.get(_forms(source.id)[0])
    if message is None or message.fuzzy or not all(forms := _forms(message.string)):
        return "missing"
    if len(forms) != (translated.num_plurals if source.pluralizable else 1):
        return "wrong number of plural forms"
    if not _kinds_of_file(source) <= _kinds_of_file(message):
        return "used in a new place, so the file needs updating"
    return next(filter(None, (_fault_of_form(source, form) for form in forms)), None)


def _fault_of_form(source: Message, form: str) -> str | None:
    english = _forms(source.id)[-1]
    needed, used = set(_FIELD.findall(english)), set(_FIELD.findall(form))
    # A comment for translators may offer other fields, to use in place of the English ones.
    offered = set(_FIELD.findall(" ".join(source.auto_comments)))
    if unknown := used - needed - offered:
        return f"unknown field {min(unknown)}"
    if len(used) < len(needed):
        return f"lacks the field {min(needed - used)}"
    words = _FIELD.sub("", form)
    if "{" in words or "}" in words:
        return "stray brace"
    if Counter(_MARKUP.findall(form)) != Counter(_MARKUP.findall(english)):
        return "different markup"
    if "html" in _kinds_of_file(source):
        # A template trusts its translations as HTML, and fills them in with the % operator.
        if "%" in words.replace("%%", ""):
            return "a percent sign must be doubled"
        if '"' in _MARKUP.sub("", words) and '"' not in _MARKUP.sub("", english):
            return "a straight quote would end an attribute"
    return None


def _forms(text: str | tuple[str, ...] | list[str] | None) -> tuple[str, ...]:
    return (text or "",) if isinstance(text, str | None) else tuple(text)


def _kinds_of_file(message: Message) -> set[str]:
    return {file.rpartition(".")[2] for file, _ in message.locations}

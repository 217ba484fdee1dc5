"""A sentence that is put into the reader's language only when it is shown."""

from collections.abc import Callable


class Message:
    """An English template, which is also its gettext id, with values for its `{fields}`.

    Pass the template as a literal, so that Babel can extract it. A value may be another message.
    """

    __slots__ = ("id", "values")

    def __init__(self, template: str, /, **values: "str | float | Message") -> None:
        self.id = template
        self.values = values

    def translated(self, gettext: Callable[[str], str]) -> str:
        values = {
            name: value.translated(gettext) if isinstance(value, Message) else value
            for name, value in self.values.items()
        }
        return gettext(self.id).format_map(values)

    def __str__(self) -> str:
        return self.translated(str)

    def __repr__(self) -> str:
        return f"Message({str(self)!r})"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Message) and (self.id, self.values) == (other.id, other.values)

    def __hash__(self) -> int:
        return hash(self.id)


class ExplainedError(ValueError):
    """Bad input, with a cause that can be translated."""

    def __init__(self, message: Message) -> None:
        super().__init__(message)
        self.message = message


def quoted(given: object) -> str:
    """Someone's input, cut short enough to repeat in an error."""
    text = repr(given)
    return text if len(text) <= 40 else text[:39] + "…"

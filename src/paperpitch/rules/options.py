"""Options, declared once. Validation, forms, flags, records and the docs' tables follow."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from numbers import Integral
from typing import TypeVar, cast

from paperpitch.i18n.message import Message, quoted
from paperpitch.rules.errors import InvalidOptions

Value = int | str | bool
T = TypeVar("T")


def plain(value: T) -> T:
    """One of NumPy's integers as an `int`, and anything else as it is."""
    is_foreign = isinstance(value, Integral) and not isinstance(value, int)
    return cast(T, int(cast(Integral, value))) if is_foreign else value


class Options(Mapping[str, Value]):
    """Every option of one game, checked. Unlike a dict it is immutable and hashable."""

    __slots__ = ("_values",)

    def __init__(self, values: Mapping[str, Value]) -> None:
        self._values = dict(values)

    def __getitem__(self, name: str) -> Value:
        return self._values[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def as_dict(self) -> dict[str, Value]:
        return self._values.copy()

    def __eq__(self, other: object) -> bool:
        """A game looks its pitch up by its options at every move, and `Mapping`'s way is slow."""
        if isinstance(other, Options):
            return self._values == other._values
        return super().__eq__(other)

    def __hash__(self) -> int:
        return hash(frozenset(self._values.items()))

    def __repr__(self) -> str:
        return repr(self._values)


@dataclass(frozen=True, kw_only=True)
class Option(ABC):
    name: str
    label: Message
    default: Value | Callable[[Mapping[str, Value]], Value]
    """A function is given the options declared before this one."""
    hint: Message | None = None
    only_if: tuple[str, Value] | None = None
    """The option has no effect unless that other option has that value."""

    @abstractmethod
    def allows(self, value: object) -> bool: ...

    @abstractmethod
    def allowed(self) -> Message:
        """The values, worded to follow "must be"."""

    def checked(self, value: object) -> Value:
        value = plain(value)
        if isinstance(value, Value) and self.allows(value):
            return value
        raise InvalidOptions(
            # Translators: {label} is the option as the form calls it, and may replace {option}.
            Message(
                "{option} must be {allowed}, not {value}",
                option=self.name,
                label=self.label,
                allowed=self.allowed(),
                value=quoted(value),
            )
        )


@dataclass(frozen=True, kw_only=True)
class Number(Option):
    low: int
    high: int
    even: bool = False
    drawn: bool = False
    """A table draws the value at random, and never takes it from a client."""

    def allows(self, value: object) -> bool:
        return type(value) is int and self.low <= value <= self.high and not self.even & value

    def allowed(self) -> Message:
        if self.even:
            return Message("an even number from {low} to {high}", low=self.low, high=self.high)
        return Message("a whole number from {low} to {high}", low=self.low, high=self.high)


@dataclass(frozen=True, kw_only=True)
class Choice(Option):
    labels: Mapping[Value, Message]

    def allows(self, value: object) -> bool:
        return any(type(value) is type(choice) and value == choice for choice in self.labels)

    def allowed(self) -> Message:
        return Message("one of {values}", values=", ".join(map(str, self.labels)))


@dataclass(frozen=True, kw_only=True)
class Flag(Option):
    def allows(self, value: object) -> bool:
        return isinstance(value, bool)

    def allowed(self) -> Message:
        return Message("true or false")


@dataclass(frozen=True)
class Preset:
    """A named variant: the options in which it differs from the defaults."""

    name: str
    label: Message
    options: Mapping[str, Value]


def complete(declared: tuple[Option, ...], given: Mapping[str, object]) -> Options:
    """Check the given values one by one, and fill in the defaults."""
    names = [option.name for option in declared]
    for name in given:
        if name not in names:
            raise InvalidOptions(
                Message(
                    "there is no option {name}; the options are {names}",
                    name=quoted(name),
                    names=", ".join(names),
                )
            )
    values: dict[str, Value] = {}
    for option in declared:
        default = option.default(values) if callable(option.default) else option.default
        values[option.name] = option.checked(given.get(option.name, default))
    return Options(values)


def value_from_text(text: str) -> Value:
    """An option's value as records, forms and the command line spell it."""
    word = text.strip().lower()
    if re.fullmatch(r"-?[0-9]{1,18}", word):
        return int(word)
    return {"true": True, "false": False}.get(word, word)


def value_to_text(value: Value) -> str:
    return str(value).lower()

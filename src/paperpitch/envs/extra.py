"""The libraries that only the adapters need."""

from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def from_the_extra() -> Iterator[None]:
    """Around their imports. A module's name, such as `pyspiel`, does not say what to install."""
    try:
        yield
    except ModuleNotFoundError as error:
        error.add_note("This adapter needs paperpitch installed with its extra [envs].")
        raise

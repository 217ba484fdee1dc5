"""What `paperpitch train` needs of a game: the `TRAINER` of its `training` module.

Importing that module must not import PyTorch.
"""

from collections.abc import Callable, Mapping, Sized
from concurrent.futures import Executor
from pathlib import Path
from typing import Any, NamedTuple

Report = Callable[[str, int, int], None]
"""It is told the stage, how much of that is done, and how much there is to do."""


class Training(NamedTuple):
    """A run that has been opened."""

    curve: Sized
    """It gains a point with each generation."""
    advance: Callable[[Executor | None, Report], object]
    """It trains one more generation."""
    curve_lines: Callable[[], list[str]]
    """The learning curve as text: a heading, and then a line for each generation."""


class Trainer(NamedTuple):
    defaults: Mapping[str, Any]
    """The flags of `paperpitch train` that the game takes, each with its default."""
    open: Callable[[Path, int, int, Mapping[str, Any]], Training]
    """It takes the folder, the seed, the number of generations, and the value of each flag."""

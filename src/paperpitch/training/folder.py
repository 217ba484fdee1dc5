"""The folder in which a run is kept. Each file is replaced whole, so a kill damages none."""

import csv
import io
import pickle
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Any

import torch

from paperpitch.bots.nets import Weights, write_weights
from paperpitch.i18n.message import ExplainedError, Message


class Folder:
    def __init__(self, path: Path) -> None:
        path.mkdir(parents=True, exist_ok=True)
        self._path = path

    @contextmanager
    def resuming(self) -> Iterator[dict[str, Any] | None]:
        """What was saved, if anything. Whatever then fails to fit is blamed on the file."""
        file = self._path / "run.pt"
        try:
            yield torch.load(file, weights_only=True) if file.exists() else None
        except (pickle.UnpicklingError, EOFError, KeyError, RuntimeError) as error:
            cause = Message("{file} is damaged, or is not a run of this net", file=str(file))
            raise ExplainedError(cause) from error

    def save(
        self, run: dict[str, Any], nets: Mapping[str, Weights], curve: Iterable[Sequence[object]]
    ) -> None:
        table = io.StringIO()
        csv.writer(table).writerows(curve)
        self._replace("curve.csv", lambda file: file.write(table.getvalue().encode()))
        for name, weights in nets.items():
            self._replace(f"{name}.npz", partial(write_weights, weights))
        # Written from memory, since PyTorch reports a full disk as a RuntimeError.
        state = io.BytesIO()
        torch.save(run, state)
        self._replace("run.pt", lambda file: file.write(state.getvalue()))

    def _replace(self, name: str, write: Callable[[io.BufferedWriter], object]) -> None:
        draft = self._path / f"{name}.part"
        with draft.open("wb") as file:
            write(file)
        draft.replace(self._path / name)

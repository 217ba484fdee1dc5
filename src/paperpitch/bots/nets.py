"""Files of trained weights. They are NumPy archives, which are never unpickled."""

import zipfile
import zlib
from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any, TypeAlias

from paperpitch.i18n.message import Message
from paperpitch.rules.errors import InvalidOptions

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

Weights: TypeAlias = Mapping[str, "NDArray[Any]"]
NetFile: TypeAlias = str | PathLike[str]

MOST_BYTES = 64 << 20
"""Unpacked."""


def read_weights(file: NetFile) -> Weights:
    import numpy as np

    path = Path(file).expanduser()
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > MOST_BYTES:
                raise InvalidOptions(Message("{file} is too large to be a net", file=str(file)))
            return {
                name.removesuffix(".npy"): np.lib.format.read_array(archive.open(name))
                for name in archive.namelist()
            }
    except InvalidOptions:
        raise
    except OSError as error:
        cause = Message("cannot read {file}: {cause}", file=str(file), cause=str(error.strerror))
        raise InvalidOptions(cause) from error
    except (
        zipfile.BadZipFile,
        zlib.error,
        ValueError,
        EOFError,
        MemoryError,
        RuntimeError,
    ) as error:
        cause = Message(
            "{file} is not a net: it must be an .npz of plain arrays, such as a run's best.npz",
            file=str(file),
        )
        raise InvalidOptions(cause) from error


def write_weights(weights: Weights, file: Path | IO[bytes]) -> None:
    import numpy as np

    arrays: dict[str, Any] = dict(weights)
    np.savez_compressed(file, **arrays)


def check_fit(weights: Weights, shapes: Mapping[str, tuple[int, ...]]) -> None:
    import numpy as np

    for name, shape in shapes.items():
        if name not in weights:
            raise InvalidOptions(
                Message("the net is not for this game: it has no array {name}", name=name)
            )
        array = weights[name]
        if array.shape != shape:
            raise InvalidOptions(
                Message(
                    "the net does not fit: {name} has the shape {found}, not {wanted}",
                    name=name,
                    found=str(array.shape),
                    wanted=str(shape),
                )
            )
        if array.dtype.kind not in "fiu" or not np.isfinite(array).all():
            raise InvalidOptions(
                Message("the net is damaged: {name} is not all finite numbers", name=name)
            )


def shapes_of(layout: "np.dtype[np.void]") -> dict[str, tuple[int, ...]]:
    return {name: layout[name].shape for name in layout.names or ()}


def as_record(weights: Weights, layout: "np.dtype[np.void]") -> Any:
    """The weights as compiled code takes them, once they are seen to fit."""
    from paperpitch.jit.machine import new_record

    check_fit(weights, shapes_of(layout))
    record = new_record(layout)
    for name in layout.names or ():
        record[name] = weights[name]
    return record

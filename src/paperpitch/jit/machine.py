"""What kernels need of the machine: fixed blocks of memory, and bit counts."""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from numba import types
from numba.extending import intrinsic

from paperpitch.jit import compiled

Record: TypeAlias = Any
"""One NumPy record. Kernels get it as a bare pointer, with every field at a constant offset."""

wide: Callable[[Any], int] = np.int64  # type: ignore[assignment]
"""Numba compiles a function anew for each type of integer that it is given. This keeps to one."""

_CACHE_LINE = 64

# These kernels allocate nothing, and so need not count references to their arrays.
kernel = compiled(_nrt=False)
inner = compiled(no_cpython_wrapper=True, no_cfunc_wrapper=True, _nrt=False)
"""For kernels that only compiled code calls. Leaving out Python's wrappers halves the time to
compile, but a call from Python crashes."""
merged = compiled(inline="always", no_cpython_wrapper=True, no_cfunc_wrapper=True, _nrt=False)
"""For a kernel with one caller, and much code below it. Each kernel that is compiled apart
optimises all of that code again."""


def new_record(layout: np.dtype[np.void]) -> Record:
    """A zeroed record that starts on a cache line."""
    block = np.zeros(layout.itemsize + _CACHE_LINE, np.uint8)
    start = -block.ctypes.data % _CACHE_LINE
    return block[start : start + layout.itemsize].view(layout)[0]


@intrinsic  # type: ignore[untyped-decorator]
def lowest_bit(typing_context: Any, bits: Any) -> Any:
    """The index of the lowest set bit."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.cttz(arguments[0], context.get_constant(types.boolean, False))

    return types.int64(types.uint64), emit


@intrinsic  # type: ignore[untyped-decorator]
def count_bits(typing_context: Any, bits: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.ctpop(arguments[0])

    return types.int64(types.uint64), emit


@inner
def scramble(number: int) -> int:
    """SplitMix64's finaliser: 64 well-mixed bits for each number."""
    bits = np.uint64(number) * np.uint64(0x9E3779B97F4A7C15)
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return wide(bits ^ (bits >> np.uint64(31)))


@inner
def list_bits(listed: Record, count: int, bits: np.uint64, first: int, stride: int) -> int:
    """Append `first` plus the index of each set bit, and return the new count.

    It writes a constant `stride` at a time, past the end too, which spares a mispredicted branch.
    """
    total, place = count + count_bits(bits), np.uint64(count)
    while True:
        for offset in range(stride):
            listed[place + np.uint64(offset)] = first + lowest_bit(bits)
            bits &= bits - np.uint64(1)
        place += np.uint64(stride)
        if not bits:
            return int(total)

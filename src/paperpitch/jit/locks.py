"""Spin locks for compiled code that runs without the GIL. A lock is an array of one int32."""

from typing import Any

import numpy as np
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

LOCK = (np.int32, (1,))
"""As a field of a record. Zero is free."""


def _pointer(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return context.make_array(signature.args[0])(context, builder, arguments[0]).data


@intrinsic  # type: ignore[untyped-decorator]
def acquire(_: Any, lock: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        pointer = _pointer(context, builder, signature, arguments)
        trying, held = (builder.append_basic_block(name) for name in ("trying", "held"))
        builder.branch(trying)
        builder.position_at_end(trying)
        before = builder.atomic_rmw("xchg", pointer, cgutils.int32_t(1), "acquire")
        builder.cbranch(cgutils.is_null(builder, before), held, trying)
        builder.position_at_end(held)
        return context.get_dummy_value()

    return types.void(lock), emit


@intrinsic  # type: ignore[untyped-decorator]
def release(_: Any, lock: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        pointer = _pointer(context, builder, signature, arguments)
        builder.store_atomic(cgutils.int32_t(0), pointer, "release", 4)
        return context.get_dummy_value()

    return types.void(lock), emit

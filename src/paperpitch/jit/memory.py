"""Plain memory, for compiled code."""

from typing import Any

from numba import types
from numba.core import cgutils
from numba.extending import intrinsic


@intrinsic  # type: ignore[untyped-decorator]
def copy_bytes(typing_context: Any, target: Any, source: Any, count: Any) -> Any:
    """C's `memcpy` between the starts of two contiguous arrays, with no check of their sizes.

    Numba's own slice assignment goes element by element.
    """

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        to, start = (
            context.make_array(kind)(context, builder, array).data
            for kind, array in zip(signature.args[:2], arguments[:2], strict=True)
        )
        cgutils.raw_memcpy(builder, to, start, arguments[2], 1)
        return context.get_dummy_value()

    return types.none(target, source, types.intp), emit


@intrinsic  # type: ignore[untyped-decorator]
def record_at(typing_context: Any, array: Any, like: Any) -> Any:
    """A record of the same type as `like`, laid over the start of a contiguous array.

    The array may be shorter than the record, if nothing touches the rest.
    """

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        start = context.make_array(array)(context, builder, arguments[0]).data
        return builder.bitcast(start, context.get_value_type(like))

    return like(array, like), emit

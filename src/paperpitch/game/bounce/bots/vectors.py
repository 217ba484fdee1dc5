"""The net's two inner loops, written as LLVM vectors.

Numba's own loops store their sums to memory after every row. These keep them in registers, and
LLVM maps the vectors to whatever the processor has. Every array must be C-contiguous.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

HIDDEN = 128
SECOND = 32
_CHAINS = 2
"""Independent running sums, so that one multiply-add need not wait for the last."""


def _pointers(context: Any, builder: Any, signature: Any, arguments: Any) -> list[Any]:
    return [
        context.make_array(kind)(context, builder, value).data
        for kind, value in zip(signature.args, arguments, strict=True)
        if isinstance(kind, types.Array)
    ]


def _vector_at(builder: Any, pointer: Any, vector: Any, index: Any) -> Any:
    return builder.gep(builder.bitcast(pointer, vector.as_pointer()), [index])


@intrinsic  # type: ignore[untyped-decorator]
def add_rows(_: Any, total: Any, start: Any, table: Any, rows: Any, count: Any) -> Any:
    """`total[:] = start + table[rows[:count]].sum(axis=0)`, for rows of `HIDDEN` numbers."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        total_at, start_at, table_at, rows_at = _pointers(context, builder, signature, arguments)
        vector = ir.VectorType(context.get_value_type(table.dtype), HIDDEN)
        add = builder.fadd if table.dtype == types.float32 else builder.add
        zero = cgutils.intp_t(0)
        first = builder.load(_vector_at(builder, start_at, vector, zero), align=2)
        running = cgutils.alloca_once_value(builder, first)
        with cgutils.for_range(builder, arguments[-1]) as loop:
            row = builder.zext(builder.load(builder.gep(rows_at, [loop.index])), cgutils.intp_t)
            weights = builder.load(_vector_at(builder, table_at, vector, row), align=2)
            builder.store(add(builder.load(running), weights), running)
        builder.store(builder.load(running), _vector_at(builder, total_at, vector, zero), align=2)
        return context.get_dummy_value()

    return types.void(total, start, table, rows, types.intp), emit


@intrinsic  # type: ignore[untyped-decorator]
def multiply(_: Any, product: Any, inputs: Any, matrix: Any) -> Any:
    """`product[:] = inputs @ matrix`, in float32, for a matrix of `HIDDEN` by `SECOND`."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        product_at, inputs_at, matrix_at = _pointers(context, builder, signature, arguments)
        vector = ir.VectorType(ir.FloatType(), SECOND)
        nothing, lanes = vector(None), ir.VectorType(cgutils.int32_t, SECOND)(None)
        sums = [cgutils.alloca_once_value(builder, nothing) for _ in range(_CHAINS)]
        with cgutils.for_range(builder, cgutils.intp_t(HIDDEN // _CHAINS)) as loop:
            for chain, running in enumerate(sums):
                row = builder.add(loop.index, cgutils.intp_t(chain * HIDDEN // _CHAINS))
                number = builder.load(builder.gep(inputs_at, [row]))
                first_lane = builder.insert_element(nothing, number, cgutils.int32_t(0))
                spread = builder.shuffle_vector(first_lane, nothing, lanes)
                weights = builder.load(_vector_at(builder, matrix_at, vector, row), align=4)
                term = builder.fmul(spread, weights, flags=["contract"])
                builder.store(
                    builder.fadd(builder.load(running), term, flags=["contract"]), running
                )
        total = builder.load(sums[0])
        for running in sums[1:]:
            total = builder.fadd(total, builder.load(running))
        builder.store(total, _vector_at(builder, product_at, vector, cgutils.intp_t(0)), align=4)
        return context.get_dummy_value()

    return types.void(product, inputs, matrix), emit

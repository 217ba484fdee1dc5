"""The inner loops of small nets, written as LLVM vectors.

Numba's own loops store their sums to memory after every row. These keep them in registers, and
LLVM maps the vectors to whatever the processor has. Every array must be C-contiguous. `total` must
be a field of a record, since its fixed length is the width of a row.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

LANES = 64
"""The `where_` functions test so many elements, and give a bit for each."""


def _pointers(context: Any, builder: Any, signature: Any, arguments: Any) -> list[Any]:
    return [
        context.make_array(kind)(context, builder, value).data
        for kind, value in zip(signature.args, arguments, strict=True)
        if isinstance(kind, types.Array)
    ]


def _vector_at(builder: Any, pointer: Any, vector: Any, index: Any = None) -> Any:
    first = builder.bitcast(pointer, vector.as_pointer())
    return first if index is None else builder.gep(first, [index])


def _spread(builder: Any, number: Any, vector: Any) -> Any:
    first_lane = builder.insert_element(vector(None), number, cgutils.int32_t(0))
    lanes = ir.VectorType(cgutils.int32_t, vector.count)(None)
    return builder.shuffle_vector(first_lane, vector(None), lanes)


def _fold_rows(combine: Callable[[Any, Any, Any, list[Any], Any], Any]) -> Any:
    """Code that starts from `start`, combines it with each listed row, and stores the result."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        total, start, table, rows, *others = _pointers(context, builder, signature, arguments)
        kind = signature.args[0]
        vector = ir.VectorType(context.get_value_type(kind.dtype), kind.shape[0])
        first = builder.load(_vector_at(builder, start, vector), align=2)
        running = cgutils.alloca_once_value(builder, first)
        with cgutils.for_range(builder, arguments[-1]) as loop:
            index = builder.zext(builder.load(builder.gep(rows, [loop.index])), cgutils.intp_t)
            row = builder.load(_vector_at(builder, table, vector, index), align=2)
            builder.store(combine(builder, builder.load(running), row, others, index), running)
        builder.store(builder.load(running), _vector_at(builder, total, vector), align=2)
        return context.get_dummy_value()

    return emit


@intrinsic  # type: ignore[untyped-decorator]
def add_rows(_: Any, total: Any, start: Any, table: Any, rows: Any, count: Any) -> Any:
    """`total[:] = start + table[rows[:count]].sum(axis=0)`."""

    def add(builder: Any, running: Any, row: Any, *_: Any) -> Any:
        return (builder.fadd if table.dtype == types.float32 else builder.add)(running, row)

    return types.void(total, start, table, rows, types.intp), _fold_rows(add)


@intrinsic  # type: ignore[untyped-decorator]
def subtract_rows(_: Any, total: Any, start: Any, table: Any, rows: Any, count: Any) -> Any:
    """`total[:] = start - table[rows[:count]].sum(axis=0)`, for integers."""
    emit = _fold_rows(lambda builder, running, row, *_: builder.sub(running, row))
    return types.void(total, start, table, rows, types.intp), emit


@intrinsic  # type: ignore[untyped-decorator]
def add_scaled_rows(
    _: Any, total: Any, start: Any, table: Any, rows: Any, scales: Any, count: Any
) -> Any:
    """`total[:] = start + scales[rows[:count]] @ table[rows[:count]]`, in float32."""

    def add(builder: Any, running: Any, row: Any, others: list[Any], index: Any) -> Any:
        scale = builder.load(builder.gep(others[0], [index]))
        if scales.dtype != types.float32:
            scale = builder.sitofp(scale, ir.FloatType())
        term = builder.fmul(_spread(builder, scale, row.type), row, flags=["contract"])
        return builder.fadd(running, term, flags=["contract"])

    return types.void(total, start, table, rows, scales, types.intp), _fold_rows(add)


@intrinsic  # type: ignore[untyped-decorator]
def add_to_rows(_: Any, addend: Any, table: Any, rows: Any, count: Any) -> Any:
    """`table[row] += addend` for each of `rows[:count]`, in float32."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        addend_at, table_at, rows_at = _pointers(context, builder, signature, arguments)
        vector = ir.VectorType(ir.FloatType(), addend.shape[0])
        numbers = builder.load(_vector_at(builder, addend_at, vector), align=4)
        with cgutils.for_range(builder, arguments[-1]) as loop:
            index = builder.zext(builder.load(builder.gep(rows_at, [loop.index])), cgutils.intp_t)
            row = _vector_at(builder, table_at, vector, index)
            builder.store(builder.fadd(builder.load(row, align=4), numbers), row, align=4)
        return context.get_dummy_value()

    return types.void(addend, table, rows, types.intp), emit


@intrinsic  # type: ignore[untyped-decorator]
def rectified_dot(_: Any, levels: Any, weights: Any) -> Any:
    """`maximum(levels, 0) @ weights` in float32, for a field whose length is a power of two.

    The order of the additions is fixed. With `fastmath`, LLVM chooses it anew for each copy of a
    function, so a process that compiles a net would disagree with one that loads it.
    """
    (length,) = levels.shape
    if length.bit_count() != 1:
        return None

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        levels_at, weights_at = _pointers(context, builder, signature, arguments)
        given = ir.VectorType(context.get_value_type(levels.dtype), length)
        floats = ir.VectorType(ir.FloatType(), length)
        lanes = builder.load(_vector_at(builder, levels_at, given), align=2)
        compare = builder.fcmp_ordered if given == floats else builder.icmp_signed
        lanes = builder.select(compare(">", lanes, given(None)), lanes, given(None))
        if given != floats:
            lanes = builder.sitofp(lanes, floats)
        terms = builder.fmul(lanes, builder.load(_vector_at(builder, weights_at, floats), align=4))
        while half := terms.type.count // 2:
            indices = ir.VectorType(cgutils.int32_t, half)
            low, high = (indices(list(range(first, first + half))) for first in (0, half))
            terms = builder.fadd(*(builder.shuffle_vector(terms, terms, at) for at in (low, high)))
        return builder.extract_element(terms, cgutils.int32_t(0))

    return types.float32(levels, weights), emit


def _test_lanes(test: Callable[[Any, Any, Any], Any]) -> Any:
    """Code that tests the lanes of one block of an array against a number."""

    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        (array,), kind = _pointers(context, builder, signature, arguments), signature.args[0].dtype
        vector = ir.VectorType(context.get_value_type(kind), LANES)
        lanes = builder.load(_vector_at(builder, array, vector, arguments[1]), align=1)
        number = _spread(builder, context.cast(builder, arguments[2], types.intp, kind), vector)
        return builder.bitcast(test(builder, lanes, number), ir.IntType(LANES))

    return emit


@intrinsic  # type: ignore[untyped-decorator]
def where_above(_: Any, array: Any, block: Any, floor: Any) -> Any:
    """Which elements of `array[64 * block :][:64]` are above `floor`."""

    def test(builder: Any, lanes: Any, number: Any) -> Any:
        if array.dtype == types.float32:
            return builder.fcmp_ordered(">", lanes, number)
        compare = builder.icmp_signed if array.dtype.signed else builder.icmp_unsigned
        return compare(">", lanes, number)

    return types.uint64(array, types.intp, types.intp), _test_lanes(test)


@intrinsic  # type: ignore[untyped-decorator]
def where_any_of(_: Any, array: Any, block: Any, bits: Any) -> Any:
    """Which elements of the block have any of `bits` set."""

    def test(builder: Any, lanes: Any, number: Any) -> Any:
        return builder.icmp_unsigned("!=", builder.and_(lanes, number), lanes.type(None))

    return types.uint64(array, types.intp, types.intp), _test_lanes(test)


@intrinsic  # type: ignore[untyped-decorator]
def where_more_bits(_: Any, array: Any, block: Any, count: Any) -> Any:
    """Which bytes of the block have more than `count` bits set."""

    def test(builder: Any, lanes: Any, number: Any) -> Any:
        kind = ir.FunctionType(lanes.type, [lanes.type])
        ctpop = cgutils.get_or_insert_function(builder.module, kind, f"llvm.ctpop.v{LANES}i8")
        return builder.icmp_unsigned(">", builder.call(ctpop, [lanes]), number)

    return types.uint64(array, types.intp, types.intp), _test_lanes(test)

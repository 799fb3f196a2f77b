"""Distances to 16 points at once, as LLVM vectors that compile for any processor.

Points lie in blocks of shape (columns, 16). A result is a row of 16 keys: the bits of a float32
sum with the lane number in the lowest four, so that the least key also says where it is.
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from knn_desktop.core.search.layout import LANES, TILE

_I32, _I64 = ir.IntType(32), ir.IntType(64)
_WORDS, _FLOATS = ir.VectorType(_I32, LANES), ir.VectorType(ir.FloatType(), LANES)
_BYTES = ir.VectorType(ir.IntType(8), 4 * LANES)
_HALVES, _DOUBLE = (ir.VectorType(ir.IntType(bits), 2 * LANES) for bits in (16, 32))
_SPENT = _WORDS(-1)


class _Writer:
    """Emits vector code for one intrinsic."""

    def __init__(self, context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        self.builder = builder
        self.arguments = [
            context.make_array(kind)(context, builder, value)
            if isinstance(kind, types.Array)
            else value
            for kind, value in zip(signature.args, arguments, strict=True)
        ]

    def call(self, name: str, result: Any, *values: Any) -> Any:
        kind = ir.FunctionType(result, [value.type for value in values])
        function = cgutils.get_or_insert_function(self.builder.module, kind, f"llvm.{name}")
        return self.builder.call(function, values)

    def row(self, array: Any, index: Any, vector: Any) -> Any:
        return self.builder.gep(self.builder.bitcast(array.data, vector.as_pointer()), [index])

    def load(self, array: Any, index: Any, vector: Any) -> Any:
        return self.builder.load(self.row(array, index, vector), align=4, typ=vector)

    def spread(self, value: Any) -> Any:
        vector = ir.VectorType(value.type, LANES)(None)
        single = self.builder.insert_element(vector, value, _I32(0))
        return self.builder.shuffle_vector(single, vector, _WORDS(0))

    def cell(self, array: Any, index: Any) -> Any:
        return self.builder.load(self.builder.gep(array.data, [index]))

    def at(self, row: Any, width: Any, column: Any) -> Any:
        return self.builder.add(self.builder.mul(row, width), column)

    def larger(self, first: Any, second: Any) -> Any:
        return self.builder.select(self.builder.fcmp_ordered(">", first, second), first, second)

    def add_gaps(self, gaps: Any, totals: Any, numeric: Any, width: Any, squared: Any) -> None:
        """Add `gaps(column)` to `totals` over all columns. Categories are at most 1 apart."""
        builder = self.builder
        with builder.if_else(squared) as branches:
            for branch, square in zip(branches, (True, False), strict=True):
                with branch, cgutils.for_range(builder, numeric) as loop:
                    for total, gap in zip(totals, gaps(loop.index), strict=True):
                        so_far = builder.load(total)
                        if square:
                            added = self.call("fmuladd.v16f32", _FLOATS, gap, gap, so_far)
                        else:
                            added = builder.fadd(so_far, self.call("fabs.v16f32", _FLOATS, gap))
                        builder.store(added, total)
        with cgutils.for_range(builder, width, start=numeric) as loop:
            for total, gap in zip(totals, gaps(loop.index), strict=True):
                differs = builder.uitofp(builder.fcmp_ordered("!=", gap, _FLOATS(0.0)), _FLOATS)
                builder.store(builder.fadd(builder.load(total), differs), total)

    def count_bits(self, gaps: Any, totals: Any, width: Any) -> None:
        """Set `totals` to the number of bits in `gaps(column)`, over at most 32 columns."""
        builder = self.builder
        # Most processors can count only byte by byte, and a byte holds the sum of 31 columns.
        with cgutils.for_range(builder, width, start=_I64(1)) as loop:
            for total, gap in zip(totals, gaps(loop.index), strict=True):
                counts = self.call("ctpop.v64i8", _BYTES, builder.bitcast(gap, _BYTES))
                added = builder.add(builder.load(total), builder.bitcast(counts, _WORDS))
                builder.store(added, total)
        for total, gap in zip(totals, gaps(_I64(0)), strict=True):
            sums = builder.load(total)
            for shift, mask in (8, _WORDS(0x00FF00FF)), (16, _WORDS(0xFFFF)):
                upper = builder.and_(builder.lshr(sums, _WORDS(shift)), mask)
                sums = builder.add(builder.and_(sums, mask), upper)
            builder.store(builder.add(sums, self.call("ctpop.v16i32", _WORDS, gap)), total)

    def add_paired_squares(self, gaps: Any, totals: Any, width: Any) -> None:
        """Add the squares of `gaps(column)`, which holds two columns in each lane."""
        builder = self.builder
        with cgutils.for_range(builder, width) as loop:
            for total, gap in zip(totals, gaps(loop.index), strict=True):
                wide = builder.sext(gap, _DOUBLE)
                squares = builder.mul(wide, wide)
                # Processors have one instruction for this pattern, and LLVM finds it.
                even, odd = (
                    builder.shuffle_vector(squares, squares, _WORDS(list(range(n, 2 * LANES, 2))))
                    for n in (0, 1)
                )
                builder.store(builder.add(builder.load(total), builder.add(even, odd)), total)

    def subtract_pairs(self, first: Any, second: Any) -> Any:
        return self.builder.sub(*(self.builder.bitcast(each, _HALVES) for each in (first, second)))

    def store_keys(self, sums: Any, keys: Any, slot: Any) -> Any:
        """Store the sums as keys, and return them rounded down as the keys hold them."""
        rounded = self.builder.and_(self.builder.bitcast(sums, _WORDS), _WORDS(-LANES))
        numbered = self.builder.or_(rounded, _WORDS(list(range(LANES))))
        self.builder.store(numbered, self.row(keys, slot, _WORDS), align=4)
        return rounded


def _block_keys(count: int) -> Any:
    def typed(  # type: ignore[no-untyped-def]
        _context, blocks, block, probes, probe, numeric, squared, keys, slot, bounds
    ):
        """Keys from one block to `count` probes. Bit i of the result: probe i has a lane in bound.

        Probes lie in tiles of shape (columns, `count`), so that one pointer serves a tile.
        Blocks of uint32 are bitmaps, and their sums count the bits that differ. Blocks of int32
        hold two 16-bit columns in each word.
        """
        bits, pairs = blocks.dtype == types.uint32, blocks.dtype == types.int32
        vector = _WORDS if bits or pairs else _FLOATS

        def emit(*call: Any) -> Any:
            out = _Writer(*call)
            builder = out.builder
            blocks, block, probes, probe, numeric, squared, keys, slot, bounds = out.arguments
            width = builder.extract_value(blocks.shape, 1)
            totals = [cgutils.alloca_once_value(builder, vector(None)) for _ in range(count)]

            def gaps(column: Any) -> list[Any]:
                points = out.load(blocks, out.at(block, width, column), vector)
                first = out.at(probe, width, builder.mul(column, _I64(count)))
                places = (builder.add(first, _I64(offset)) for offset in range(count))
                cells = [out.spread(out.cell(probes, place)) for place in places]
                apart = builder.xor if bits else out.subtract_pairs if pairs else builder.fsub
                return [apart(points, cell) for cell in cells]

            if bits:
                out.count_bits(gaps, totals, width)
            elif pairs:
                out.add_paired_squares(gaps, totals, width)
            else:
                out.add_gaps(gaps, totals, numeric, width, squared)

            hits = _I64(0)
            for offset, total in enumerate(totals):
                sums = builder.load(total)
                if vector is _WORDS:
                    sums = builder.sitofp(sums, _FLOATS)
                place = builder.add(slot, _I64(offset))
                rounded = builder.bitcast(out.store_keys(sums, keys, place), _FLOATS)
                within = builder.fcmp_ordered("<=", rounded, out.spread(out.cell(bounds, place)))
                hit = builder.zext(out.call("vector.reduce.or.v16i1", ir.IntType(1), within), _I64)
                hits = builder.or_(hits, builder.shl(hit, _I64(offset)))
            return hits

        whole = types.int64
        return whole(blocks, whole, probes, whole, whole, squared, keys, whole, bounds), emit

    return intrinsic(typed)


block_keys = _block_keys(1)
tile_keys = _block_keys(TILE)


@intrinsic
def box_keys(_context, lows, highs, node, probes, probe, numeric, squared, keys, slot):  # type: ignore[no-untyped-def]
    """Keys from one probe to the nearest corner of each of a node's 16 boxes."""

    def emit(*call: Any) -> None:
        out = _Writer(*call)
        builder = out.builder
        lows, highs, node, probes, probe, numeric, squared, keys, slot = out.arguments
        width = builder.extract_value(lows.shape, 1)
        total = cgutils.alloca_once_value(builder, _FLOATS(None))

        def gaps(column: Any) -> list[Any]:
            cell = out.spread(out.cell(probes, out.at(probe, width, column)))
            below = builder.fsub(out.load(lows, out.at(node, width, column), _FLOATS), cell)
            above = builder.fsub(cell, out.load(highs, out.at(node, width, column), _FLOATS))
            return [out.larger(out.larger(below, above), _FLOATS(0.0))]

        out.add_gaps(gaps, [total], numeric, width, squared)
        out.store_keys(builder.load(total), keys, slot)

    whole = types.int64
    return types.none(lows, highs, whole, probes, whole, whole, squared, keys, whole), emit


@intrinsic
def pop_least(_context, keys, slot):  # type: ignore[no-untyped-def]
    """Take the least key out of a row, as (sum, lane). The sum is NaN once the row is spent."""
    result = types.Tuple((types.float32, types.int64))

    def emit(context: Any, builder: Any, *call: Any) -> Any:
        out = _Writer(context, builder, *call)
        keys, slot = out.arguments
        row = out.load(keys, slot, _WORDS)
        least = out.call("vector.reduce.umin.v16i32", _I32, row)
        taken = builder.icmp_unsigned("==", row, out.spread(least))
        builder.store(builder.select(taken, _SPENT, row), out.row(keys, slot, _WORDS), align=4)
        total = builder.bitcast(builder.and_(least, _I32(-LANES)), ir.FloatType())
        lane = builder.zext(builder.and_(least, _I32(LANES - 1)), _I64)
        return context.make_tuple(builder, result, [total, lane])

    return result(keys, types.int64), emit


@intrinsic
def lowest_bit(_context, word):  # type: ignore[no-untyped-def]
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.cttz(arguments[0], cgutils.true_bit)

    return types.int64(types.int64), emit


@intrinsic
def shift_up(_context, array, row, start, stop):  # type: ignore[no-untyped-def]
    """`array[row, start + 1 : stop + 1] = array[row, start:stop]`, with no temporary copy."""

    def emit(*call: Any) -> None:
        out = _Writer(*call)
        builder = out.builder
        array, row, start, stop = out.arguments
        source = builder.gep(
            array.data, [out.at(row, builder.extract_value(array.shape, 1), start)]
        )
        target = builder.gep(source, [_I64(1)])
        cgutils.raw_memmove(builder, target, source, builder.sub(stop, start), array.itemsize)

    whole = types.int64
    return types.none(array, whole, whole, whole), emit

"""All the LLVM code: operations on 16 points at once, which compile for any processor.

numba vectorises one sum at a time. Here a vector, once loaded, serves several sums that all stay
in registers. Every array is C-contiguous, and no index is checked.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from knn_desktop.core.search.layout import BLOCK, TILE

# Above every key and score.
SPENT = 2**31 - 1
# A bitmap's cells are counted this many at a time.
CELLS_AT_ONCE = 16

_I32, _I64 = ir.IntType(32), ir.IntType(64)
_WORDS, _FLOATS = ir.VectorType(_I32, BLOCK), ir.VectorType(ir.FloatType(), BLOCK)
_HALVES, _WIDENED = (ir.VectorType(ir.IntType(bits), 2 * BLOCK) for bits in (16, 32))


class _Code(ir.IRBuilder):  # type: ignore[misc]
    """llvmlite's builder, with the few steps that every operation shares."""

    def llvm(self, name: str, result: Any, *values: Any) -> Any:
        kind = ir.FunctionType(result, [value.type for value in values])
        return self.call(cgutils.get_or_insert_function(self.module, kind, f"llvm.{name}"), values)

    def cell(self, array: Any, *indexes: Any) -> Any:
        """A pointer to `array[indexes]`, or to the first cell of that part."""
        offset = _I64(0)
        for axis in range(array.shape.type.count):
            index = indexes[axis] if axis < len(indexes) else 0
            offset = self.mul(offset, self.extract_value(array.shape, axis))
            offset = self.add(offset, _I64(index) if isinstance(index, int) else index)
        return self.gep(array.data, [offset])

    def vector(self, first: Any, number: Any = None, kind: Any = _WORDS) -> Any:
        """The vector that starts at a cell, or the one that lies `number` vectors further."""
        pointer = self.gep(self.bitcast(first, kind.as_pointer()), [number or _I64(0)])
        return self.load(pointer, align=4, typ=kind)

    def put(self, vector: Any, first: Any, number: Any = None) -> None:
        pointer = self.gep(self.bitcast(first, vector.type.as_pointer()), [number or _I64(0)])
        self.store(vector, pointer, align=4)

    def spread(self, value: Any) -> Any:
        single = self.insert_element(ir.VectorType(value.type, BLOCK)(None), value, _I32(0))
        return self.shuffle_vector(single, single, _WORDS(0))

    def variable(self, value: Any) -> Any:
        return cgutils.alloca_once_value(self, value)

    def increase(self, variable: Any, amount: Any) -> None:
        self.store(self.add(self.load(variable), amount), variable)

    def pick(self, comparison: str, first: Any, second: Any) -> Any:
        compare = self.fcmp_ordered if first.type == _FLOATS else self.icmp_signed
        return self.select(compare(comparison, first, second), first, second)

    def blend(self, mask: Any, where_set: Any, elsewhere: Any) -> Any:
        return self.or_(self.and_(mask, where_set), self.and_(self.not_(mask), elsewhere))

    def transposed(self, words: list[Any]) -> list[Any]:
        """Each square of bits across 16 or 32 vectors, by swapping ever smaller corners."""
        for size in 16, 8, 4, 2, 1:
            mask = _WORDS(0xFFFFFFFF // ((1 << size) + 1))
            for upper in (n for n in range(len(words) - size) if not n & size):
                one, two = words[upper], words[upper + size]
                words[upper] = self.blend(mask, one, self.shl(two, _WORDS(size)))
                words[upper + size] = self.blend(mask, self.lshr(one, _WORDS(size)), two)
        return words

    def multiply_pairs(self, first: Any, second: Any) -> Any:
        """Each word holds two 16-bit numbers. LLVM finds the one instruction for this pattern."""
        products = self.mul(*(self.sext(self.halves(each), _WIDENED) for each in (first, second)))
        even, odd = (
            self.shuffle_vector(products, products, _WORDS(list(range(n, 2 * BLOCK, 2))))
            for n in (0, 1)
        )
        return self.add(even, odd)

    def halves(self, words: Any) -> Any:
        return self.bitcast(words, _HALVES)


def _operation(result: Any) -> Callable[[Callable[..., Any]], Any]:
    """Make `write(code, *arguments)` a function that kernels call with those arguments."""

    def decorate(write: Callable[..., Any]) -> Any:
        def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            code = _Code()
            code.position_at_end(builder.block)
            values = [
                context.make_array(kind)(context, code, value)
                if isinstance(kind, types.Array)
                else value
                for kind, value in zip(signature.args, arguments, strict=True)
            ]
            value = write(code, *values)
            builder.position_at_end(code.block)
            return value

        @wraps(write)
        def typed(_context: Any, *arguments: Any) -> Any:
            return result(*arguments), generate

        return intrinsic(typed)

    return decorate


@_operation(types.int64)
def at_most(code: _Code, array: Any, row: Any, start: Any, bound: Any) -> Any:
    """Bit i says whether `array[row, start + i] <= bound`, for 64 cells."""
    first, mask = code.cell(array, row, start), _I64(0)
    limit = code.spread(code.trunc(bound, _I32))
    for number in range(64 // BLOCK):
        within = code.icmp_signed("<=", code.vector(first, _I64(number)), limit)
        bits = code.zext(code.bitcast(within, ir.IntType(BLOCK)), _I64)
        mask = code.or_(mask, code.shl(bits, _I64(number * BLOCK)))
    return mask


@_operation(types.int64)
def lowest_bit(code: _Code, word: Any) -> Any:
    return code.cttz(word, cgutils.true_bit)


@_operation(types.int64)
def count_bits(code: _Code, word: Any) -> Any:
    return code.ctpop(word)


@_operation(types.none)
def score_tile(
    code: _Code,
    blocks: Any,
    first: Any,
    count: Any,
    biases: Any,
    tiles: Any,
    tile: Any,
    terms: Any,
    scores: Any,
) -> None:
    """The `scores` of `count` blocks from the `first`, for a tile of queries: see `scan.Terms`."""
    products, minima, factor, penalty = (code.load(code.cell(terms, n)) for n in range(4))
    products, minima = (code.sext(count, _I64) for count in (products, minima))
    factor, penalty = code.spread(factor), code.spread(penalty)
    queries, totals = code.cell(tiles, tile), [code.variable(_WORDS(0)) for _ in range(TILE)]

    def lesser(point: Any, query: Any) -> Any:
        return code.multiply_pairs(code.pick("<", code.halves(point), code.halves(query)), factor)

    def mismatch(point: Any, query: Any) -> Any:
        return code.select(code.icmp_signed("!=", point, query), penalty, _WORDS(0))

    spans = (
        (code.multiply_pairs, _I64(0), products),
        (lesser, _I64(0), minima),
        (mismatch, code.add(products, minima), code.extract_value(blocks.shape, 1)),
    )
    with cgutils.for_range(code, count) as each:
        block = code.add(first, each.index)
        points, bias = code.cell(blocks, block), code.vector(code.cell(biases), block)
        for total in totals:
            code.store(bias, total)
        for term, start, stop in spans:
            with cgutils.for_range(code, stop, start=start) as word:
                point = code.vector(points, word.index)
                cells = code.gep(queries, [code.mul(word.index, _I64(TILE))])
                for row, total in enumerate(totals):
                    query = code.spread(code.load(code.gep(cells, [_I64(row)])))
                    code.increase(total, term(point, query))
        for row, total in enumerate(totals):
            code.put(code.load(total), code.cell(scores, row), each.index)


@_operation(types.none)
def transpose_bits(code: _Code, planes: Any, group: Any, first: Any) -> None:
    """In 32 vectors from `planes[group, first]`, bit b of the a-th becomes bit a of the b-th."""
    cell = code.cell(planes, group, first)
    for number, word in enumerate(code.transposed([code.vector(cell, _I64(n)) for n in range(32)])):
        code.put(word, cell, _I64(number))


@_operation(types.none)
def score_bitmaps(
    code: _Code,
    planes: Any,
    group: Any,
    biases: Any,
    inked: Any,
    query: Any,
    scores: Any,
    row: Any,
    column: Any,
) -> None:
    """`scores[row, column:]` for 512 bitmaps: their biases, less twice the ink that they share.

    A plane is one cell of all 512, so only the query's inked cells are visited. They are added
    as a circuit would, with each binary digit of the 512 counts in a vector of its own.
    """
    digits = [code.variable(_WORDS(0)) for _ in range(11)]
    first_plane, cells = code.cell(planes, group), code.cell(inked, query, 1)
    levels = CELLS_AT_ONCE.bit_length() - 1

    def carry_of(level: int, first: Any) -> Any:
        """Add 2**level cells into the lower digits."""
        if level == 0:
            return code.vector(first_plane, code.sext(code.load(code.gep(cells, [first])), _I64))
        one, two = (carry_of(level - 1, code.add(first, _I64(n << level - 1))) for n in (0, 1))
        digit, differ = code.load(digits[level - 1]), code.xor(one, two)
        code.store(code.xor(differ, digit), digits[level - 1])
        return code.blend(differ, digit, one)

    with cgutils.for_range(code, code.sext(code.load(code.cell(inked, query)), _I64)) as loop:
        carry = carry_of(levels, code.mul(loop.index, _I64(CELLS_AT_ONCE)))
        for variable in digits[levels:]:
            digit = code.load(variable)
            code.store(code.xor(digit, carry), variable)
            carry = code.and_(digit, carry)

    # Bit b of a word belongs to block b. Transposing 16×16 bits turns the digits into counts, for
    # two blocks in each word; and starting one digit up doubles them.
    words = code.transposed([_WORDS(0), *map(code.load, digits), *[_WORDS(0)] * 4])
    doubled = [code.and_(word, _WORDS(0xFFFF)) for word in words]
    doubled += [code.lshr(word, _WORDS(16)) for word in words]
    first_bias = code.cell(biases, code.mul(group, _I64(32 * BLOCK)))
    first_score = code.cell(scores, row, column)
    for block, shared in enumerate(doubled):
        code.put(code.sub(code.vector(first_bias, _I64(block)), shared), first_score, _I64(block))


@_operation(types.none)
def box_keys(
    code: _Code,
    lows: Any,
    highs: Any,
    node: Any,
    probes: Any,
    query: Any,
    numeric: Any,
    squared: Any,
    keys: Any,
    level: Any,
) -> None:
    """`keys[level]`, from a query to the nearest corners of 16 boxes, which may be mere points.

    A key is the bits of a float32 sum with the box's number in the lowest four, so that keys
    compare as the sums do, and the least also says where it is.
    """
    total, zero = code.variable(_FLOATS(0.0)), _FLOATS(0.0)
    low, high, cells = code.cell(lows, node), code.cell(highs, node), code.cell(probes, query)

    def add(term: Callable[[Any], Any], start: Any, stop: Any) -> None:
        with cgutils.for_range(code, stop, start=start) as loop:
            cell = code.spread(code.load(code.gep(cells, [loop.index])))
            least, most = (code.vector(end, loop.index, _FLOATS) for end in (low, high))
            gap = code.fsub(code.pick("<", code.pick(">", cell, least), most), cell)
            code.store(code.fadd(code.load(total), term(gap)), total)

    with code.if_else(squared) as (euclidean, manhattan):
        with euclidean:
            add(lambda gap: code.fmul(gap, gap), _I64(0), numeric)
        with manhattan:
            add(lambda gap: code.llvm("fabs.v16f32", _FLOATS, gap), _I64(0), numeric)
    width = code.extract_value(lows.shape, 1)
    add(lambda gap: code.uitofp(code.fcmp_ordered("!=", gap, zero), _FLOATS), numeric, width)
    rounded = code.and_(code.bitcast(code.load(total), _WORDS), _WORDS(-BLOCK))
    code.put(code.or_(rounded, _WORDS(list(range(BLOCK)))), code.cell(keys, level))


@_operation(types.int64)
def pop_least(code: _Code, keys: Any, level: Any) -> Any:
    """Take the least key out of a row, and leave SPENT in its place."""
    first = code.cell(keys, level)
    row = code.vector(first)
    least = code.llvm("vector.reduce.smin.v16i32", _I32, row)
    code.put(
        code.select(code.icmp_signed("==", row, code.spread(least)), _WORDS(SPENT), row), first
    )
    return code.sext(least, _I64)


@_operation(types.none)
def insert_key(code: _Code, least: Any, key: Any) -> None:
    """Put a key into the sorted vectors of `least`, whose last key drops out."""
    new, before = code.spread(code.trunc(key, _I32)), code.variable(_WORDS(0))
    with cgutils.for_range(code, code.extract_value(least.shape, 0)) as loop:
        keys = code.vector(code.cell(least), loop.index)
        one_up = _WORDS(list(range(BLOCK - 1, 2 * BLOCK - 1)))
        shifted = code.shuffle_vector(code.load(before), keys, one_up)
        code.put(code.pick("<", keys, code.pick(">", shifted, new)), code.cell(least), loop.index)
        code.store(keys, before)

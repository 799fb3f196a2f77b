"""The inner loop of the shortlist, written in portable LLVM vectors.

numba vectorises one sum at a time. Here a block of examples, once loaded, serves a whole tile of
queries whose sums all stay in registers, which is several times faster.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from knn_desktop.core.arrays import Array
from knn_desktop.core.shapes.features import SKETCH

BLOCK = 16
TILE = 6
_PAIRS = SKETCH // 2


def to_blocks(sketches: Array) -> Array:
    """(n, SKETCH) to int16 (blocks, pairs of values, BLOCK, 2), padded with zeros."""
    padded = np.zeros((-(-len(sketches) // BLOCK) * BLOCK, SKETCH), np.int16)
    padded[: len(sketches)] = sketches
    pairs = padded.view(np.int32).reshape(-1, BLOCK, _PAIRS, 1).transpose(0, 2, 1, 3)
    return np.ascontiguousarray(pairs).view(np.int16)


@intrinsic  # type: ignore[untyped-decorator]
def multiply_tile(_: Any, queries: Any, block: Any, products: Any, column: Any) -> Any:
    """products[:, column : column + BLOCK] = the dot products of TILE queries with one block.

    All are C-contiguous: `queries` int16 (TILE, SKETCH), `products` int32 (TILE, any).
    """

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        queries, block, products = (
            context.make_array(kind)(context, builder, value)
            for kind, value in zip(signature.args[:3], arguments, strict=False)
        )
        i16, i32 = ir.IntType(16), ir.IntType(32)
        pair, pairs = ir.VectorType(i16, 2), ir.VectorType(i16, 2 * BLOCK)
        wide, sums = ir.VectorType(i32, 2 * BLOCK), ir.VectorType(i32, BLOCK)

        def pointer(array: Any, row: Any, length: Any, offset: Any, kind: Any) -> Any:
            index = builder.add(builder.mul(row, length), offset)
            return builder.bitcast(builder.gep(array.data, [index]), kind.as_pointer())

        def pick(vector: Any, lanes: Any) -> Any:
            mask = ir.Constant(ir.VectorType(i32, len(lanes)), list(lanes))
            return builder.shuffle_vector(vector, vector, mask)

        whole = cgutils.intp_t
        totals = [cgutils.alloca_once_value(builder, sums(None)) for _ in range(TILE)]
        with cgutils.for_range(builder, whole(_PAIRS)) as loop:
            source = pointer(block, loop.index, whole(2 * BLOCK), whole(0), pairs)
            examples = builder.sext(builder.load(source, align=2), wide)
            for row, total in enumerate(totals):
                source = pointer(queries, loop.index, whole(2), whole(row * SKETCH), pair)
                query = builder.sext(pick(builder.load(source, align=2), [0, 1] * BLOCK), wide)
                # Multiplying and adding neighbouring lanes is one instruction on most processors.
                terms = builder.mul(examples, query)
                even, odd = (pick(terms, range(first, 2 * BLOCK, 2)) for first in (0, 1))
                builder.store(builder.add(builder.load(total), builder.add(even, odd)), total)
        length = builder.extract_value(products.shape, 1)
        for row, total in enumerate(totals):
            target = pointer(products, whole(row), length, arguments[3], sums)
            builder.store(builder.load(total), target, align=4)

    return types.void(queries, block, products, types.intp), generate

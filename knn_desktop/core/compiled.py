"""The one way that kernels are compiled. Importing this loads numba, so import it late."""

import os
from collections.abc import Callable
from contextlib import suppress
from functools import partial, wraps
from typing import Any, TypeVar, cast

import numba
from numba.extending import register_jitable

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function, **options: Any) -> Function:
    """For Python to call: compiled on first use, and run without the GIL.

    The machine code is kept only in a folder that `storage.kernel_cache` has named, because
    numba's own choice would outlive a change to a helper.
    """
    jit = partial(numba.njit, nogil=True, error_model="numpy", **options)
    current = uncached = jit()(function)
    if os.environ.get("NUMBA_CACHE_DIR"):
        with suppress(RuntimeError):
            current = jit(cache=True)(function)

    @wraps(function)
    def call(*arguments: Any) -> Any:
        nonlocal current
        tried = current
        try:
            return tried(*arguments)
        except Exception as error:
            if tried is uncached or isinstance(error, MemoryError):
                raise
        # Kernels raise nothing, so the cache could not be read or written. Start it anew.
        current = uncached
        with suppress(Exception):
            tried.recompile()
        return uncached(*arguments)

    return cast(Function, call)


def fast_kernel(function: Function) -> Function:
    """A kernel whose floating-point sums may be reordered, so that they can be vectorised."""
    return kernel(function, fastmath={"reassoc", "contract", "nsz"})


def inlined(function: Function) -> Function:
    """A helper for kernels to call."""
    return cast(Function, register_jitable(error_model="numpy")(function))

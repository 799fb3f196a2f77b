"""The one way that kernels are compiled. Importing this loads numba, so import it late."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function, **options: Any) -> Function:
    """Compile on first call, without the GIL, and keep the machine code for later runs."""
    compiled = numba.njit(nogil=True, error_model="numpy", **options)(function)
    # Where no cache folder is writable, every run compiles afresh.
    with suppress(RuntimeError):
        compiled.enable_caching()
    return cast(Function, compiled)


def fast_kernel(function: Function) -> Function:
    """A kernel whose floating-point sums may be reordered, so that they can be vectorised."""
    return kernel(function, fastmath={"reassoc", "contract", "nsz"})


def inlined(function: Function) -> Function:
    """A small helper that only kernels call."""
    options = {"error_model": "numpy", "no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    return cast(Function, numba.njit(forceinline=True, **options)(function))


def bare_kernel(function: Function) -> Function:
    """A kernel that allocates nothing, and so is spared numba's reference counting."""
    return kernel(function, _nrt=False)

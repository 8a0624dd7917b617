"""The decorators that every kernel shares.

Kernels check no bounds: validate at the public boundary.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba

from doorcard.jit.cache import KERNEL_PACKAGES, cache_folder
from doorcard.jit.files import KernelFiles

Function = TypeVar("Function", bound=Callable[..., Any])


def _compile(function: Function, **options: bool) -> Function:
    if function.__module__.split(".")[1] not in KERNEL_PACKAGES:
        raise ValueError(f"{function.__module__} holds a kernel, so its package belongs in KERNEL_PACKAGES.")
    return cast(Function, numba.njit(error_model="numpy", no_cfunc_wrapper=True, **options)(function))


def kernel(function: Function) -> Function:
    """A kernel for other kernels to call. Python cannot call it, which makes it quicker to compile."""
    return _compile(function, no_cpython_wrapper=True)


def inline_kernel(function: Function) -> Function:
    """A `kernel` that melts into its caller, so that a loop around it can be vectorised."""
    return _compile(function, no_cpython_wrapper=True, forceinline=True)


def entry(function: Function, *, nogil: bool = False) -> Function:
    """A kernel that Python calls, compiled on first use and kept on disk."""
    compiled: Any = _compile(function, nogil=nogil)
    if folder := cache_folder():
        compiled._cache = KernelFiles(folder, f"{function.__module__}.{function.__name__}")
    return cast(Function, compiled)


def long_entry(function: Function) -> Function:
    """An `entry` that runs long enough to let other threads run beside it."""
    return entry(function, nogil=True)


def summing_kernel(function: Function) -> Function:
    """A `kernel` that may add floats in any order, which lets it add several at once."""
    return _compile(function, no_cpython_wrapper=True, fastmath=True)

"""Keeps the start of a command quick, and a long-running process small."""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager
lazy import ctypes
lazy import platform
lazy from pkgutil import resolve_name

M_TRIM_THRESHOLD, M_MMAP_THRESHOLD, M_ARENA_MAX = -1, -3, -8


def import_lightly(*names: str) -> None:
    """For libraries of which we use little: whatever they import is left until it is used."""
    sys.set_lazy_imports("all")
    try:
        for name in names:
            resolve_name(name)
    finally:
        sys.set_lazy_imports("normal")


@contextmanager
def loading() -> Iterator[None]:
    """For what lives as long as the process. Collecting would walk it all, now and then, in the middle of a reply."""
    gc.disable()
    try:
        resolve_name("numpy")
        import_lightly("numpy.testing", "numpy.f2py")  # SciPy imports both, and they import much.
        yield
    finally:
        gc.freeze()
        gc.enable()


def return_freed_memory() -> None:
    """Left to itself, glibc keeps the room of every model that has been replaced, once for each thread."""
    if platform.libc_ver()[0] == "glibc":
        for option, value in (M_ARENA_MAX, 1), (M_MMAP_THRESHOLD, 1 << 20), (M_TRIM_THRESHOLD, 4 << 20):
            ctypes.CDLL(None).mallopt(option, value)

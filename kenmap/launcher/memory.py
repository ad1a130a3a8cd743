"""A worker's memory: libraries are loaded before the first job, and what a job used is given back after it."""

import ctypes
import gc
import sys
from importlib import import_module

import pyarrow

# What imports and estimates load on first use.
LIBRARIES = ("pyarrow.csv", "pyarrow.parquet", "scipy.linalg", "scipy.optimize", "scipy.sparse", "scipy.special")


def warm_up() -> None:
    for module in LIBRARIES:
        import_module(module)


def keep_what_is_loaded() -> None:
    """Later collections skip all that exists now, and so take a millisecond."""
    gc.collect()
    gc.freeze()


def give_back(**_: object) -> None:
    """Arrow and the GNU C library both hold on to freed memory until they are asked for it."""
    gc.collect()
    pyarrow.default_memory_pool().release_unused()
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)

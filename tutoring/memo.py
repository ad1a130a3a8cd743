"""Remembering what a process has just worked out."""

import pickle
from collections.abc import Callable
from functools import lru_cache, wraps

KEPT = 8


def memo[**Arguments, Value](function: Callable[Arguments, Value]) -> Callable[Arguments, Value]:
    """For a function whose hashable arguments alone decide its result, which therefore never goes stale.

    Each caller gets a copy of its own, because threads cannot safely share a frame.
    """
    pickled = lru_cache(KEPT)(lambda *args, **kwargs: pickle.dumps(function(*args, **kwargs)))
    return wraps(function)(lambda *args, **kwargs: pickle.loads(pickled(*args, **kwargs)))

"""Small array routines that the methods share."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

type Array = NDArray[Any]


def sigmoid(values: Array) -> Array:
    return 1 / (1 + np.exp(-values))


def logit(values: Array) -> Array:
    return np.log(values / (1 - values))


def mix(values: Array) -> Array:
    """Scrambles unsigned 64-bit integers, so that near inputs give unrelated outputs."""
    for _ in range(2):
        values = (values ^ values >> np.uint64(31)) * np.uint64(0x9E3779B97F4A7C15)
    return values ^ values >> np.uint64(29)


def spans(first: Array, last: Array) -> Array:
    """The ranges first[i]:last[i], end to end."""
    sizes = last - first
    return np.arange(sizes.sum()) + np.repeat(last - np.cumsum(sizes), sizes)


def changes(values: Array) -> Array:
    """True where a run of equal values begins."""
    opens = np.ones(len(values), bool)
    opens[1:] = values[1:] != values[:-1]
    return opens


def run_starts(opens: Array) -> Array:
    """For each position, where its run begins."""
    return np.maximum.accumulate(np.arange(len(opens), dtype=np.int32) * opens)


def run_ends(opens: Array) -> Array:
    """For each position, where the next run begins."""
    edges = np.append(np.flatnonzero(opens), len(opens))
    return np.repeat(edges[1:], np.diff(edges))


def running_sums(values: Array, keep: Array) -> Array:
    """Solves sums[i] = keep[i] * sums[i - 1] + values[i] down the first axis. A `keep` of 0 starts afresh.

    The rows are cut into short pieces that advance together, and each piece then takes over what the one before left.
    """
    length, width = len(values), 16
    pieces = -(-length // width)

    def folded(array: Array) -> Array:
        padded = np.zeros((pieces * width, *array.shape[1:]), values.dtype)
        padded[:length] = array
        return padded.reshape(pieces, width, *array.shape[1:]).swapaxes(0, 1).copy()

    sums, kept = folded(values), folded(keep)
    for place in range(1, width):
        sums[place] += kept[place] * sums[place - 1]
        kept[place] *= kept[place - 1]
    if pieces > 1:
        sums[:, 1:] += kept[:, 1:] * running_sums(sums[-1], kept[-1])[:-1]
    return sums.swapaxes(0, 1).reshape(pieces * width, *values.shape[1:])[:length]

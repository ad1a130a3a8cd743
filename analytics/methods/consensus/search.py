"""Insertion search for the order that reverses the fewest students' pairs. Many searches run side by side."""

import numpy as np


def cost(wins: np.ndarray, order: np.ndarray) -> float:
    """The sum of `wins` over the pairs that `order` reverses."""
    return float(np.tril(wins[np.ix_(order, order)]).sum())


def by_share_won(wins: np.ndarray) -> np.ndarray:
    """A fair first guess, for one matrix or a stack: skills by the share of their comparisons that they win."""
    won, lost = wins.sum(axis=-1), wins.sum(axis=-2)
    return np.argsort((lost - won) / (won + lost + 1), axis=-1, kind="stable")


def improve(wins: np.ndarray, orders: np.ndarray) -> np.ndarray:
    """Move one skill at a time to its best place until no move helps.

    `orders` has a row per search. `wins` is one matrix for all of them, or a stack with one for each.
    """
    searches, size = orders.shape
    margins = np.broadcast_to(wins - wins.swapaxes(-1, -2), (searches, size, size))
    orders, places = orders.copy(), np.arange(size)
    active = np.arange(searches)
    while len(active):
        order, rows = orders[active], np.arange(len(active))
        moved = np.zeros(len(active), dtype=bool)
        price = np.zeros((len(active), size + 1))
        for skill in range(size):
            np.cumsum(margins[active[:, None], skill, order], axis=1, out=price[:, 1:])
            now, best = (order == skill).argmax(axis=1), price.argmin(axis=1)
            movers = np.flatnonzero(price[rows, best] < price[rows, now] - 1e-3)
            if len(movers):
                source = now[movers, None]
                target = best[movers, None] - (best[movers, None] > source)
                taken = np.where(places == target, source, _closing(places, source, target))
                order[movers] = order[movers[:, None], taken]
                moved[movers] = True
        orders[active] = order
        active = active[moved]
    return orders


def _closing(places: np.ndarray, source: np.ndarray, target: np.ndarray) -> np.ndarray:
    """Where each other place takes its skill from, when the skill at `source` moves to `target`."""
    among_others = places - (places > target)
    return among_others + (among_others >= source)


def search(
    wins: np.ndarray, rng: np.random.Generator, restarts: int = 8, start: np.ndarray | None = None
) -> np.ndarray:
    """The best order reached from `start`, and from shaken copies of it."""
    start = by_share_won(wins) if start is None else start
    shake = np.linspace(0, len(start) / 4, restarts)[:, None] * rng.normal(size=(restarts, len(start)))
    orders = improve(wins, start[np.argsort(np.arange(len(start)) + shake, axis=1)])
    return min(orders, key=lambda order: cost(wins, order))

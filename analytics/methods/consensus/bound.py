"""A lower bound on any order's cost, by a linear programme whose triangle constraints are added as needed.

A variable from 0 to 1 says how far a pair of skills is swapped from the best order known. The work is capped by
counts and never by the clock, so that a result does not depend on the machine.
"""

import math

import numpy as np
from scipy.optimize import Bounds, LinearConstraint, linprog, milp
from scipy.sparse import csr_array

from analytics.methods.consensus.search import by_share_won, cost, improve

ROUNDS = 40
NEW_TRIANGLES = 3_000
MOST_TRIANGLES = 15_000
PIVOTS = 12_000
BRANCHING_TRIANGLES = 2_500
BRANCHES = 200
TOLERANCE = 1e-6


def prove(wins: np.ndarray, order: np.ndarray, rng: np.random.Generator) -> tuple[np.ndarray, int]:
    """An order at least as good as `order`, and a cost that no order can go below."""
    wins = wins[np.ix_(order, order)]
    best = np.arange(len(order))
    start = cost(wins, best)
    price = np.triu(wins - wins.T)
    swapped = (price < 0).astype(float)
    bound = round(start + (price * swapped).sum())
    triangles = np.empty((0, 4), dtype=np.int64)
    pivots = PIVOTS
    for _ in range(ROUNDS):
        if bound >= cost(wins, best):
            break
        broken = _broken_triangles(swapped, rng)
        triangles = np.concatenate([triangles, broken])
        branch = len(broken) == 0
        if len(triangles) > (BRANCHING_TRIANGLES if branch else MOST_TRIANGLES):
            break
        solved = _solve(price, triangles, pivots, branch)
        if solved is None:
            break
        swapped, spent = solved
        pivots -= spent
        bound = max(bound, math.ceil(start + (price * swapped).sum() - 1e-4))
        if bound < cost(wins, best):
            guess = by_share_won(np.triu(1 - swapped, 1) + swapped.T)
            best = min(best, improve(wins, guess[None])[0], key=lambda order: cost(wins, order))
    return order[best], bound


def _broken_triangles(swapped: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Rows of `i, j, k, sign` for i < j < k. An order keeps swapped[i, j] + swapped[j, k] - swapped[i, k] in [0, 1]."""
    found, excesses = [np.empty((0, 4), dtype=np.int64)], [np.empty(0)]
    for j in range(1, len(swapped) - 1):
        total = swapped[:j, j, None] + swapped[j, j + 1 :] - swapped[:j, j + 1 :]
        i, k = np.nonzero(np.abs(total - 0.5) > 0.5 + TOLERANCE)
        found.append(np.column_stack([i, np.full(len(i), j), k + j + 1, np.where(total[i, k] > 0.5, 1, -1)]))
        excesses.append(np.abs(total[i, k] - 0.5))
    excess = np.concatenate(excesses)
    return np.concatenate(found)[np.argsort(-excess - 1e-3 * rng.random(len(excess)))[:NEW_TRIANGLES]]


def _solve(price: np.ndarray, triangles: np.ndarray, pivots: int, branch: bool) -> tuple[np.ndarray, int] | None:
    """The cheapest swaps that keep these triangles, and the pivots spent. None when the work runs out."""
    i, j, k, sign = triangles.T
    size = len(price)
    pairs, columns = np.unique(np.column_stack([i * size + j, j * size + k, i * size + k]).ravel(), return_inverse=True)
    rows = csr_array(((sign[:, None] * [1.0, 1.0, -1.0]).ravel(), columns, 3 * np.arange(len(sign) + 1)))
    limits, prices = (sign > 0).astype(float), price.ravel()[pairs]
    if branch:
        result = milp(
            prices,
            constraints=LinearConstraint(rows, ub=limits),
            integrality=np.ones(len(pairs)),
            bounds=Bounds(0, 1),
            options={"node_limit": BRANCHES, "mip_rel_gap": 0},
        )
    else:
        result = linprog(prices, rows, limits, bounds=(0, 1), options={"maxiter": max(pivots, 0), "presolve": False})
    if not result.success:
        return None
    swapped = (price < 0).astype(float)
    swapped.flat[pairs] = result.x
    return swapped, 0 if branch else result.nit

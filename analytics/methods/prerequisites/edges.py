"""Finds edges between skills, in two tiers.

`supported`: hardly anyone has the later skill without the earlier, and ability and difficulty do not explain it.
`ordered`: hardly anyone has the later skill without the earlier, which may be only because it is harder.
"""

import numpy as np
import pandas as pd
from scipy.special import ndtr

from analytics.methods.prerequisites.direction import reversal_chance
from analytics.methods.prerequisites.graph import Reach, simplify
from analytics.methods.prerequisites.mastery import Mastery, fit_mastery
from analytics.methods.prerequisites.pairs import association, pair_sums, plain_association, tables
from analytics.methods.rankings.evidence import Evidence

MOST_CELLS = 400_000  # Students times skills. A larger class is sampled.
MOST_ANSWERS = 2_000_000
MOST_TABLE_CELLS = 4_000_000  # Students times the pairs of skills that are looked at closely.
FEWEST_STUDENTS = 20
FEWEST_PREDICTED = 5
FIRST_EDGE_CHANCE = 0.02  # Of reporting any prerequisite in a class that has none.
FALSE_DISCOVERIES = 0.05
REVERSAL_CHANCE = 0.1  # Of a supported edge pointing the wrong way.
SUPPORTED_SHARE = 1 / 5  # With more, skills that are merely alike pass for prerequisites.
ORDERED_SHARE = 1 / 4
REFITS = 2


def find_edges(evidence: Evidence, pathway: np.ndarray, seed: int = 0) -> pd.DataFrame:
    """A row per edge, best first: `before, after, tier`, then its evidence, in students who answered both skills.

    Edges that others imply are still there, since they come to matter when an instructor rejects one of the others.

    `students` splits into `both, only_before, only_after, neither` by mastery. `predicted` is what `only_after`
    would be without the link, and `chance` is the link's p-value.

    Each pathway is fitted apart, or the skills that one of them favours would seem to need each other.
    """
    chosen = evidence.affordable(MOST_CELLS, MOST_ANSWERS, seed)
    evidence = evidence.of_students(chosen)
    evidence = evidence.where(evidence.alone)
    testable = testable_pairs(evidence)
    edges = _rows(np.empty((0, 2), dtype=int), np.empty((0, 2, 2)), np.empty(0), np.empty((0, 0)), "ordered")
    if testable.any():
        groups = [evidence.of_students(np.flatnonzero(pathway[chosen] == way)) for way in np.unique(pathway[chosen])]
        fits = [fit_mastery(group) for group in groups]
        edges = pd.concat([_supported(groups, fits, testable), _ordered(fits, testable)])
        edges = edges.drop_duplicates(["before", "after"], ignore_index=True)
    return edges.assign(before=evidence.skills[edges["before"]], after=evidence.skills[edges["after"]])


def testable_pairs(evidence: Evidence) -> np.ndarray:
    """Skills by skills: whether enough students have answered both, on questions that test one skill alone."""
    answered = (evidence.totals(evidence.alone) > 0).astype(np.float32)
    return (answered.T @ answered >= FEWEST_STUDENTS) & ~np.eye(len(evidence.skills), dtype=bool)


def _supported(groups: list[Evidence], fits: list[Mastery], testable: np.ndarray) -> pd.DataFrame:
    """Edges are added in rounds: once ability no longer has to explain the clearest ones, fainter ones show."""
    tests = testable.sum() / 2
    edges = _candidates(fits, association(fits), testable)
    edges = _discoveries(edges, tests) if (edges["chance"] < FIRST_EDGE_CHANCE / tests).any() else edges[:0]
    for _ in range(REFITS if len(edges) else 0):
        known = simplify(edges)
        reach, open_pairs = Reach(zip(known["before"], known["after"], strict=True)), testable.copy()
        for skill, below in list(reach.below.items()):
            open_pairs[skill, list(below)] = open_pairs[list(below), skill] = False
        refits = [fit_mastery(group, _ready(fit, known)) for group, fit in zip(groups, fits, strict=True)]
        grown = _discoveries(pd.concat([edges, _candidates(fits, association(refits), open_pairs)]), tests)
        if len(grown) == len(edges):
            break
        edges = grown
    return edges


def _ready(fit: Mastery, edges: pd.DataFrame) -> np.ndarray:
    chance = fit.chance
    ready = np.ones_like(chance)
    for before, after in zip(edges["before"], edges["after"], strict=True):
        ready[:, after] *= chance[:, before]
    return ready


def _candidates(fits: list[Mastery], z: np.ndarray, allowed: np.ndarray) -> pd.DataFrame:
    pairs = _best_pairs(fits, z, allowed & (ndtr(-z) < FALSE_DISCOVERIES))
    found, predicted = tables(fits, pairs)
    edges = _rows(pairs, found, predicted[:, 0, 1], z, "supported")
    return edges[_one_way(edges, SUPPORTED_SHARE) & (reversal_chance(fits, edges) < REVERSAL_CHANCE)]


def _ordered(fits: list[Mastery], testable: np.ndarray) -> pd.DataFrame:
    z = plain_association(fits)
    only_after = sum((pair_sums(fit, 1 - fit.mastered, fit.mastered) for fit in fits), np.zeros(z.shape))
    likely = testable & (ndtr(-z) < FALSE_DISCOVERIES) & (1.5 * only_after < only_after.T)
    pairs = _best_pairs(fits, z, likely)
    found, _ = tables(fits, pairs)
    predicted = found[:, 0].sum(axis=1) * found[:, :, 1].sum(axis=1) / found.sum(axis=(1, 2))
    edges = _rows(pairs, found, predicted, z, "ordered")
    # An edge claims a link and an order, and is as doubtful as the weaker claim. Either order could have come out.
    edges["chance"] = np.maximum(edges["chance"], 2 * reversal_chance(fits, edges))
    return _discoveries(edges[_one_way(edges, ORDERED_SHARE)], testable.sum() / 2)


def _best_pairs(fits: list[Mastery], z: np.ndarray, allowed: np.ndarray) -> np.ndarray:
    most = MOST_TABLE_CELLS // sum(len(fit.answered) for fit in fits)
    return np.argwhere(allowed)[np.argsort(-z[allowed], kind="stable")[:most]]


def _one_way(edges: pd.DataFrame, share: float) -> pd.Series:
    return (edges["predicted"] >= FEWEST_PREDICTED) & (edges["only_after"] < share * edges["predicted"])


def _discoveries(edges: pd.DataFrame, tests: float) -> pd.DataFrame:
    """Benjamini-Hochberg, counting every pair that could have been tested."""
    edges = edges.sort_values("chance", kind="stable")
    passes = np.flatnonzero(edges["chance"] <= FALSE_DISCOVERIES * np.arange(1, len(edges) + 1) / tests)
    return edges.iloc[: passes.max(initial=-1) + 1]


def _rows(pairs: np.ndarray, found: np.ndarray, predicted: np.ndarray, z: np.ndarray, tier: str) -> pd.DataFrame:
    before, after = pairs.T
    found = found.astype(float)
    return pd.DataFrame(
        {
            "before": before,
            "after": after,
            "tier": pd.array([tier] * len(pairs), dtype=str),
            "students": found.sum(axis=(1, 2)).round().astype(int),
            "both": found[:, 1, 1],
            "only_before": found[:, 1, 0],
            "only_after": found[:, 0, 1],
            "neither": found[:, 0, 0],
            "predicted": predicted.astype(float),
            "chance": ndtr(-z[before, after].astype(float)),
        }
    )

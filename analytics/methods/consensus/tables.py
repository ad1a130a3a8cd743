"""The consensus of a class, of its sections and of each week, as frames."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from analytics.methods.consensus.doubt import chance_of_no_order, rank_intervals
from analytics.methods.consensus.kemeny import Consensus, kemeny
from analytics.methods.rankings.evidence import Evidence
from analytics.methods.rankings.ranks import Rankings

WHOLE_CLASS = ""
SHARED_CHANCE = 0.05
# A series of orders is searched and bounded thoroughly while its length times the skills squared stays below this.
THOROUGH_CELLS = 100_000


def _summary(found: Consensus, rankings: Rankings) -> dict[str, Any]:
    """`shared` says whether the students agree more than random rankings would."""
    chance = chance_of_no_order(rankings)
    return {
        "students": len(rankings.rank),
        "comparisons": found.comparisons,
        "disagreements": found.disagreements,
        "lower_bound": found.lower_bound,
        "proved": found.proved,
        "agreement": found.agreement,
        "chance": chance,
        "shared": chance < SHARED_CHANCE,
    }


def describe(found: Consensus, rankings: Rankings, skills: pd.Index) -> dict[str, Any]:
    """A consensus as the commands print it."""
    low, high = rank_intervals(rankings, found.order)
    return {
        "order": skills[found.order].tolist(),
        **_summary(found, rankings),
        "rank_intervals": {skills[skill]: [int(low[skill]), int(high[skill])] for skill in found.order},
    }


def consensus_tables(
    evidence: Evidence, whole: Consensus, sections: Mapping[str, str], seed: int = 0
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """A row for each section and skill, and a row for each section. The whole class is the section with no name."""
    averages = evidence.averages()
    rankings = Rankings.of(averages)
    section_of = pd.Series([sections.get(student, WHOLE_CLASS) for student in evidence.students], dtype=str)
    members = {name: rows for name, rows in section_of.groupby(section_of).indices.items() if name != WHOLE_CLASS}
    thorough = len(members) * len(evidence.skills) ** 2 <= THOROUGH_CELLS
    orders, summaries = [], []
    for name, rows in {WHOLE_CLASS: np.arange(len(averages)), **members}.items():
        skills = np.flatnonzero(rankings.present[rows].any(axis=0))
        group = Rankings(rankings.rank[np.ix_(rows, skills)])
        found = whole if name == WHOLE_CLASS else kemeny(group.wins(), seed, thorough=thorough)
        low, high = rank_intervals(group, found.order, seed, thorough=thorough or name == WHOLE_CLASS)
        table = {
            "section": name,
            "skill": evidence.skills[skills],
            "rank": np.argsort(found.order) + 1,
            "low": low,
            "high": high,
            "students": group.present.sum(axis=0),
            "average": np.nanmean(averages[np.ix_(rows, skills)], axis=0),
        }
        orders.append(pd.DataFrame(table).iloc[found.order])
        summaries.append({"section": name, **_summary(found, group)})
    return pd.concat(orders, ignore_index=True), pd.DataFrame(summaries).astype({"agreement": float})


def consensus_history(evidence: Evidence, whole: Consensus, seed: int = 0) -> pd.DataFrame:
    """The consensus at the end of each period, from the answers up to then, over the skills compared so far."""
    thorough = len(evidence.periods) * len(evidence.skills) ** 2 <= THOROUGH_CELLS
    tables = []
    for number, (label, (averages, _)) in enumerate(zip(evidence.periods, evidence.averages_so_far(), strict=True), 1):
        rankings = Rankings.of(averages)
        order = whole.order
        if number < len(evidence.periods):
            skills = np.flatnonzero(rankings.present[rankings.informative].any(axis=0))
            order = skills[kemeny(Rankings(rankings.rank[:, skills]).wins(), seed, thorough=thorough).order]
        table = {
            "period": number,
            "until": label,
            "skill": evidence.skills[order],
            "rank": np.arange(1, len(order) + 1),
            "students": rankings.present.sum(axis=0)[order],
            "shared": chance_of_no_order(rankings) < SHARED_CHANCE,
        }
        tables.append(pd.DataFrame(table))
    return pd.concat(tables, ignore_index=True)

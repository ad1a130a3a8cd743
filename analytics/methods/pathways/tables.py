"""Pathways, their followers and the followers' moves, as frames. Pathways are numbered from 1, largest first."""

import numpy as np
import pandas as pd

from analytics.methods.pathways.mallows import Mixture
from analytics.methods.rankings.evidence import Evidence
from analytics.methods.rankings.ranks import Rankings

SURE = 0.8


def follower_table(evidence: Evidence, rankings: Rankings, mixture: Mixture) -> pd.DataFrame:
    """Each student's likeliest pathway and its chance. Being in the majority is not enough to be `sure`."""
    membership = mixture.membership(rankings)
    chance = membership.max(axis=1)
    table = {
        "student": evidence.students,
        "pathway": membership.argmax(axis=1) + 1,
        "chance": chance,
        "sure": (chance >= SURE)
        & ((chance > mixture.shares[membership.argmax(axis=1)] + 0.01) | (len(mixture.shares) == 1)),
    }
    return pd.DataFrame(table)


def pathway_table(evidence: Evidence, mixture: Mixture, pathway: np.ndarray) -> pd.DataFrame:
    """Each pathway's order. `lead` is how many places earlier it has a skill than the other pathways do on average."""
    ranks = np.argsort(mixture.centres, axis=1) + 1
    averages = pd.DataFrame(evidence.averages())
    tables = []
    for number, (centre, rank) in enumerate(zip(mixture.centres, ranks, strict=True), 1):
        followers = averages[pathway == number]
        table = {
            "pathway": number,
            "skill": evidence.skills,
            "rank": rank,
            "lead": (ranks - rank).sum(axis=0) / max(len(ranks) - 1, 1),
            "students": followers.count(),
            "average": followers.mean(),
        }
        tables.append(pd.DataFrame(table).iloc[centre])
    return pd.concat(tables, ignore_index=True)


def movement_table(evidence: Evidence, mixture: Mixture) -> pd.DataFrame:
    """Which of today's pathways each student was nearest at the end of each period, on their answers up to then."""
    periods = enumerate(zip(evidence.periods, evidence.averages_so_far(), strict=True), 1)
    tables = (
        follower_table(evidence, Rankings.of(averages), mixture).assign(period=number, until=label)
        for number, (label, averages) in periods
    )
    return pd.concat(tables, ignore_index=True) if len(mixture.shares) > 1 else next(tables).iloc[:0]


def move_table(movement: pd.DataFrame) -> pd.DataFrame:
    """Each time that a student was clearly on one pathway, having last been clearly on another, which they `left`."""
    sure = movement[movement["sure"]]
    left = sure.groupby("student")["pathway"].shift(fill_value=0)
    moves = sure.assign(left=left)[(left > 0) & (left != sure["pathway"])]
    return moves[["student", "period", "until", "left", "pathway"]].reset_index(drop=True)

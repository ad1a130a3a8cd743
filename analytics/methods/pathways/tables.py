"""Pathways, their followers and the followers' moves, as frames. Pathways are numbered from 1, largest first."""

import numpy as np
import pandas as pd

from analytics.methods.pathways.choice import Pathways
from analytics.methods.pathways.membership import membership
from analytics.methods.rankings.evidence import Evidence

SURE = 0.9
# Each student is looked at in every period, so a move takes more, or luck alone would move many.
SURE_OF_MOVE = 0.99


def follower_table(evidence: Evidence, chances: np.ndarray) -> pd.DataFrame:
    """Each student's likeliest pathway and its chance. Being in a large majority is not enough to be `sure`."""
    label, chance = chances.argmax(axis=1), chances.max(axis=1)
    sure = (chance >= SURE) & (1 - chance <= (1 - chances.mean(axis=0)[label]) / 2)
    return pd.DataFrame({"student": evidence.students, "pathway": label + 1, "chance": chance, "sure": sure})


def pathway_table(evidence: Evidence, pathways: Pathways) -> pd.DataFrame:
    """Each pathway's order. `lead` is how many places earlier it has a skill than the other pathways do on average."""
    ranks = np.argsort(pathways.orders, axis=1) + 1
    averages = pd.DataFrame(evidence.averages())
    tables = []
    for number, (order, rank) in enumerate(zip(pathways.orders, ranks, strict=True)):
        followers = averages[pathways.label == number]
        table = {
            "pathway": number + 1,
            "skill": evidence.skills,
            "rank": rank,
            "lead": (ranks - rank).sum(axis=0) / max(len(ranks) - 1, 1),
            "students": followers.count(),
            "average": followers.mean(),
        }
        tables.append(pd.DataFrame(table).iloc[order])
    return pd.concat(tables, ignore_index=True)


def movement_table(evidence: Evidence, pathways: Pathways) -> pd.DataFrame:
    """For each period: whose answers up to then were most like each student's, among today's pathways."""
    today = follower_table(evidence, pathways.membership).assign(
        period=len(evidence.periods), until=evidence.periods[-1]
    )
    if len(pathways.orders) == 1:
        return today.iloc[:0]
    tables = [
        follower_table(evidence, membership(*so_far, pathways.label, len(pathways.orders))).assign(
            period=number, until=label
        )
        for number, (label, so_far) in enumerate(
            zip(evidence.periods[:-1], evidence.averages_so_far(), strict=False), 1
        )
    ]
    return pd.concat([*tables, today], ignore_index=True)


def move_table(movement: pd.DataFrame) -> pd.DataFrame:
    """Each time that a student was clearly on one pathway, having last been clearly on another, which they `left`."""
    sure = movement[movement["sure"] & (movement["chance"] >= SURE_OF_MOVE)]
    left = sure.groupby("student")["pathway"].shift(fill_value=0)
    moves = sure.assign(left=left)[(left > 0) & (left != sure["pathway"])]
    return moves[["student", "period", "until", "left", "pathway"]].reset_index(drop=True)

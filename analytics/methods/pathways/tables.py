"""Pathways, their followers and the followers' moves, as frames. Pathways are numbered from 1, largest first."""

from itertools import islice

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
    count, last = len(pathways.orders), len(evidence.periods)
    earlier = islice(evidence.averages_so_far(), last - 1) if count > 1 else ()
    chances = [*(membership(*so_far, pathways.label, count) for so_far in earlier), pathways.membership]
    tables = (
        follower_table(evidence, each).assign(period=number, until=evidence.periods[number - 1])
        for number, each in enumerate(chances, 1)
    )
    return pd.concat(tables, ignore_index=True) if count > 1 else next(tables).iloc[:0]


def move_table(movement: pd.DataFrame) -> pd.DataFrame:
    """Each time that a student was clearly on one pathway, having last been clearly on another, which they `left`."""
    sure = movement[movement["sure"] & (movement["chance"] >= SURE_OF_MOVE)]
    left = sure.groupby("student")["pathway"].shift(fill_value=0)
    moves = sure.assign(left=left)[(left > 0) & (left != sure["pathway"])]
    return moves[["student", "period", "until", "left", "pathway"]].reset_index(drop=True)

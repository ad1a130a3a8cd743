"""In what order a class masters its skills: rankings, consensus, pathways, prerequisites and enablers together."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

import pandas as pd

from analytics.methods.consensus.kemeny import Consensus, check_skill_count, kemeny
from analytics.methods.consensus.tables import consensus_history, consensus_tables
from analytics.methods.enablers import find_enablers
from analytics.methods.pathways.choice import Pathways, find_pathways
from analytics.methods.pathways.tables import follower_table, move_table, movement_table, pathway_table
from analytics.methods.prerequisites.edges import find_edges
from analytics.methods.rankings.departures import ranking_table
from analytics.methods.rankings.evidence import Evidence, gather
from analytics.methods.rankings.ranks import Rankings


@dataclass(frozen=True)
class LearningOrder:
    evidence: Evidence
    rankings: Rankings
    consensus: Consensus
    pathways: Pathways
    edges: pd.DataFrame
    enablers: pd.DataFrame
    seed: int

    def frames(self, sections: Mapping[str, str]) -> dict[str, pd.DataFrame]:
        """All that the pages and downloads show. `sections` gives each student's section, where they have one."""
        consensus, agreement = consensus_tables(self.evidence, self.consensus, sections, self.seed)
        movement = movement_table(self.evidence, self.pathways)
        shared = bool(agreement["shared"].iloc[0])
        return {
            "rankings": ranking_table(self.evidence, self.rankings, self.consensus.order, shared),
            "consensus": consensus,
            "agreement": agreement,
            "history": consensus_history(self.evidence, self.consensus, self.seed),
            "pathways": pathway_table(self.evidence, self.pathways),
            "followers": follower_table(self.evidence, self.pathways.membership),
            "movement": movement,
            "moves": move_table(movement),
            "edges": self.edges,
            "enablers": self.enablers,
        }


def learning_order(
    answers: pd.DataFrame,
    time_zone: str = "UTC",
    seed: int = 0,
    progress: Callable[[float], None] = lambda share: None,
) -> LearningOrder:
    evidence = gather(answers, time_zone)
    check_skill_count(len(evidence.skills))
    rankings = Rankings.of(evidence.averages())
    consensus = kemeny(rankings.wins(), seed)
    progress(0.2)
    pathways = find_pathways(evidence, rankings, consensus.order, seed)
    progress(0.4)
    edges = find_edges(evidence, pathways.label, seed)
    progress(0.8)
    enablers = find_enablers(evidence, pathways.label, seed)
    return LearningOrder(evidence, rankings, consensus, pathways, edges, enablers, seed)

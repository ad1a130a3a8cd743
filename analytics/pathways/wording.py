"""How edges are named. Only the first two tiers may be called prerequisites."""

import pandas as pd
from django.urls import reverse

from analytics.columns import Links
from analytics.methods.prerequisites.graph import IMPLIED, OVERRULED, REJECTED, SHOWN

KINDS = {
    "instructor": "Prerequisite, set by an instructor",
    "supported": "Prerequisite, found in the answers",
    "ordered": "Usually mastered first",
    "enabler": "Followed by a rise",
}
_SENTENCES = {
    "instructor": "{after} needs {before}",
    "supported": "{after} needs {before}",
    "ordered": "{before} is usually mastered before {after}",
    "enabler": "Mastering {before} is followed by a rise in {after}",
}
STATES = {
    SHOWN: "Drawn",
    IMPLIED: "Follows from other links",
    OVERRULED: "Set aside: it would make a circle",
    REJECTED: "Rejected by an instructor",
}


def worded(links: Links, graph: pd.DataFrame) -> pd.DataFrame:
    """Adds `kind`, `status`, `sentence` and the evidence's `address`. Skills renamed since the run are left out."""
    ids, page = links.skill_ids, reverse("prerequisites", args=[links.course.pk])
    graph = graph[graph.before.isin(ids) & graph.after.isin(ids)]
    # A rejected edge that the data no longer show has no tier.
    tiers = graph.tier.fillna("instructor")
    rows = list(zip(graph.before.tolist(), graph.after.tolist(), tiers.tolist(), strict=True))
    return graph.assign(
        kind=graph.tier.map(KINDS),
        status=graph.state.map(STATES),
        sentence=[_SENTENCES[tier].format(before=before, after=after) for before, after, tier in rows],
        address=[f"{page}{ids[before]}/{ids[after]}/" for before, after, _ in rows],
    )

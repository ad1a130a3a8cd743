"""The class order, as other pages read it."""

from analytics.methods.consensus.tables import WHOLE_CLASS
from analytics.pathways.decisions import KIND
from analytics.runs.store import filled_run
from tutoring.access import Viewer


def visible_sections(viewer: Viewer) -> list[str]:
    """The whole class, and the sections that this viewer may know of."""
    return sorted({WHOLE_CLASS, *viewer.people.section.unique()})


def consensus_order(viewer: Viewer, section: str = WHOLE_CLASS) -> list[str]:
    """Names of the answered skills, strongest first: in the section's order if it has one, or else the class's.

    Empty where there is no evidence of a shared order.
    """
    run = filled_run(viewer, KIND)
    if run is None:
        return []
    shared = set(run.table("agreement", ["section"], shared=True).section) & set(visible_sections(viewer))
    group = section if section in shared else WHOLE_CLASS
    return run.table("consensus", ["skill"], section=group).skill.tolist() if group in shared else []

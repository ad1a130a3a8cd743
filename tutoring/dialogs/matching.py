"""Which incoming sessions the course holds already."""

import pandas as pd

from tutoring.dialogs.load import session_names, turns_frame
from tutoring.models import Course

SESSION = ["student", "session"]
# A turn that came live without a time has ours, and the tutor's export will have its own.
CLOCKS_DIFFER = pd.Timedelta(minutes=10)


def placed(course: Course, turns: pd.DataFrame) -> pd.DataFrame:
    """The turns, with their `position` from 1, and the stored `dialog` that each belongs to, if any.

    `student` is the primary key, as text. A session is a stored one if it has that student and name, and starts at the
    same time, or has the same words as far as both go and no clearly different start. `known` marks the turns that
    are stored with these very words, and `namesake` those of a new session whose name is taken.
    """
    turns = turns.assign(position=turns.groupby(SESSION).cumcount() + 1)
    stored = turns_frame(course)
    stored["session"] = stored.dialog.map(session_names(course)["name"]).astype("str")
    keys = [*SESSION, "position"]
    pairs = turns[[*keys, "text", "time"]].merge(stored[[*keys, "text", "time", "dialog"]], on=keys)
    pairs["known"] = pairs.text_x == pairs.text_y
    pairs["apart"] = (pairs.time_x - pairs.time_y).abs().where(pairs.position == 1)
    found = pairs.groupby([*SESSION, "dialog"]).agg(known=("known", "all"), apart=("apart", "first")).reset_index()
    same = found[(found.apart == pd.Timedelta(0)) | (found.known & ~(found.apart > CLOCKS_DIFFER))].drop_duplicates(
        SESSION
    )
    turns = turns.merge(same[[*SESSION, "dialog"]].astype({"dialog": "Int64"}), how="left")
    known = turns[["dialog", "position"]].merge(pairs[["dialog", "position", "known"]], how="left").known
    taken = pd.MultiIndex.from_frame(turns[SESSION]).isin(pd.MultiIndex.from_frame(found[SESSION]))
    return turns.assign(known=known.eq(True), namesake=taken & turns.dialog.isna())

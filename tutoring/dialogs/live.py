"""Turns that a tutor sends as they are made."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from datetime import datetime

import pandas as pd
from django.db import transaction
from django.utils import timezone

from tutoring.answers.single import todays_upload
from tutoring.answers.store import lock
from tutoring.changes import data_changed
from tutoring.dialogs.load import PLACE, stored_turns
from tutoring.dialogs.matching import SESSION
from tutoring.dialogs.store import store_turns
from tutoring.formats.errors import InputError, quoted
from tutoring.formats.turns import tidy_turns
from tutoring.models import Course, Student, Upload, User
from tutoring.uploads.importer import Importer
from tutoring.uploads.names import among, known

MAX_POSITION = 100_000


@dataclass(frozen=True)
class LiveTurn:
    """The columns of the turns file, and the turn's `position` in its session, from 1. `time` defaults to now."""

    student: str
    session: str
    position: int
    speaker: str
    text: str
    skill: str = ""
    kind: str = ""
    question: str = ""
    phase: str = ""
    expected: str = ""
    time: datetime | None = None
    match: float | None = None
    grade: float | None = None


@transaction.atomic
def store_live_turns(course: Course, sent: Sequence[LiveTurn], user: User | None = None) -> list[bool]:
    """Store all or none, in whatever order they come. Tells for each whether it was new.

    Student, session and position name a turn, so a retry is passed over. Other words in its place are an `InputError`.
    """
    if not sent:
        return []
    turns = _tidy(sent)
    lock(course)
    students = known(course, Student, turns.student.tolist())
    # Of two sessions with one name, the later goes on.
    stored = stored_turns(course).filter(dialog__student__in=set(students.values())).order_by("dialog", "upload", "pk")
    fields = ("dialog__student", "dialog__name", *PLACE, "text")
    rows = list(among(stored.values_list(*fields), "dialog__name", set(turns.session)))
    dialogs = {(student, name): dialog for student, name, dialog, _, _ in rows}
    said = {
        (student, name, place): text for student, name, dialog, place, text in rows if dialogs[student, name] == dialog
    }
    fresh, found = [], []
    for code, name, position, text in turns[[*SESSION, "position", "text"]].itertuples(index=False):
        student = students.get(code, code)
        fresh.append((student, name, position) not in said)
        found.append(dialogs.get((student, name)))
        if said.setdefault((student, name, position), text) != text:
            raise InputError(f"Session {quoted(name)} already has other words at position {position}.")
    if any(fresh):
        turns = turns.assign(dialog=pd.array(found, "Int64"))[fresh]
        importer = Importer(todays_upload(course, Upload.Source.LIVE, user, kind="turns"))
        store_turns(importer, turns.assign(student=turns.student.map(importer.students(turns.student.unique()))))
        data_changed(course)
    return fresh


def _tidy(sent: Sequence[LiveTurn]) -> pd.DataFrame:
    """As the file's reader would have them. An error's line is the turn's number in `sent`."""
    if not all(1 <= turn.position <= MAX_POSITION for turn in sent):
        raise InputError(f"A turn's position in its session runs from 1 to {MAX_POSITION:,}.")
    given = pd.DataFrame(map(asdict, sent), index=range(1, len(sent) + 1), dtype=object)
    given["time"] = [(turn.time or timezone.now()).isoformat() for turn in sent]
    cells = given.map(lambda value: "" if value is None else str(value).replace("\0", "").strip())
    return tidy_turns(cells).assign(position=[turn.position for turn in sent])

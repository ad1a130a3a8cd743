"""Writing turns, and clearing up after an upload of them is undone."""

import pandas as pd
from django.db.models import Exists, OuterRef

from tutoring.answers.store import delete_rows
from tutoring.dialogs.load import TEXTS
from tutoring.dialogs.matching import SESSION
from tutoring.formats.text import SKILL_SEPARATOR
from tutoring.models import Dialog, ReplyGrade, Topic, Turn, Upload
from tutoring.uploads.importer import Importer
from tutoring.uploads.names import batches

TURNS_AT_ONCE = 5_000


def skill_names(cells: pd.Series) -> list[str]:
    return sorted({name for cell in cells.unique() if cell for name in cell.split(SKILL_SEPARATOR)})


def store_turns(importer: Importer, turns: pd.DataFrame) -> None:
    """`turns` have a `position`, the student's primary key, and a `dialog`, which is missing for a new session."""
    microseconds = (turns.time - pd.Timestamp(0, tz="UTC")) // pd.Timedelta(microseconds=1)
    rows = turns[["position", "match", "grade", *TEXTS]].assign(
        dialog_id=_dialogs(importer, turns),
        topic_id=turns.skill.map(_topics(importer, turns.skill)).astype("Int64"),
        time=microseconds.astype("Int64"),
    )
    for start in range(0, len(rows), TURNS_AT_ONCE):
        block = rows.iloc[start : start + TURNS_AT_ONCE].astype(object)
        records = block.where(block.notna(), None).to_dict("records")
        with importer.step(start / len(rows)):
            Turn.objects.bulk_create(Turn(upload=importer.upload, **record) for record in records)


def tidy(upload: Upload) -> None:
    """Remove the sessions, grades and topics that no turn needs any more."""
    graded = Turn.objects.filter(dialog=OuterRef("dialog"), position=OuterRef("position"), text=OuterRef("text"))
    delete_rows(ReplyGrade.objects.filter(~Exists(graded), dialog__student__course=upload.course))
    delete_rows(Dialog.objects.filter(student__course=upload.course, turns=None))
    delete_rows(Topic.objects.filter(course=upload.course, turns=None))


def _dialogs(importer: Importer, turns: pd.DataFrame) -> pd.Series:
    new = turns.loc[turns.dialog.isna(), SESSION].drop_duplicates()
    made = [Dialog(student_id=int(student), name=name) for student, name in new.itertuples(index=False)]
    for batch in batches(made):
        with importer.step(0):
            Dialog.objects.bulk_create(batch)
    pks = turns[SESSION].merge(new.assign(pk=[dialog.pk for dialog in made]), how="left").pk
    return turns.dialog.astype("Int64").fillna(pks.astype("Int64").set_axis(turns.index))


def _topics(importer: Importer, cells: pd.Series) -> dict[str, int]:
    course, skills = importer.upload.course, importer.skills(skill_names(cells))
    stored = {
        frozenset(skill.pk for skill in each.skills.all()): each.pk for each in course.topics.prefetch_related("skills")
    }
    topics = {}
    for cell in filter(None, cells.unique()):
        wanted = frozenset(skills[name] for name in cell.split(SKILL_SEPARATOR))
        if wanted not in stored:
            with importer.step(0):
                topic = course.topics.create()
                topic.skills.set(wanted)
            stored[wanted] = topic.pk
        topics[cell] = stored[wanted]
    return topics

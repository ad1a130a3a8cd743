"""Reading a course's stored answers."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

import numpy as np
import pandas as pd
from django.db import connection
from django.db.models import Exists, F, OuterRef, QuerySet, Value
from django.db.models.functions import Coalesce

from tutoring.formats.text import SKILL_SEPARATOR, spread
from tutoring.models import Answer, Course, Question, Student, Upload

# NumPy's own mark for a missing time.
NO_TIME = np.iinfo(np.int64).min
STUDENTS_AT_ONCE = 500
COLUMNS: dict[str, tuple[Any, str]] = {
    "id": (F("pk"), "i8"),
    "student": (F("student"), "i8"),
    "question": (F("question"), "i8"),
    "position": (F("position"), "i8"),
    "time": (Coalesce("time", Value(int(NO_TIME))), "i8"),
    "score": (F("score"), "f8"),
    "uploaded": (Coalesce("uploaded_score", "score"), "f8"),
    "deleted": (F("deleted"), "?"),
    "sitting": (F("sitting"), "O"),
}


def latest(course: Course, among: list[int] | None = None) -> QuerySet[Answer]:
    """The last version of each answer, even if it was deleted. `among` holds primary keys of the course's answers."""
    # Excluding, because a filter on the upload would tempt the database away from the index by student.
    unfinished = course.uploads.exclude(state=Upload.State.DONE)
    whole = Answer.objects.filter(student__course=course).exclude(upload__in=unfinished)
    rows = whole if among is None else Answer.objects.filter(pk__in=among).exclude(upload__in=unfinished)
    if not whole.filter(replaces=True).exists():
        return rows
    regrades = Answer.objects.filter(replaces=True).exclude(upload__in=unfinished)
    same = {"student": OuterRef("student"), "position": OuterRef("position")}
    return rows.exclude(Exists(regrades.filter(**same, pk__gt=OuterRef("pk"))))


def counted(course: Course, among: list[int] | None = None) -> QuerySet[Answer]:
    """The course's answers, each once."""
    return latest(course, among).filter(deleted=False)


def fetch(rows: QuerySet[Answer], *names: str) -> np.ndarray:
    """These `COLUMNS` as a structured array, with no Python object kept for a row."""
    sql, parameters = rows.values_list(*(COLUMNS[name][0] for name in names)).query.sql_with_params()
    with connection.cursor() as cursor, connection.wrap_database_errors:
        cursor.execute(sql, parameters)
        return np.fromiter(cursor.cursor, dtype=[(name, COLUMNS[name][1]) for name in names])


def answers_frame(course: Course, without: Collection[int] = ()) -> pd.DataFrame:
    """The tidy frame, less excluded questions and the students `without`. `student` is the primary key, as text."""
    students = [pk for pk in course.students.order_by("pk").values_list("pk", flat=True) if pk not in without]
    questions = dict(course.questions.filter(excluded=False).values_list("pk", "name"))
    found, sittings = _columns(counted(course), students)
    question = pd.Index(list(questions), dtype="int64").get_indexer(found.pop("question"))
    order = np.argsort(found.pop("position"))
    order = order[question[order] >= 0]
    index, question, tags = pd.RangeIndex(len(order)), question[order], skill_names(course)
    columns = {
        "student": spread(np.searchsorted(students, found["student"])[order], list(map(str, students)), index),
        "question": spread(question, list(questions.values()), index),
        "skill": spread(question, [tags.get(pk, "") for pk in questions], index),
        "score": found["score"][order],
        "time": as_times(found["time"][order]),
        "sitting": spread(found["sitting"][order], sittings, index),
    }
    return pd.DataFrame(columns, copy=False)


def _columns(rows: QuerySet[Answer], students: Sequence[int]) -> tuple[dict[str, np.ndarray], list[str]]:
    """Each column whole, with `sitting` as positions in the list of names."""
    parts: dict[str, list[np.ndarray]] = {
        name: [] for name in ("student", "question", "position", "score", "time", "sitting")
    }
    sittings: list[str] = []
    for start in range(0, max(len(students), 1), STUDENTS_AT_ONCE):
        block = fetch(rows.filter(student__in=students[start : start + STUDENTS_AT_ONCE] or [0]), *parts)
        codes, names = pd.factorize(block["sitting"])
        for name, pieces in parts.items():
            pieces.append(codes + len(sittings) if name == "sitting" else block[name].copy())
        sittings += list(names)
    return {name: np.concatenate(parts.pop(name)) for name in list(parts)}, sittings


def student_answers(student: Student, **only: Any) -> pd.DataFrame:
    """One student's answers in the order of answering, with those to `excluded` questions. `only` filters them."""
    rows = counted(student.course).filter(student=student, **only)
    fields = {"id": "pk", "question": "question__name", "assessment": "question__assessment", "skill": "question"}
    fields |= {name: name for name in ("score", "time", "sitting", "seconds")} | {"excluded": "question__excluded"}
    ordered = rows.order_by(F("time").asc(nulls_first=True), "position").values_list(*fields.values())
    frame = pd.DataFrame(list(ordered), columns=list(fields), dtype=object)
    tags = skill_names(student.course, {"question__in": rows.values("question")})
    frame = frame.assign(
        skill=[tags.get(pk, "") for pk in frame.skill], time=as_times(frame.time.fillna(NO_TIME).to_numpy("int64"))
    )
    texts = dict.fromkeys(("question", "assessment", "skill", "sitting"), "str")
    return frame.astype(texts | {"id": "int64", "score": float, "seconds": float, "excluded": bool})


def skill_names(course: Course, only: Mapping[str, Any] | None = None) -> dict[int, str]:
    """The skills of each question that has any, as the tidy frame joins them."""
    tags: dict[int, list[str]] = {}
    links = Question.skills.through.objects.filter(skill__course=course, **(only or {}))
    for question, skill in links.values_list("question", "skill__name"):
        tags.setdefault(question, []).append(skill)
    return {question: SKILL_SEPARATOR.join(sorted(skills)) for question, skills in tags.items()}


def as_times(microseconds: np.ndarray) -> pd.Series:
    return pd.Series(microseconds.view("datetime64[us]")).dt.tz_localize("UTC")


def as_microseconds(times: pd.Series) -> np.ndarray:
    return times.dt.tz_convert(None).to_numpy("datetime64[us]").view("int64")

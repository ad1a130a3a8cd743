"""A course's stored turns and tests as frames. `student` is the primary key, as text."""

from collections.abc import Collection

import pandas as pd
from django.db.models import QuerySet

from tutoring.formats.turns import COLUMNS
from tutoring.models import Course, Dialog, PrePostResult, ReplyGrade, Topic, Turn, Upload

PLACE = ["dialog", "position"]
TEXTS = ["speaker", "kind", "text", "question", "phase", "expected"]


def stored_turns(course: Course) -> QuerySet[Turn]:
    return Turn.objects.filter(upload__course=course, upload__state=Upload.State.DONE)


def turns_frame(course: Course, without: Collection[int] = (), **only: object) -> pd.DataFrame:
    """The turns that count, as `read_turns` gives them, with `dialog` and `position`. `only` filters the query.

    `session` is the dialog's primary key, as text, and `grade` includes those given on the site: `graded_here`.
    """
    types = dict.fromkeys(["dialog__student", *PLACE], "int64") | dict.fromkeys(TEXTS, "str")
    types |= {"topic": "Int64", "time": "Int64", "match": "float", "grade": "float"}
    turns = _frame(stored_turns(course).filter(**only).order_by("upload", "pk"), types)
    turns = turns[~turns.dialog__student.isin(without)]
    if turns.duplicated(PLACE).any():  # A later copy that leaves out a grade or a match does not take it away.
        turns[["match", "grade"]] = turns.groupby([*PLACE, "text"])[["match", "grade"]].ffill()
    turns = turns.drop_duplicates(PLACE, keep="last").sort_values(PLACE, ignore_index=True)
    grades = ReplyGrade.objects.filter(dialog__student__course=course, **only)
    given = _frame(grades, {name: types[name] for name in (*PLACE, "text")} | {"value": "float"})
    skill = turns.topic.map(_topics(course)).astype("str").groupby(turns.dialog).ffill().groupby(turns.dialog).bfill()
    ours = turns.merge(given, how="left").value
    return turns.drop(columns=["dialog__student", "topic"]).assign(
        session=turns.dialog.astype("str"),
        student=turns.dialog__student.astype("str"),
        skill=skill.fillna(""),
        time=pd.to_datetime(turns.time, unit="us", utc=True).dt.as_unit("us"),
        grade=ours.fillna(turns.grade),
        graded_here=ours.notna(),
    )


def session_names(course: Course) -> pd.DataFrame:
    """`student__code` and `name`, by the dialog's primary key."""
    dialogs = Dialog.objects.filter(student__course=course).order_by("pk")
    return _frame(dialogs, {"pk": "int64", "student__code": "str", "name": "str"}).set_index("pk")


def turns_file(course: Course) -> pd.DataFrame:
    """The turns as a file would hold them, with students' IDs, sessions' names and every grade."""
    names = session_names(course)
    repeat = names.groupby(["student__code", "name"]).cumcount() + 1
    session = names["name"].where(repeat == 1, names["name"] + " #" + repeat.astype("str"))
    turns = turns_frame(course)
    turns = turns.assign(session=turns.dialog.map(session), student=turns.dialog.map(names.student__code))
    return turns[list(COLUMNS)]


def pre_post_frame(course: Course, without: Collection[int] = ()) -> pd.DataFrame:
    """The results that count, as `read_pre_post` gives them."""
    rows = PrePostResult.objects.filter(upload__course=course, upload__state=Upload.State.DONE).order_by("pk")
    types = {"upload": "int64", "student": "int64", "skill__name": "str", "test": "str"}
    tests = _frame(rows, types | {"score": "float", "seconds": "float"}).rename(columns={"skill__name": "skill"})
    latest = tests.upload == tests.groupby(["student", "skill", "test"]).upload.transform("max")
    tests = tests[latest & ~tests.student.isin(without)]
    return tests.drop(columns="upload").astype({"student": "str"}).reset_index(drop=True)


def _frame(rows: QuerySet, types: dict[str, str]) -> pd.DataFrame:
    return pd.DataFrame(list(rows.values_list(*types)), columns=list(types), dtype=object).astype(types)


def _topics(course: Course) -> dict[int, str]:
    names: dict[int, list[str]] = {}
    for topic, skill in Topic.skills.through.objects.filter(topic__course=course).values_list("topic", "skill__name"):
        names.setdefault(topic, []).append(skill)
    return {topic: "~~".join(sorted(skills)) for topic, skills in names.items()}

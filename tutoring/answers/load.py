"""A course's stored answers as a tidy frame."""

from collections.abc import Collection

import pandas as pd

from tutoring.models import Answer, Course, Question, Upload


def answers_frame(course: Course, without: Collection[int] = ()) -> pd.DataFrame:
    """The answers that count, less those of the students `without`. `student` is the primary key, as text."""
    fields = ["student", "question", "score", "time", "sitting"]
    rows = Answer.objects.filter(upload__course=course, upload__state=Upload.State.DONE, question__excluded=False)
    frame = pd.DataFrame(list(rows.order_by("pk").values_list(*fields)), columns=fields)
    frame = frame[~frame.student.isin(without)].reset_index(drop=True)
    tags: dict[int, list[str]] = {}
    links = Question.skills.through.objects.filter(question__course=course).order_by("skill__name")
    for question, skill in links.values_list("question", "skill__name"):
        tags.setdefault(question, []).append(skill)
    return frame.assign(
        student=frame.student.astype(str),
        skill=frame.question.map({question: "~~".join(skills) for question, skills in tags.items()}).fillna(""),
        question=frame.question.map(dict(course.questions.values_list("pk", "name"))),
        time=pd.to_datetime(frame.time.astype("Int64"), unit="us", utc=True).dt.as_unit("us"),
    )

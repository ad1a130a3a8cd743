"""Whether a file holds the same work as the course, new attempts, or another quiz."""

import numpy as np
import pandas as pd

from tutoring.answers.load import NO_TIME, counted, fetch
from tutoring.answers.matching import Matches
from tutoring.answers.store import repeats_of
from tutoring.formats.errors import quoted
from tutoring.formats.reading import Reading
from tutoring.formats.text import QUIZ_SEPARATOR
from tutoring.models import Course, Upload

SAME, ATTEMPTS = "same", "attempts"
# Of a file's attempts, this many are looked for under other quizzes' names.
SAMPLE = 200


def twin(upload: Upload) -> Upload | None:
    """An imported upload of the very same file."""
    done = upload.course.uploads.filter(state=Upload.State.DONE).exclude(pk=upload.pk).exclude(digest="")
    return done.filter(digest=upload.digest).order_by("pk").last()


def untimed_among(upload: Upload) -> np.ndarray | None:
    """New attempts are no stored answers, unless this very file has already brought them."""
    if upload.choices.get("overlap") != ATTEMPTS:
        return None
    earlier = twin(upload)
    if earlier is None or not upload.preview.get("repeated"):
        return np.empty(0, dtype=np.int64)
    return np.concatenate([fetch(earlier.answers.all(), "id")["id"], repeats_of(earlier)])


def doubt(upload: Upload, reading: Reading, keys: pd.DataFrame, matches: Matches) -> str:
    """Why the user must say which it is, if they must."""
    if upload.choices.get("overlap") in (SAME, ATTEMPTS):
        return ""
    stored = matches.id > 0
    loose = stored & (keys.time == NO_TIME).to_numpy()
    if loose.any():
        differing = int(matches.differs[loose].sum())
        fuller = stored.all() or matches.incomplete.isdisjoint(keys.question[loose].unique().tolist())
        if differing or not fuller:
            return (
                f"The file has no times, and in {loose.sum():,} of its {len(keys):,} answers the course already has "
                f"that student's answer to that question. The score differs in {differing:,} of them."
            )
    elif named_by_file(reading) and not upload.choices.get("assessment") and not stored.any():
        questions = keys.question[keys.question > 0].unique().tolist()[:SAMPLE]
        if counted(upload.course).filter(question__in=questions).exists():
            return (
                f"Going by its name, the file holds the quiz {quoted(reading.assessment)}. The course has a quiz of "
                "that name, but none of this file's answers."
            )
    return ""


def same_quiz(course: Course, reading: Reading, keys: pd.DataFrame) -> str:
    """The stored quiz that this file exports again under another file name, as the times of its attempts show."""
    if not named_by_file(reading) or keys.question.any():
        return ""
    timed = keys[(keys.student > 0) & (keys.time != NO_TIME)]
    # A bare date, in any time zone, does not tell one quiz from another.
    attempts = timed.loc[timed.time % (900 * 10**6) != 0, ["student", "time"]].drop_duplicates()
    attempts = attempts.iloc[:: len(attempts) // SAMPLE + 1]
    stored = counted(course).filter(student__in=attempts.student.tolist(), time__in=attempts.time.tolist())
    columns = ["student", "time", "quiz", "question"]
    rows = list(stored.values_list("student", "time", "question__assessment", "question__name"))
    shared = pd.DataFrame(rows, columns=columns).astype({"student": "int64", "time": "int64"}).merge(attempts)
    if shared.quiz.nunique() != 1 or len(shared.drop_duplicates(["student", "time"])) < min(len(attempts), 2):
        return ""
    quiz = shared.quiz.iloc[0]
    renamed = {quiz + name.removeprefix(reading.assessment) for name in reading.answers.question.unique()}
    return quiz if renamed.issuperset(shared.question) else ""


def named_by_file(reading: Reading) -> bool:
    return bool(reading.assessment) and reading.answers.question.iloc[0].startswith(reading.assessment + QUIZ_SEPARATOR)

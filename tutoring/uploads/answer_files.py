"""Uploads of answers."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np
import pandas as pd

from tutoring.answers import store
from tutoring.answers.live import with_client_ids
from tutoring.answers.load import NO_TIME, as_microseconds, fetch, latest
from tutoring.answers.matching import Matches, match
from tutoring.formats.answers import read_answers
from tutoring.formats.options import Options
from tutoring.formats.reading import Reading
from tutoring.formats.text import distinct, each
from tutoring.models import Answer, Upload
from tutoring.uploads import overlap
from tutoring.uploads.answer_notes import counts, describe, notes
from tutoring.uploads.cast import Cast
from tutoring.uploads.importer import Importer
from tutoring.uploads.kinds import Plan
from tutoring.uploads.names import batches
from tutoring.uploads.quiz_names import QuizNamer

SHOWN = ["student", "name", "section", "question", "skill", "score", "time"]


@dataclass
class Comparison:
    """A file's answers beside the course's."""

    reading: Reading
    cast: Cast
    keys: pd.DataFrame
    matches: Matches


def plan(upload: Upload, content: bytes, options: Options) -> Plan:
    namer = QuizNamer(upload)
    options = replace(options, name_quiz=namer)
    found = _compare(upload, read_answers(content, options))
    if not options.assessment and (quiz := overlap.same_quiz(upload.course, found.reading, found.keys)):
        found = _compare(upload, read_answers(content, replace(options, assessment=quiz)))
        found.reading.notes.append(f'The times show that this is a later export of "{quiz}".')
    reading, cast, matches = found.reading, found.cast, found.matches
    voided = [
        answer
        for ids in batches(reading.voided)
        for answer in with_client_ids(upload.course, ids).filter(deleted=False)
    ]
    return Plan(
        counts=counts(cast, matches),
        rows=reading.answers[SHOWN],
        store=partial(_store, found, voided),
        notes=[*reading.notes, *notes(cast, matches, len(voided))],
        skipped=reading.skipped,
        doubt=overlap.doubt(upload, reading, found.keys, matches),
        reading=describe(reading)
        | {
            "overlaps": bool(matches.id[found.keys.time == NO_TIME].any()),
            "file_key": namer.key,
            "named_quiz": reading.assessment if overlap.named_by_file(reading) else "",
        },
    )


def _compare(upload: Upload, reading: Reading) -> Comparison:
    answers = reading.answers
    cast = Cast(upload.course, answers)
    columns = {
        "student": _keys(answers.student, cast.known_students),
        "question": _keys(answers.question, cast.known_questions),
        "time": as_microseconds(answers.time),
        "score": answers.score.to_numpy(),
    }
    keys = pd.DataFrame(columns, copy=False)
    return Comparison(reading, cast, keys, match(keys, latest(upload.course), overlap.untimed_among(upload)))


def _keys(names: pd.Series, pks: dict[str, int]) -> np.ndarray:
    codes, values = distinct(names)
    return np.array([pks.get(name, 0) for name in values.tolist()], dtype=np.int64)[codes]


def _store(found: Comparison, voided: list[Answer], importer: Importer) -> None:
    upload, answers, matches = importer.upload, found.reading.answers, found.matches
    students, questions = found.cast.store(importer)
    student, question = _keys(answers.student, students), _keys(answers.question, questions)
    written = (matches.id == 0) | matches.differs
    with importer.step(0):
        first = store.reserve_positions(upload, len(answers))
        store.keep_repeats(upload, matches.id[~written])
        Answer.objects.bulk_create(_voiding(answer, upload) for answer in voided)
    # In the order of the index, so that each transaction touches few of its pages.
    places = np.flatnonzero(written)
    bulk = places[: -store.NEWEST]
    places[: len(bulk)] = bulk[np.argsort(student[bulk] << 32 | question[bulk])]
    optional = _optional(answers, upload)
    for start in range(0, len(places), store.ROWS_AT_ONCE):
        at = places[start : start + store.ROWS_AT_ONCE]
        regraded, time = matches.differs[at], found.keys.time.to_numpy()[at]
        columns = {
            "upload_id": upload.pk,
            "student_id": student[at],
            "question_id": question[at],
            "position": np.where(regraded, matches.position[at], first + at),
            "score": answers.score.to_numpy()[at],
            "time": pd.arrays.IntegerArray(time, time == NO_TIME),
        }
        columns |= {name: values.array[at] for name, values in optional.items()}
        if regraded.any():
            columns["replaces"] = regraded
            _keep_times(columns["time"], matches.id[at], regraded & (time == NO_TIME))
        with importer.step(start / len(places), f"Stored {start:,} of {len(places):,} answers"):
            store.insert(pd.DataFrame(columns))


def _optional(answers: pd.DataFrame, upload: Upload) -> dict[str, pd.Series]:
    """The further columns that the file fills."""
    texts = {"sitting": answers.sitting, "client_id": answers.get("statement")}
    if upload.choices.get("overlap") == overlap.ATTEMPTS and answers.time.isna().all():
        texts["sitting"] = each(answers.sitting, lambda name: name and f"{name} (upload {upload.pk})")
    filled = {name: cells for name, cells in texts.items() if cells is not None and (cells != "").any()}
    return filled | ({"seconds": answers.seconds} if answers.seconds.notna().any() else {})


def _keep_times(times: pd.arrays.IntegerArray, ids: np.ndarray, untimed: np.ndarray) -> None:
    """A regrade from a file without times leaves the answer its time."""
    for places in batches(np.flatnonzero(untimed).tolist()):
        stored = dict(Answer.objects.filter(pk__in=ids[places].tolist()).values_list("pk", "time"))
        times[places] = [stored.get(pk) for pk in ids[places].tolist()]


def _voiding(answer: Answer, upload: Upload) -> Answer:
    answer.pk, answer.upload, answer.replaces, answer.deleted = None, upload, True, True
    return answer


def hand_over(upload: Upload) -> None:
    """Pass each answer that another upload holds too to the first such upload."""
    own = fetch(upload.answers.all(), "id")["id"]
    others = upload.course.uploads.filter(state=Upload.State.DONE, kind="answers").exclude(pk=upload.pk)
    for heir in others.exclude(digest="").order_by("last_position"):
        shared = np.isin(own, store.repeats_of(heir))
        for ids in batches(own[shared].tolist(), 10_000):
            with store.short_transaction():
                Answer.objects.filter(pk__in=ids).update(upload=heir)
        own = own[~shared]

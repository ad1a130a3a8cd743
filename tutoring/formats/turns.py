"""The turns of tutoring dialogs, and short written answers, which are read as dialogs of one question and one reply."""

from collections.abc import Collection
from functools import partial
from hashlib import sha256

import numpy as np
import pandas as pd

from tutoring.formats.containers import Source
from tutoring.formats.errors import InputError, gather, listed, reject
from tutoring.formats.headers import has, has_field
from tutoring.formats.options import Options
from tutoring.formats.tables import read_table
from tutoring.formats.text import each, join_skills, key, student_id, tidy_name
from tutoring.formats.times import times
from tutoring.formats.values import numbers, scores

REQUIRED = ("session", "student", "skill", "speaker", "text")
COLUMNS = (*REQUIRED, "kind", "question", "time", "phase", "expected", "match", "grade")
WRITTEN_REQUIRED = ("student", "question", "text", "expected")
MAX_NAME, MAX_TEXT = 200, 20_000
OTHER_HEADERS = {
    "session": "session id, dialog, dialog id, dialogue, dialogue id, conversation, conversation id",
    "speaker": "role, actor, sender",
    "text": "utterance, message, content, answer, student answer, reply, response, student response",
    "kind": "type, move, dialog move",
    "expected": "expected answer, expected reply, reference, reference answer, model answer, correct answer",
    "asked": "question text, prompt",
    "match": "semantic match",
}


def holds_turns(keys: Collection[str]) -> bool:
    """Whether headers with these keys are those of turns, or of written answers with their reference answers."""

    def found(name: str) -> bool:
        return any(key(header) in keys for header in (name, *OTHER_HEADERS[name].split(",")))

    # Beside scores, "correct answer" is the key of a quiz that has been marked already.
    marked = has_field(set(keys) - {"grade"}, "score") or (has(keys, "correct answer") and has_field(keys, "score"))
    return has(keys, "speaker", "text") or (found("text") and (found("speaker") or found("expected")) and not marked)


def read_turns(source: Source, options: Options | None = None) -> pd.DataFrame:
    """One row per turn, in order, with all of `COLUMNS`. The student's own turns have the speaker "student"."""
    options = options or Options()
    table = read_table(source, ("student",), (*COLUMNS, "asked", "max"), sheet=options.sheet)
    for name, others in OTHER_HEADERS.items():
        headers = [header for other in others.split(",") for header in table if key(header) == key(other)]
        if name not in table and headers:
            table = table.rename(columns={headers[0]: name})
    written = "speaker" not in table and ("session" not in table or "expected" in table) and "kind" not in table
    if written and "question" not in table and "asked" in table:
        table["question"] = table.asked
    if missing := [name for name in (WRITTEN_REQUIRED if written else REQUIRED) if name not in table]:
        raise InputError(
            f"The file has no column {listed(missing)}. Dialogs need {listed(REQUIRED)}, and written answers need "
            f"{listed(WRITTEN_REQUIRED)}. Its columns are {listed(list(table.columns))}."
        )
    if table.empty:
        raise InputError("The file has no rows under its header.")
    turns = _written_answers(table, options) if written else tidy_turns(table, options)
    if not (turns.speaker == "student").any():
        speakers = listed(turns.speaker.unique().tolist())
        raise InputError(
            f'No turn has the speaker "student", so there is nothing to score. The speakers are {speakers}.'
        )
    return turns


def tidy_turns(table: pd.DataFrame, options: Options | None = None) -> pd.DataFrame:
    """Checks and converts cells of text, indexed by line. A session's student and skill need be given only once."""
    options = options or Options()
    turns = table.reindex(columns=[*COLUMNS, "max"], fill_value="").astype("str")
    for name, tidy in (("student", student_id), ("skill", join_skills), ("kind", str.casefold)):
        turns[name] = each(turns[name], tidy).astype("str")
    for name in ("session", "speaker", "question", "phase"):
        turns[name] = each(turns[name], tidy_name).astype("str")
    turns["question"] = each(turns.question, _shortened).astype("str")
    named = turns.student.mask(turns.student == "").groupby(turns.session)
    turns["student"] = turns.student.mask(
        (turns.student == "") & (named.transform("nunique") == 1), named.transform("first")
    )
    session = turns.groupby(["student", "session"], sort=False).ngroup()
    turns["skill"] = turns.skill.mask(turns.skill == "").groupby(session).ffill().groupby(session).bfill().fillna("")
    own = (turns.speaker.str.normalize("NFKC").str.casefold().str.strip(".:") == "student") | (
        (turns.speaker == turns.student) & (turns.student != "")
    )

    def check(name: str, limit: int) -> None:
        if name in ("session", "student", "speaker"):
            reject(turns[name], turns[name] == "", f"the {name} is missing")
        reject(turns[name], turns[name].str.len() > limit, f"{{}} is longer than the limit of {limit:,} characters")

    def logged() -> pd.Series:
        match = numbers(turns.match)
        reject(turns.match, match.abs() > 1, "the match {} is not between -1 and 1")
        return match

    def graded() -> pd.Series:
        grade = scores(turns.grade, numbers(turns["max"]).fillna(options.maximum or np.nan))
        reject(turns.grade, grade.notna() & ~own & (turns.speaker != ""), "the grade {} is not on a student's turn")
        return grade

    limits = dict.fromkeys(("session", "student", "speaker", "kind", "phase"), MAX_NAME)
    limits |= dict.fromkeys(("text", "expected"), MAX_TEXT) | {"skill": 5 * MAX_NAME}
    time, match, grade, *_ = gather(
        lambda: times(turns.time, options.date_order, options.time_zone),
        logged,
        graded,
        *(partial(check, name, limit) for name, limit in limits.items()),
    )
    turns = turns.assign(speaker=turns.speaker.mask(own, "student"), time=time, match=match.where(own), grade=grade)
    return turns[list(COLUMNS)].reset_index(drop=True)


def _written_answers(table: pd.DataFrame, options: Options) -> pd.DataFrame:
    """A reference answer, like a question's wording and skill, need stand on only one of the question's rows."""
    reject(table.question, table.question == "", "the question is missing")
    table = table.assign(asked=table.get("asked", table.question))
    for name in table.columns.intersection(["expected", "asked", "skill"]):
        given = table[name].mask(table[name] == "")
        table[name] = given.fillna(given.groupby(table.question).transform("first")).fillna("")
    replies = tidy_turns(table.assign(session="-", speaker="student", kind=""), options)
    replies["skill"] = each(table.skill, join_skills).astype("str").array if "skill" in table else ""
    name = replies.question + replies.time.dt.strftime(", %Y-%m-%d %H:%M:%S").fillna("")
    attempt = replies.groupby([replies.student, name]).cumcount() + 1
    replies["session"] = name.where(attempt == 1, name + " (" + attempt.astype("str") + ")")
    asked = table.asked.str.slice(0, MAX_TEXT).array
    questions = replies.assign(speaker="Question", kind="question", text=asked, match=np.nan, grade=np.nan)
    return pd.concat([questions, replies.assign(expected="")]).sort_index(kind="stable").reset_index(drop=True)


def _shortened(question: str) -> str:
    """A question may go by its whole wording. Its name is then the start, with a mark that keeps it apart."""
    return question if len(question) <= 120 else f"{question[:110]}… {sha256(question.encode()).hexdigest()[:6]}"

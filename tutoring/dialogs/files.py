"""Uploads of turns, and of pre- and post-tests."""

import pandas as pd

from tutoring.dialogs.matching import SESSION, placed
from tutoring.dialogs.store import TURNS_AT_ONCE, skill_names, store_turns
from tutoring.formats.options import Options
from tutoring.formats.pre_post import read_pre_post
from tutoring.formats.text import SKILL_SEPARATOR
from tutoring.formats.turns import read_turns
from tutoring.models import PrePostResult, Skill, Student, Upload
from tutoring.uploads.importer import Importer
from tutoring.uploads.kinds import Count, Plan
from tutoring.uploads.names import batches, known


def plan_turns(upload: Upload, content: bytes, options: Options) -> Plan:
    read = read_turns(content, options)
    students, _, counts = _cast(upload, read)
    # A student who is new to the course goes by a name that is no primary key.
    keys = {code: str(students.get(code, f"new {code}")) for code in read.student.unique()}
    turns = placed(upload.course, read.assign(student=read.student.map(keys)))
    sessions = turns.drop_duplicates(SESSION)

    def store(importer: Importer) -> None:
        store_turns(importer, turns.assign(student=read.student.map(importer.students(keys))))

    session = turns.groupby(SESSION).ngroup()
    blind = (turns.expected == "").groupby(session).cummin() & turns.match.isna() & turns.grade.isna()
    notes = {
        "Sessions that the course holds already, and that count once": sessions.dialog.notna().sum(),
        "Sessions that are added as new ones, although their student has another of that name": sessions.namesake.sum(),
        "Sessions without a skill, which tell nothing about any one skill": (sessions.skill == "").sum(),
        "Replies with no expected reply, match or grade, which stay unscored until you grade some": (
            blind & (turns.speaker == "student") & (turns.kind != "closed")
        ).sum(),
    }
    counts += [
        Count("Sessions", len(sessions), sessions.dialog.isna().sum()),
        Count("Turns", len(turns), (~turns.known).sum()),
    ]
    return Plan(counts, read, store, _applying(notes))


def plan_tests(upload: Upload, content: bytes, options: Options) -> Plan:
    read = read_pre_post(content, options)
    given = read.dropna(subset="score")
    students, skills, counts = _cast(upload, given)
    tests = given.assign(skill=given.skill.str.split(SKILL_SEPARATOR)).explode("skill")

    def store(importer: Importer) -> None:
        pks, skill_pks = importer.students(tests.student.unique()), importer.skills(tests.skill.unique())
        for batch in batches(tests.astype(object).where(tests.notna(), None).to_dict("records"), TURNS_AT_ONCE):
            with importer.step(0.5):
                PrePostResult.objects.bulk_create(
                    PrePostResult(
                        upload=importer.upload,
                        student_id=pks[row["student"]],
                        skill_id=skill_pks[row["skill"]],
                        **{name: row[name] for name in ("test", "score", "seconds")},
                    )
                    for row in batch
                )

    stored = PrePostResult.objects.filter(upload__course=upload.course, upload__state=Upload.State.DONE)
    incoming = zip(tests.student.map(students), tests.skill.map(skills), tests.test, strict=True)
    notes = {
        "Rows without a score, which are left out": len(read) - len(given),
        "Stored results that these replace": len(set(stored.values_list("student", "skill", "test")) & set(incoming)),
    }
    counts += [Count(f"{test.title()}-test results", (given.test == test).sum()) for test in ("pre", "post")]
    return Plan(counts, given, store, _applying(notes))


def _cast(upload: Upload, rows: pd.DataFrame) -> tuple[dict[str, int], dict[str, int], list[Count]]:
    """The students and skills of these rows that the course knows, and how many there are."""
    codes, names = list(rows.student.unique()), skill_names(rows.skill)
    students, skills = known(upload.course, Student, codes), known(upload.course, Skill, names)
    counts = [
        Count("Students", len(codes), len(codes) - len(students)),
        Count("Skills", len(names), len(names) - len(skills)),
    ]
    return students, skills, counts


def _applying(notes: dict[str, int]) -> list[str]:
    return [f"{words}: {count:,}." for words, count in notes.items() if count]

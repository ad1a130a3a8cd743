"""The students, questions and skills that some answers name, set against those of the course."""

import pandas as pd

from tutoring.formats.skill_maps import match_questions
from tutoring.formats.text import SKILL_SEPARATOR, repeats
from tutoring.models import Course, Question, Skill, Student, Upload
from tutoring.models.uploads import Mention
from tutoring.uploads import fields
from tutoring.uploads.fields import Values
from tutoring.uploads.importer import Importer
from tutoring.uploads.names import Named, among, known


class Cast:
    """Answers may fill in and update what other answers said. They never overrule a roster, a skill map or a person."""

    def __init__(self, course: Course, answers: pd.DataFrame) -> None:
        self.course = course
        self.students = _described(answers, "student", "name", "section")
        self.questions = _described(answers, "question", "assessment")
        self.varying = set()
        for question, cell in _pairs(answers, "question", "skill"):
            skills = self.questions[question].setdefault("skills", set())
            if skills and skills != set(cell.split(SKILL_SEPARATOR)):
                self.varying.add(question)
            skills.update(cell.split(SKILL_SEPARATOR))
        self.known_students = known(course, Student, self.students)
        self.known_questions = known(course, Question, self.questions)
        self._adopt_mapped_questions()
        _defer(Student, self.students, self.known_students)
        self.stored_questions = _defer(Question, self.questions, self.known_questions)
        self.skills = sorted({skill for values in self.questions.values() for skill in values.get("skills", ())})
        self.known_skills = known(course, Skill, self.skills)

    def store(self, importer: Importer) -> tuple[dict[str, int], dict[str, int]]:
        """The primary keys of the students and of the questions."""
        skills = importer.skills(self.skills)
        questions = {
            name: values
            | ({"skills": sorted({skills[each] for each in values["skills"]})} if "skills" in values else {})
            for name, values in self.questions.items()
        }
        return (
            importer.mention(Student, self.students, self.known_students),
            importer.mention(Question, questions, self.known_questions),
        )

    def skills_before(self, question: str) -> list[int]:
        return self.stored_questions.get(self.known_questions.get(question, 0), {}).get("skills", [])

    def _adopt_mapped_questions(self) -> None:
        """A skill map that came first may have said "Q1" for what turns out to be "Quiz 3 / Q. 1"."""
        new = [name for name in self.questions if name not in self.known_questions]
        if not new:
            return
        mapped = Mention.objects.filter(upload__course=self.course, upload__kind="skill_map", created=True)
        waiting = dict(mapped.exclude(question=None).values_list("question__name", "question"))
        answered = Mention.objects.filter(upload__kind="answers").values_list("question", flat=True)
        taken = {*among(answered, "question", waiting.values()), *self.known_questions.values()}
        waiting = {name: pk for name, pk in waiting.items() if pk not in taken}
        for name, short in match_questions(new, pd.DataFrame({"question": list(waiting)})).items() if waiting else ():
            if short in waiting:
                self.known_questions[name] = waiting.pop(short)
                self.questions[name]["name"] = name


def _pairs(answers: pd.DataFrame, key: str, field: str) -> list[tuple[str, str]]:
    """The distinct pairs of cells whose second is filled."""
    filled = (answers[field] != "").to_numpy()
    if not filled.any():
        return []
    first = answers.loc[filled & ~repeats(answers[key], answers[field]), [key, field]]
    return list(zip(first[key].tolist(), first[field].tolist(), strict=True))


def _described(answers: pd.DataFrame, key: str, *names: str) -> dict[str, Values]:
    described: dict[str, Values] = {name: {} for name in answers[key].unique().tolist()}
    for field in names:
        for name, value in _pairs(answers, key, field):
            described[name][field] = value
    return described


def _defer(model: type[Named], wanted: dict[str, Values], pks: dict[str, int]) -> dict[int, Values]:
    """Drop from `wanted` each field that something other than answers has set. Returns the stored values."""
    stored = fields.read(model, set(pks.values()))
    mentions = Mention.objects.filter(upload__state=Upload.State.DONE).order_by("pk")
    field = model.__name__.lower()
    last = {
        (pk, name): (kind, value)
        for pk, kind, changes in among(mentions.values_list(field, "upload__kind", "changes"), field, stored)
        for name, (_, value) in changes.items()
    }
    for name, pk in pks.items():
        for key in list(wanted[name]):
            untouched = last.get((pk, key), ("answers", fields.BLANK[model][key])) == ("answers", stored[pk][key])
            if not untouched and (model, key) != (Question, "name"):
                del wanted[name][key]
    return stored

"""Uploads of skill maps. They may come before the answers or after."""

from collections import Counter

import pandas as pd

from tutoring.formats.errors import Ambiguity, listed, quoted
from tutoring.formats.options import Options
from tutoring.formats.skill_maps import match_questions, read_skill_map
from tutoring.models import Course, Question, Skill, Upload
from tutoring.tagging.rules import untagged
from tutoring.uploads import fields
from tutoring.uploads.importer import Importer
from tutoring.uploads.kinds import Count, Plan
from tutoring.uploads.names import known

EVERY_QUIZ = "All quizzes"


def plan(upload: Upload, content: bytes, options: Options) -> Plan:
    course, pairs = upload.course, read_skill_map(content, sheet=options.sheet)
    tags: dict[str, list[str]] = {}
    for question, skill in zip(pairs.question.tolist(), pairs.skill.tolist(), strict=True):
        tags.setdefault(question, []).append(skill)
    stored, mapped_as = _find(course, pairs, options.assessment)
    unmatched = sorted(set(tags) - set(mapped_as.values()), key={name: n for n, name in enumerate(tags)}.__getitem__)
    wanted = {name: tags[short] for name, short in mapped_as.items()} | {name: tags[name] for name in unmatched}
    units: dict[str, fields.Values] = {skill: {} for skill in pairs.skill} | {
        row.skill: {"unit": row.unit} for row in pairs.itertuples() if row.unit
    }
    skills = known(course, Skill, units)

    def store(importer: Importer) -> None:
        pks = importer.mention(Skill, units)
        values = {name: {"skills": sorted({pks[skill] for skill in names})} for name, names in wanted.items()}
        importer.mention(Question, values, stored)

    before = fields.read(Question, set(stored.values()))
    retagged = sum(
        set(before[pk]["skills"]) not in (set(), {skills.get(skill) for skill in wanted[name]})
        for name, pk in stored.items()
    )
    left = set(untagged(course).values_list("pk", flat=True)) - set(before)
    notes = {
        f"Questions that the course does not have yet: {listed(unmatched, most=5)}. "
        "They keep their skills for when their answers come.": unmatched,
        f"Questions that had other skills, which this map replaces: {retagged:,}.": retagged,
        f"Questions of the course that will still have no skill: {len(left):,}.": left,
    }
    counts = [Count("Questions", len(wanted), len(unmatched)), Count("Skills", len(units), len(units) - len(skills))]
    return Plan(counts, pairs, store, [words for words, applies in notes.items() if applies])


def _find(course: Course, pairs: pd.DataFrame, quiz: str) -> tuple[dict[str, int], dict[str, str]]:
    """For each of the course's questions that the map covers: its primary key, and its name in the map."""
    stored = known(course, Question, set(pairs.question))
    mapped_as = {name: name for name in stored}
    questions = course.questions.all() if quiz in ("", EVERY_QUIZ) else course.questions.filter(assessment=quiz)
    named = set(stored.values())
    rest = {name: (pk, its) for name, pk, its in questions.values_list("name", "pk", "assessment") if pk not in named}
    loose = match_questions(rest, pairs)
    if quiz not in ("", EVERY_QUIZ):
        stored = {name: pk for name, pk in stored.items() if name not in set(loose.values())}
        mapped_as = {name: name for name in stored}
    claims = Counter([*mapped_as.values(), *loose.values()])
    shared = [name for name, short in loose.items() if claims[short] > 1 and short not in stored]
    quizzes = sorted({rest[name][1] for name in shared} - {""})
    if len(quizzes) > 1 and not quiz:
        message = f"Several quizzes have a question {quoted(loose[shared[0]])}. Which quiz is this map for?"
        raise Ambiguity(message, "assessment", [*quizzes, EVERY_QUIZ])
    # A question that has the map's very name is the one meant, and those of other quizzes are not.
    loose = {name: short for name, short in loose.items() if short not in stored or quiz == EVERY_QUIZ}
    return stored | {name: rest[name][0] for name in loose}, mapped_as | loose

"""Question statistics and the quiz builder."""

import pandas as pd
from django.http import HttpRequest, HttpResponse

from analytics.advice.concerns import open_concerns
from analytics.advice.forms import QuizForm, SkillForm, skill_choices
from analytics.columns import Links
from analytics.methods.encoding import SEPARATOR
from analytics.methods.questions.selection import QuestionBank
from analytics.methods.questions.statistics import of_skill
from analytics.models import Run
from analytics.runs.pages import result_view
from tutoring.access import Viewer
from tutoring.answers.load import counted
from tutoring.memo import memo
from tutoring.web.pages import page
from tutoring.web.tables import Column, Table

QUESTION = Column("question", "Question")
DIFFICULTY = Column("difficulty", "Difficulty", "percent")
INFORMATION = Column("information", "Information", "percent")


def readable(questions: pd.DataFrame, column: str = "skill") -> pd.DataFrame:
    return questions.assign(**{column: questions[column].str.replace(SEPARATOR, " + ")})


def question_bank(viewer: Viewer, run: Run) -> QuestionBank:
    """Without the questions that have been left out since the run."""
    return _bank(run, tuple(viewer.course.questions.filter(excluded=True).values_list("name", flat=True)))


@memo
def _bank(run: Run, left_out: tuple[str, ...]) -> QuestionBank:
    questions = run.table("questions", ["question", "skill", "difficulty", "discrimination", "easiness", "key_error"])
    return QuestionBank(questions[~questions.question.isin(left_out)], run.table("covariance"))


def next_for(viewer: Viewer, run: Run, estimates: Run, student: int, count: int) -> pd.DataFrame:
    """The questions that would tell most about a student, of those that they have not met."""
    standing = estimates.table("estimates", ["skill", "estimate", "answers"], student=student)
    answered = list(counted(viewer.course).filter(student=student).values_list("question__name", flat=True))
    return question_bank(viewer, run).next_questions(standing, count, answered)


@result_view("questions", "Question statistics")
def statistics(request: HttpRequest, viewer: Viewer, run: Run) -> HttpResponse:
    links, rows = Links(viewer), run.table("questions").sort_values("information", ascending=False)
    skills = skill_choices(viewer, run.table("covariance", ["skill"]).skill)
    form = SkillForm(request.GET.dict(), {"": "All", **skills})
    if form.is_valid() and form.cleaned_data["skill"]:
        rows = of_skill(rows, skills[form.cleaned_data["skill"]])
    columns = [
        QUESTION,
        links.skill_column(),
        Column("answers", "Answers", "count"),
        DIFFICULTY,
        Column("discrimination", "Discrimination", "number"),
        INFORMATION,
        *([Column("", "In the estimates", template="advice/_leave_out.html")] if viewer.teaches else []),
    ]
    kept = viewer.course.questions.filter(excluded=False).values_list("name", "pk")
    rows = rows.merge(pd.DataFrame(list(kept), columns=["question", "pk"]).astype({"question": str}))
    table = Table("questions", "Questions", readable(rows), columns, "No question has been answered here yet.")
    context = {"form": form, "table": table, "concerns": len(open_concerns(viewer, run))}
    return page(request, "advice/statistics.html", context)


@result_view("questions", "Quiz builder")
def quiz(request: HttpRequest, viewer: Viewer, run: Run) -> HttpResponse:
    bank = question_bank(viewer, run)
    skills = skill_choices(viewer, bank.skills.to_series())
    asked = request.GET.copy()
    asked.setdefault("length", str(QuizForm.base_fields["length"].initial))
    form = QuizForm(asked if "skills" in request.GET or "length" in request.GET else None, skills)
    context: dict[str, object] = {"form": form}
    if form.is_valid():
        chosen = [skills[pk] for pk in form.cleaned_data["skills"] or skills]
        rows = bank.quiz(chosen, form.cleaned_data["length"], only_their_questions=not form.cleaned_data["others"])
        columns = [
            Column("number", "No.", "count"),
            QUESTION,
            Links(viewer).skill_column(),
            DIFFICULTY,
            Column("removes", "Doubt removed so far", "percent"),
        ]
        covered = {skill for label in rows.skill for skill in label.split(SEPARATOR)}
        context |= {
            "table": Table("quiz", "The quiz", readable(rows).assign(number=rows.index + 1), columns, searchable=False),
            "count": len(rows),
            "short": len(rows) < form.cleaned_data["length"],
            "removes": rows.removes.max(),
            "indirect": [skill for skill in chosen if skill not in covered],
        }
    return page(request, "advice/quiz.html", context)

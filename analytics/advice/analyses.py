"""The analyses behind the advice."""

import pandas as pd

from analytics.estimates.analysis import STUDENT, fitted, own_skills
from analytics.methods.materials.effects import material_effects
from analytics.methods.plan import WEEK, skill_week, student_week
from analytics.methods.questions.statistics import analyse_questions
from analytics.runs.analysis import Analysis, Published, Result
from analytics.runs.inputs import Inputs
from tutoring.materials.store import tags_frame, uses_frame


def questions(inputs: Inputs) -> Result:
    if inputs.answers.empty:
        return Result()
    inputs.progress(0.3, "Judging each question")
    found = analyse_questions(inputs.answers)
    flagged = found.questions[found.questions.mislabelled | found.questions.key_error]
    tables = {"questions": found.questions, "transfer": found.transfer, "covariance": found.covariance}
    return Result(tables | {"flagged": flagged}, {"students": inputs.answers.student.nunique()})


def materials(inputs: Inputs) -> Result:
    if not inputs.course.materials.exists():
        return Result()
    inputs.progress(0.3, "Comparing each material's users with like students")
    uses = uses_frame(inputs.course, inputs.withheld)
    effects = material_effects(inputs.answers, uses, tags_frame(inputs.course))
    users = uses.groupby("material").student.nunique().reset_index(name="students")
    return Result(
        {"effects": effects, "users": users}, {"untimed": len(inputs.answers) > 0 and inputs.answers.time.isna().all()}
    )


def changes(inputs: Inputs) -> Result:
    """The week ends at the last answer, so that it still says something after a holiday or a late upload."""
    if inputs.evidence.empty:
        return Result()
    until = inputs.evidence.time.max()
    if pd.isna(until):
        return Result(summary={"why": "The answers have no times, so one week cannot be told from another."})
    since = until - WEEK
    enrolled = inputs.enrolled
    answers = inputs.evidence[inputs.evidence.student.isin(enrolled)]
    earlier = answers[~(answers.time > since)].reset_index(drop=True)
    if earlier.empty:
        return Result(summary={"why": "All the answers are from one week, so there is nothing to compare it with yet."})
    inputs.progress(0.6, "Comparing this week with the last")
    model = fitted(inputs, inputs.evidence)
    skills = own_skills(inputs, skill_week(*(model.estimate(rows, enrolled) for rows in (earlier, answers))), "skill")
    students = student_week(answers, since)
    summary = {"since": since.isoformat(), "until": until.isoformat(), "answers": students.answers.sum()}
    return Result({"skills": skills, "students": students}, summary | {"students": (students.answers > 0).sum()})


QUESTIONS = Analysis(
    "questions",
    "Question statistics",
    questions,
    {
        "questions": Published(
            "Each question, judged on students' first attempts.",
            {
                "question": "The question",
                "skill": "Its skills, joined by ~~",
                "answers": "Its answers, with repeated attempts",
                "difficulty": "The share of its points that the whole class would lose, allowing for who was asked",
                "discrimination": "How steeply the score rises with the student's level; 1 is usual",
                "information": "The share of the doubt about a new student's level that one answer removes",
                "suspicion": "The log odds that its skill label is wrong",
                "suggested_skill": "The likeliest other skill",
                "evidence": "The log Bayes factor, from the answers alone, for that skill against the present label",
                "mislabelled": "Whether the label is doubtful enough for the review list",
                "strong": "The mean score of the stronger students who answered it",
                "weak": "The mean score of the weaker ones",
                "key_error": "Whether stronger students do clearly worse on it",
            },
        ),
        "transfer": Published(
            "For each skill, the questions of other skills that tell most about it.",
            {
                "skill": "The skill that is being estimated",
                "question": "The question",
                "question_skill": "The question's own skills",
                "information": "The share of the doubt about the skill that one answer removes",
            },
        ),
    },
)

MATERIALS = Analysis(
    "materials",
    "Effects of materials",
    materials,
    {
        "effects": Published(
            "The effect of each study material on each skill that can be judged, adjusted for who chose to use it.",
            {
                "material": "The material's title",
                "skill": "The skill",
                "own": "Whether the material is tagged with this skill",
                "users": "Students who used it and then worked on the skill",
                "others": "The effective number of students that they were compared with",
                "verdict": "helpful, harmful, unclear or too little data",
                "effect": "The change in the mean score, from 0 to 1, on the next ten answers",
                "low": "The lower end of the 90% interval",
                "high": "The upper end of the 90% interval",
            },
        )
    },
)

CHANGES = Analysis(
    "changes",
    "Changes in the last week",
    changes,
    {
        "skills": Published(
            "The class in each skill, at the last answer and seven days before.",
            {
                "skill": "The skill",
                "before": "The mean estimate seven days before the last answer",
                "now": "The mean estimate now",
                "change": "Now, less before",
                "answers": "Answers in between",
            },
        ),
        "students": Published(
            "Each student in the seven days up to the course's last answer.",
            {
                "student": STUDENT,
                "answers": "Answers in that week",
                "change": "Their scores against the class's on the same questions: that week's, less those before",
                "slipped": "Whether that fall is too large for luck",
                "quiet": "Whether they gave no answer while most of the class did",
            },
        ),
    },
)

ANALYSES = [CHANGES, QUESTIONS, MATERIALS]

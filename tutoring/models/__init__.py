"""What happened in a course. Runs can be made again from these; these cannot be made again."""

from tutoring.models.accounts import AuditEntry, Role, User
from tutoring.models.answers import Answer
from tutoring.models.courses import Course, Membership
from tutoring.models.curriculum import Question, Skill
from tutoring.models.dialogs import Dialog, DialogSettings, PrePostResult, ReplyGrade, Topic, Turn
from tutoring.models.jobs import Job
from tutoring.models.materials import Material, MaterialUse
from tutoring.models.students import Section, Student
from tutoring.models.tokens import Token
from tutoring.models.uploads import Upload

__all__ = [
    "Answer",
    "AuditEntry",
    "Course",
    "Dialog",
    "DialogSettings",
    "Job",
    "Material",
    "MaterialUse",
    "Membership",
    "PrePostResult",
    "Question",
    "ReplyGrade",
    "Role",
    "Section",
    "Skill",
    "Student",
    "Token",
    "Topic",
    "Turn",
    "Upload",
    "User",
]

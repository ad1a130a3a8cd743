"""The demo course: a simulated class with answers, dialogs, tests and study materials."""

from dataclasses import replace

from django.db import transaction

from analytics.advice.demo import add_study
from analytics.simulation.classroom import DEMO, Classroom, simulate
from analytics.simulation.dialogs import simulate_dialogs
from analytics.simulation.materials import add_materials
from tutoring.formats.export import csv_bytes
from tutoring.formats.text import SKILL_SEPARATOR
from tutoring.models import Course
from tutoring.uploads.importing import import_file

NAME = "Demo: school mathematics"


@transaction.atomic
def install() -> None:
    """Add the course, unless it is there. Its analyses are queued."""
    if Course.objects.filter(simulated=True, deleting=False).exists():
        return
    course, classroom = Course.objects.create(name=NAME, simulated=True), simulate(**DEMO)  # type: ignore[arg-type]
    study = add_materials(classroom)
    import_class(course, replace(classroom, answers=study.answers))
    import_dialogs(course, classroom)
    add_study(course, study)


def import_class(course: Course, classroom: Classroom) -> None:
    tags = classroom.questions.assign(skill=classroom.questions.skill.str.split(SKILL_SEPARATOR)).explode("skill")
    skill_map = classroom.skills.merge(tags, on="skill")[["question", "skill", "unit"]]
    for kind, frame in {"roster": classroom.roster, "skill_map": skill_map, "answers": classroom.answers}.items():
        import_file(course, f"{kind}.csv", csv_bytes(frame), kind=kind)


def import_dialogs(course: Course, classroom: Classroom) -> None:
    dialogs = simulate_dialogs(classroom)
    for kind, frame in {"turns": dialogs.turns, "tests": dialogs.tests}.items():
        import_file(course, f"{kind}.csv", csv_bytes(frame), kind=kind)

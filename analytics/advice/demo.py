"""Study materials for a simulated course."""

from analytics.simulation.materials import Study
from tutoring.materials.editing import save_material
from tutoring.models import Course
from tutoring.models.materials import Material, MaterialUse


def add_study(course: Course, study: Study) -> None:
    """The course must hold the study's students and skills already."""
    students = dict(course.students.values_list("code", "pk"))
    for row in study.materials.itertuples():
        material = Material(course=course, title=row.material, kind=row.kind, link=row.link)
        save_material(material, course.skills.filter(name=row.skill))
        MaterialUse.objects.bulk_create(
            MaterialUse(material=material, student_id=students[use.student], time=use.time)
            for use in study.uses[study.uses.material == row.material].itertuples()
        )

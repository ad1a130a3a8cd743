"""Instructors' edges, so that the sweeps see a graph in a class too small to show one."""

from analytics.models.edges import EdgeDecision


def add(course, classroom):
    skills = {skill.name: skill for skill in course.skills.all()}
    for number, (before, after) in enumerate(classroom.prerequisites.itertuples(index=False)):
        EdgeDecision.objects.create(course=course, before=skills[before], after=skills[after], accepted=number != 1)

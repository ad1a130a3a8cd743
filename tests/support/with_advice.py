"""Study materials and their uses."""

from analytics.advice.demo import add_study
from analytics.simulation.materials import add_materials


def add(course, classroom):
    add_study(course, add_materials(classroom))

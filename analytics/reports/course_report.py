"""The course report."""

from collections.abc import Iterator

import pandas as pd

from analytics.advice.needs import Needs
from analytics.bands import BANDS, band_codes
from analytics.charts import shorten
from analytics.estimates.accuracy import TITLES, verdict
from analytics.estimates.analysis import CELL
from analytics.estimates.history import NOW, moments_of
from analytics.methods.prerequisites.graph import prerequisites_of
from analytics.reports.document import Document, Section, band_key, band_shares, bar, number, tile, words
from analytics.reports.source import Source

MOST_STUDENTS_LISTED = 25
# A map past this many cells is more than anyone reads on paper.
MOST_CELLS = 6000
SKILLS_ACROSS = 20


def course_report(source: Source) -> Document:
    people = source.viewer.people
    people = people[~people.withdrawn]
    skills = source.estimates.table("skills").sort_values("average", kind="stable")
    sections = [
        _skills(skills, len(people)),
        *_students(source),
        *_prerequisites(source),
        *_over_time(source, skills),
        *_map(source, people, list(skills.skill)),
        *_trust(source),
    ]
    return Document(source.viewer.course.name, source.byline, band_key(source.viewer.course), sections)


def _trust(source: Source) -> Iterator[Section]:
    title, accuracy = "How far to trust this report", source.table("accuracy", "accuracy")
    if accuracy is None:
        yield Section(title, "The course has too few answers to test the estimates on, so treat them as rough.")
        return
    text = verdict(accuracy, source.estimates.settings["method"])
    rows = [
        [words(TITLES[row.method]), number(100 * row.error, ".1f"), bar(row.error / accuracy.error.max())]
        for row in accuracy.sort_values("error").itertuples()
    ]
    yield Section(title, text, ["Method", "Typical miss, in points", "Shorter is better"], rows)


def _skills(skills: pd.DataFrame, students: int) -> Section:
    rows = []
    for row in skills.to_dict("records"):
        counts = [row[band.key] for band in BANDS]
        rows.append([words(row["skill"]), number(row["average"], ".0%"), band_shares(counts), *map(number, counts)])
    text = f"How many of the {students:,} students stand where. The counts include levels that are predicted."
    return Section("Skills, weakest first", text, ["Skill", "Average", "The class", *(b.title for b in BANDS)], rows)


def _students(source: Source) -> Iterator[Section]:
    """The overview's list."""
    students = Needs(source.viewer, source.estimates, source.run("changes")).to_check_on()
    rows = [
        [
            words(row.student),
            words(f"{row.struggling} of {row.tested} tested"),
            words(row.weakest if row.struggling else ""),
            words("Fell behind" if row.slipped else "No answers" if row.quiet else ""),
        ]
        for row in students.head(MOST_STUDENTS_LISTED).itertuples()
    ]
    if rows:
        text = f"{len(students):,} stand out."
        if len(rows) < len(students):
            text += f" These {len(rows)} are the most pressing."
        yield Section("Students to check on", text, ["Student", "Skills needing help", "Weakest", "Last week"], rows)


def _prerequisites(source: Source) -> Iterator[Section]:
    graph = source.table("pathways", "prerequisites")
    if graph is not None and len(edges := prerequisites_of(graph)):
        rows = [
            [
                words(edge.before),
                words(edge.after),
                words("An instructor" if edge.tier == "instructor" else "The answers"),
            ]
            for edge in edges.itertuples()
        ]
        text = "Students who lack the first skill are unlikely to master the second."
        yield Section("What builds on what", text, ["First", "Then", "According to"], rows)


def _over_time(source: Source, skills: pd.DataFrame) -> Iterator[Section]:
    averages = source.table("history", "averages")
    if averages is not None and len(averages):
        moments = moments_of(source.run("history"))
        steps = [(moments[moment], rows.estimate) for moment, rows in averages.groupby("moment")]
        rows = [
            [words(name), number(len(levels)), number(levels.mean(), ".0%"), bar(levels.mean())]
            for name, levels in [*steps, (NOW, skills.average)]
        ]
        text = "The class's average over the skills taught by then, from the answers up to then."
        yield Section("Over time", text, ["As of", "Skills", "Average", "0 to 100%"], rows)


def _map(source: Source, people: pd.DataFrame, skills: list[str]) -> Iterator[Section]:
    if len(people) * len(skills) > MOST_CELLS:
        yield Section("Skill map", "This class's map is too large to print. The site shows it, and offers it as CSV.")
        return
    cells = source.estimates.table("estimates", CELL)
    codes = band_codes(source.viewer.course, cells.estimate, cells.low, cells.high)
    tiles = {
        (cell.student, cell.skill): tile(cell.estimate, code, cell.answers == 0)
        for cell, code in zip(cells.itertuples(), codes, strict=True)
    }
    text = "Estimates in per cent. A square is measured; a circle is predicted. Student pages give the likely ranges."
    for start in range(0, len(skills), SKILLS_ACROSS):
        shown = skills[start : start + SKILLS_ACROSS]
        rows = [
            [words(shorten(label, 28)), *(tiles.get((pk, skill), words("")) for skill in shown)]
            for pk, label in people.label.items()
        ]
        title = "Skill map, continued" if start else "Skill map"
        yield Section(title, text, ["Student", *(shorten(skill, 30) for skill in shown)], rows, grid=True)

"""One page for each student. It names no other student, so it can be handed out."""

from collections.abc import Iterator

import pandas as pd

from analytics.bands import HELP, MASTERED, UNSURE, band_codes, band_counts
from analytics.charts import shorten
from analytics.estimates.analysis import CELL
from analytics.reports.document import Document, Section, band, band_key, interval, number, words
from analytics.reports.source import Source
from tutoring.formats.errors import InputError

# What fits on a page: with more skills than this, the weakest and the strongest are shown.
WEAKEST, STRONGEST = 26, 8
NAMED = 3
BATCH = 25
HOW = (
    "The estimate is the score that the student would now get on a skill's questions. There are 9 chances in 10 that "
    "the true level lies in the likely range. Without answers, the estimate is predicted from other skills."
)


def student_pages(source: Source) -> Iterator[list[Document]]:
    """In batches, so that a large class never has to be held whole."""
    run, report, course, people = source.estimates, source.report, source.viewer.course, source.viewer.people
    people = people[people.index == report.student_id] if report.student_id else people[~people.withdrawn]
    people = people[people.section == report.section] if report.section else people
    people = people[people.index.isin(run.table("students", ["student"]).student)]
    if people.empty:
        raise InputError("None of these students has estimates.")
    averages = run.table("skills").set_index("skill").average
    for start in range(0, len(people), BATCH):
        source.inputs.progress(start / len(people), f"Page {start + 1:,} of {len(people):,}")
        batch = people.iloc[start : start + BATCH]
        cells = run.table("estimates", CELL, student=batch.index.tolist()).astype({"skill": str})
        cells = cells.assign(band=band_codes(course, cells.estimate, cells.low, cells.high))
        own = cells.assign(average=cells.skill.map(averages)).sort_values("estimate", kind="stable").groupby("student")
        yield [
            Document(
                shorten(person.label, 80),
                " · ".join(filter(None, [shorten(course.name, 60), shorten(person.section, 40), source.byline])),
                band_key(course),
                [_summary(own.get_group(person.Index)), _skills(own.get_group(person.Index))],
            )
            for person in batch.itertuples()
        ]


def _summary(cells: pd.DataFrame) -> Section:
    counts = ", ".join(
        f"{each.title.lower()}: {count}" + f" ({predicted} predicted)" * bool(predicted)
        for each, count, predicted in band_counts(cells.band, cells.answers)
    )
    text = f"Tested on {(cells.answers > 0).sum()} of {len(cells)} skills. {counts.capitalize()}."
    weak = cells[(cells.band != MASTERED) & (cells.band != UNSURE) & (cells.answers > 0)]
    strong = cells[(cells.band == MASTERED) & (cells.answers > 0)].iloc[::-1]
    needs = "Work on next" if (weak.band == HELP).any() else "Keep practising"
    for label, chosen in ((needs, weak), ("Strongest in", strong)):
        if len(chosen):
            text += f" {label}: {'; '.join(shorten(skill, 50) for skill in chosen.skill.head(NAMED))}."
    return Section("In short", text)


def _skills(cells: pd.DataFrame) -> Section:
    title = "Every skill, weakest first"
    if len(cells) > WEAKEST + STRONGEST:
        title = f"The {WEAKEST} weakest and {STRONGEST} strongest of {len(cells)} skills"
        cells = pd.concat([cells.head(WEAKEST), cells.tail(STRONGEST)])
    rows = [
        [
            words(shorten(cell.skill, 40)),
            number(cell.estimate, ".0%"),
            interval(cell.low, cell.estimate, cell.high),
            words(f"{100 * cell.low:.0f}–{cell.high:.0%}"),
            band(cell.band),
            number(cell.answers),
            number(cell.average, ".0%") if pd.notna(cell.average) else words(""),
        ]
        for cell in cells.itertuples()
    ]
    return Section(title, HOW, ["Skill", "Estimate", "0 to 100%", "Likely", "Level", "Answers", "Class"], rows)

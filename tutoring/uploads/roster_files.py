"""Uploads of rosters. A blank cell changes nothing."""

import pandas as pd

from tutoring.formats.errors import listed
from tutoring.formats.options import Options
from tutoring.formats.rosters import OPTIONAL, read_roster
from tutoring.models import Student, Upload
from tutoring.uploads import fields
from tutoring.uploads.importer import Importer
from tutoring.uploads.kinds import Count, Plan
from tutoring.uploads.names import known


def plan(upload: Upload, content: bytes, options: Options) -> Plan:
    roster = read_roster(content, sheet=options.sheet)
    stored = known(upload.course, Student, roster.student.tolist())
    before = fields.read(Student, set(stored.values()))
    filters = [name for name in roster.columns[1:] if name not in OPTIONAL]
    wanted, changed = {}, 0
    for row in roster.to_dict("records"):
        cells = {name: value for name, value in row.items() if not pd.isna(value) and value != ""}
        old = before.get(stored.get(row["student"], 0), {})
        values = {name: cells[name] for name in OPTIONAL if name in cells}
        if attributes := {name: cells[name] for name in filters if name in cells}:
            values["attributes"] = old.get("attributes", {}) | attributes
        wanted[row["student"]] = values
        changed += bool(old) and old | values != old

    def store(importer: Importer) -> None:
        importer.mention(Student, wanted, stored)

    absent = upload.course.students.count() - len(before)
    notes = {
        f"These columns become filters, and never enter an estimate: {listed(filters)}.": filters,
        f"Students of the course who are not in this roster, and stay as they are: {absent:,}.": absent,
    }
    counts = [Count("Students", len(wanted), len(wanted) - len(stored)), Count("Changed", changed)]
    return Plan(counts, roster, store, [words for words, applies in notes.items() if applies])

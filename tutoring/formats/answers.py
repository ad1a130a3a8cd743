"""Reading a file of answers, whatever its format."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from tutoring.formats.containers import Source, choose_sheet
from tutoring.formats.errors import InputError, listed
from tutoring.formats.grid import Grid
from tutoring.formats.headers import FOOTERS
from tutoring.formats.options import Options
from tutoring.formats.reading import Draft, Format, Reading
from tutoring.formats.recognition import SYSTEMS, fit, recognise
from tutoring.formats.spelling import in_one_case
from tutoring.formats.systems import xapi
from tutoring.formats.systems.statements import as_record
from tutoring.formats.text import among, constant, each, join_skills, student_id, tidy_name
from tutoring.formats.times import no_times

COLUMNS = ("student", "question", "skill", "score", "time", "sitting", "assessment", "name", "section", "seconds")
TIDY: dict[str, Callable[[str], str]] = {"student": student_id, "skill": join_skills}


def read_answers(source: Source, options: Options | None = None) -> Reading:
    """Raises `Ambiguity` where an option must settle the reading, and another `InputError` where none can."""
    options = options or Options()
    if isinstance(source, str | Path) and not options.file_name:
        options = replace(options, file_name=Path(source).name)
    grid, sheet, sheets = choose_sheet(source, options.sheet, partial(fit, options=options))
    if len(sheets) > 1 or "." in sheet:
        options = replace(options, file_name=_name_with_sheet(options.file_name, sheet))
    form, header_row = recognise(grid, options)
    try:
        reading = _read_grid(grid, form, header_row, options)
        if reading.answers.empty:
            reasons = Counter(reading.skipped.reason).most_common(3)
            why = "; ".join(f"{reason.lower()} ({count:,})" for reason, count in reasons)
            raise InputError(f"No row holds an answer with a score{f': {why}' if why else ''}.")
    except InputError as error:
        error.found = {"format": form.name, "headers": _named(grid.top[header_row]), "sheet": sheet, "sheets": sheets}
        raise
    return replace(reading, sheet=sheet, sheets=sheets)


def read_statements(statements: Sequence[Any], options: Options | None = None) -> Reading:
    """Read xAPI statements that are already parsed. There may be no answer among them.

    A statement's line is its place in the list, from 1. The answers also have `statement`, its id, and `title`.
    """
    rows = [list(as_record(None)), *(list(as_record(statement).values()) for statement in statements)]
    return _read_grid(Grid.of_rows(rows, range(len(rows))), xapi.FORMAT, 0, options or Options())


def _read_grid(grid: Grid, form: Format, header_row: int, options: Options) -> Reading:
    draft = Draft(grid.under(header_row), options)
    if form in SYSTEMS:
        draft.skip(among(draft.table.text(0), FOOTERS), "A total or an average")
    answers = _tidy(form.read(draft))
    if form not in SYSTEMS:
        _unify_case(answers, draft.notes)
    return Reading(
        answers=answers,
        format=form.name,
        title=form.title,
        skipped=draft.skipped_rows(),
        notes=draft.notes,
        columns=draft.columns,
        headers=_named(draft.table.headers),
        sheet="",
        sheets=[],
        skill_model=draft.skill_model,
        skill_models=draft.skill_models,
        maxima=draft.maxima,
        assessment=draft.assessment,
        has_dashes=draft.has_dashes,
        voided=draft.voided,
    )


def _named(headers: Sequence[str]) -> list[str]:
    return list(dict.fromkeys(filter(None, headers)))


def _unify_case(answers: pd.DataFrame, notes: list[str]) -> None:
    for name in ("student", "skill"):
        answers[name], changed = in_one_case(answers[name])
        if changed:
            notes.append(f"Read as the same {name} in another letter case: {listed(changed)}.")


def _name_with_sheet(file_name: str, sheet: str) -> str:
    """A file in a zip names its quiz. So does a sheet, together with its workbook."""
    return sheet if Path(sheet).suffix[1:].isalpha() else f"{Path(file_name).stem} {sheet}".replace("/", " ")


def _tidy(found: dict[str, pd.Series]) -> pd.DataFrame:
    """Every column of the tidy frame, and any others that the format gives."""
    index = pd.RangeIndex(len(found["score"]))
    found = {name: cells.set_axis(index) for name, cells in found.items()}
    columns = {}
    for name in COLUMNS:
        if name == "time":
            columns[name] = found[name] if name in found else no_times(index)
        elif name in ("score", "seconds"):
            columns[name] = found[name] if name in found else pd.Series(np.nan, index=index)
        else:
            columns[name] = each(found[name], TIDY.get(name, tidy_name)) if name in found else constant("", index)
    return pd.DataFrame(columns | {name: cells for name, cells in found.items() if name not in columns}, copy=False)

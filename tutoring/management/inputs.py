"""How every command reads a file of answers."""

import sys
from argparse import ArgumentParser
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pandas as pd

from tutoring.formats.answers import read_answers
from tutoring.formats.errors import Ambiguity, BadCells, InputError, listed, quoted
from tutoring.formats.options import DATE_ORDERS, FIELDS, SAME_NAMES, Options
from tutoring.formats.reading import Reading
from tutoring.formats.recognition import FORMATS
from tutoring.formats.skill_maps import read_skill_map, with_skills
from tutoring.formats.values import number

# How to settle each option on the command line.
FLAGS = {
    "columns": "--column FIELD=HEADER",
    "sheet": "--sheet NAME",
    "skill_model": "--skill-model NAME",
    "maximum": "--max POINTS, or --max QUESTION=POINTS for each",
    "date_order": "--date-order day-first or --date-order month-first",
    "same_names": "--same-names students or --same-names attempts",
}


def add_reading_options(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("reading answers").add_argument
    add("--skills", type=Path, metavar="MAP", help="a skill map: rows of question and skill, or a Q-matrix")
    add("--skill-model", metavar="NAME", help="which of a DataShop export's skill models to use")
    add("--max", action="append", metavar="POINTS", help="the maximum where the file gives none; or QUESTION=POINTS")
    add("--column", action="append", metavar="FIELD=HEADER", help=f"FIELD is one of: {', '.join(FIELDS)}")
    add("--input-format", choices=FORMATS, metavar="NAME", help=f"one of: {', '.join(FORMATS)}")
    add("--sheet", metavar="NAME", help="a workbook's sheet, or a file in a zip")
    add("--date-order", choices=DATE_ORDERS, help="how to read a date such as 03/04/2026")
    add("--time-zone", metavar="ZONE", help="for times that name none (default: UTC)")
    add("--assessment", metavar="NAME", help="the quiz that the file holds (default: the file's name)")
    add("--dash-is-wrong", action="store_true", help="count a score of - as wrong instead of unanswered")
    add("--skip-scaffolds", action="store_true", help="leave out ASSISTments' scaffold questions")
    add("--same-names", choices=SAME_NAMES, help="what two rows with one name and no id are")


def load_answers(path: Path | str, options: Mapping[str, Any]) -> pd.DataFrame:
    """The tidy frame. Skipped rows and other notes go to standard error."""
    return load_reading(path, options).answers


def load_reading(path: Path | str, options: Mapping[str, Any]) -> Reading:
    reading_options = _options(options)
    with _naming(path):
        reading = read_answers(Path(path), reading_options)
    if options.get("skills"):
        with _naming(options["skills"]):
            reading.answers = with_skills(reading.answers, read_skill_map(Path(options["skills"])))
    if options.get("verbosity", 1):
        for remark in _remarks(reading):
            print(f"{Path(path).name}: {remark}", file=sys.stderr)
    return reading


@contextmanager
def _naming(path: Path | str) -> Iterator[None]:
    """A command may read several files, so an error says which one, and which flag would help."""
    try:
        yield
    except InputError as error:
        advice = ""
        if isinstance(error, Ambiguity) and error.option in FLAGS:
            advice = f" Use {FLAGS[error.option]}."
        elif isinstance(error, BadCells) and "not a date" in str(error):
            advice = "\nTo read the file without its times, use --column time="
        raise InputError(f"{Path(path).name}: {error}{advice}") from error


def _options(options: Mapping[str, Any]) -> Options:
    columns = {}
    for pair in options.get("column") or ():
        name, equals, header = pair.partition("=")
        if not equals:
            raise InputError(f"--column takes FIELD=HEADER, not {quoted(pair)}.")
        columns[name.strip().lower()] = header.strip()
    given = options.get("max") or []
    pairs = (str(pair).rpartition("=") for pair in (given if isinstance(given, list) else [given]))
    maxima = {question.strip(): number(points) for question, _, points in pairs}
    chosen = {"format": options.get("input_format"), "columns": columns, "maximum": maxima.pop("", None)}
    return Options.from_json({**options, **chosen, "maxima": maxima})


def _remarks(reading: Reading) -> Iterator[str]:
    if len(reading.skill_models) > 1:
        yield f"Skill model {quoted(reading.skill_model)}, of {listed(reading.skill_models)}."
    if len(reading.sheets) > 1:
        yield f"Sheet {quoted(reading.sheet)}, of {listed(reading.sheets)}."
    yield from reading.notes
    for reason, lines in reading.skipped.groupby("reason").line:
        some = ", ".join(map(str, lines.head(5))) + (", ..." if len(lines) > 5 else "")
        yield f"Skipped {len(lines):,} {'row (line' if len(lines) == 1 else 'rows (lines'} {some}): {reason}."

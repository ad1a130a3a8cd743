"""Which skills each question tests: rows of question and skill, or a question-by-skill table of 0 and 1."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

import numpy as np
import pandas as pd

from tutoring.formats.containers import Source, choose_sheet
from tutoring.formats.errors import InputError, listed, reject
from tutoring.formats.grid import Grid
from tutoring.formats.headers import ALIASES, SUMMARY_ROWS, has_field
from tutoring.formats.spelling import in_one_case
from tutoring.formats.tables import check_width, likely_header
from tutoring.formats.text import (
    QUIZ_SEPARATOR,
    SKILL_SEPARATOR,
    among,
    combine,
    distinct,
    in_quiz,
    join_skills,
    key,
    spread,
    tidy_name,
)
from tutoring.formats.values import MISSING, booleans, truths

COLUMNS = ["question", "skill", "unit"]


def read_skill_map(source: Source, *, sheet: str = "") -> pd.DataFrame:
    """`question, skill, unit`: a row for each question and skill. Questions with no skill are left out."""
    grid, _, _ = choose_sheet(source, sheet, lambda grid: 2 if row_header(grid) is not None else is_matrix(grid))
    header = row_header(grid)
    table = grid.under(likely_header(grid) if header is None else header)
    check_width(table)
    pairs = _matrix(table) if header is None else _rows(table)
    pairs = pairs.assign(skill=pairs.skill.map(join_skills).astype("str").str.split(SKILL_SEPARATOR)).explode("skill")
    pairs = pairs[pairs.skill != ""]
    question = pairs.question.rename("question")
    reject(question, question == "", "the question is missing")
    if pairs.empty:
        raise InputError("The skill map gives no question a skill.")
    pairs = pairs.assign(skill=in_one_case(pairs.skill)[0])
    return (
        pairs[COLUMNS]
        .astype("str")
        .map(tidy_name)
        .astype("str")
        .drop_duplicates(["question", "skill"], ignore_index=True)
    )


def row_header(grid: Grid) -> int | None:
    """The header's row, if the table has a column of skills beside its questions."""
    for number, row in enumerate(grid.top):
        keys = {key(cell) for cell in row}
        named = has_field(keys, "question") or has_field(keys, "assessment") or "id" in keys
        if named and (has_field(keys, "skill") or ("skill1" in keys and not is_matrix(grid))):
            return number
    return None


def is_matrix(grid: Grid) -> bool:
    table = grid.under(likely_header(grid))
    keys = set(table.keys)
    return len(table) > 0 and not has_field(keys, "student") and bool(_tick_columns(table, _question_column(table)))


def _question_column(table: Grid) -> int:
    return table.find(*ALIASES["question"], *ALIASES["assessment"], "id") or 0


def _tick_columns(table: Grid, question: int) -> list[int]:
    others = (
        n for n, header in enumerate(table.headers) if header and n != question and header.lower() not in SUMMARY_ROWS
    )
    return [n for n in others if _holds_ticks(table.text(n))]


def _holds_ticks(cells: pd.Series) -> bool:
    return bool(2 * np.isfinite(truths(cells)).sum() >= (~among(cells, MISSING)).sum())


def _rows(table: Grid) -> pd.DataFrame:
    stem = table.keys[table.find(*ALIASES["skill"], "skill 1") or 0].rstrip("1")
    skills = [table.text(n) for n, header in enumerate(table.keys) if header.rstrip("0123456789") == stem]
    question = combine(
        lambda quiz, name: name and in_quiz(quiz, name),
        table.named(*ALIASES["assessment"]),
        table.text(_question_column(table)),
    )
    columns = {"question": question, "skill": combine(join_skills, *skills), "unit": table.named(*ALIASES["unit"])}
    return pd.DataFrame(columns).astype("str")


def _matrix(table: Grid) -> pd.DataFrame:
    position = _question_column(table)
    table = table.where(~among(table.text(position), SUMMARY_ROWS))
    skills = _tick_columns(table, position) if len(table) else []
    if not skills or (has_field(table.keys, "student") and not has_field(table.keys, "question")):
        raise InputError(
            'A skill map has the columns "question" and "skill", or a row for each question and a column of 0 and 1 '
            f"for each skill. This file's columns are {listed(table.headers)}."
        )
    ticked = np.column_stack([booleans(table.text(n)).to_numpy(dtype=bool, na_value=False) for n in skills])
    rows, columns = np.nonzero(ticked)
    question = table.text(position).astype("str").iloc[rows]
    return pd.DataFrame({"question": question, "skill": [table.headers[skills[n]] for n in columns], "unit": ""})


def match_questions(questions: Iterable[str], skill_map: pd.DataFrame) -> dict[str, str]:
    """For each of these questions that the map covers, its name in the map.

    A map may leave out the quiz, spell a name in another letter case, or give only the number or only the title of
    "501: Add fractions" and "Fractions quiz (901)".
    """
    exact = set(skill_map.question)
    loose = {_loose(name): name for name in skill_map.question}
    found = {}
    for question in questions:
        if question in exact:
            found[question] = question
        elif name := next((loose[short] for short in map(_loose, _short_names(question)) if short in loose), None):
            found[question] = name
    return found


def _loose(name: str) -> str:
    return re.sub(r"\s|(?<=[^\W\d])\.", "", unicodedata.normalize("NFKC", name).casefold())


def _short_names(question: str) -> Iterator[str]:
    parts = question.split(QUIZ_SEPARATOR, 8)
    for start in range(len(parts)):
        yield (name := QUIZ_SEPARATOR.join(parts[start:]))
        if match := re.fullmatch(r"([\d.]+): (.*)", name) or re.fullmatch(r"(.*) \((\d+)\)", name):
            yield from match.groups()


def with_skills(answers: pd.DataFrame, skill_map: pd.DataFrame) -> pd.DataFrame:
    """The answers with the map's skills. A question that the map lacks keeps those it had."""
    codes, questions = distinct(answers.question)
    names = match_questions(questions, skill_map)
    if not names:
        raise InputError(
            f"The skill map names none of the questions. It has {listed(list(skill_map.question.unique()), most=3)}; "
            f"the answers have {listed(list(questions), most=3)}."
        )
    skills = skill_map.groupby("question").skill.agg(SKILL_SEPARATOR.join).to_dict()
    mapped = spread(codes, [skills.get(names.get(question), "") for question in questions], answers.index)
    return answers.assign(skill=combine(lambda new, old: new or old, mapped, answers.skill))

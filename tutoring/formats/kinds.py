"""Which kind of file a table is, going by its columns."""

from typing import Literal

from tutoring.formats.containers import Source, choose_sheet
from tutoring.formats.errors import Ambiguity
from tutoring.formats.grid import Grid
from tutoring.formats.headers import ALIASES, FIRST_NAMES, FULL_NAMES, has, has_field
from tutoring.formats.options import Options
from tutoring.formats.recognition import SYSTEMS, header_row
from tutoring.formats.skill_maps import row_header
from tutoring.formats.systems.wide_columns import question_columns
from tutoring.formats.tables import likely_header
from tutoring.formats.text import among
from tutoring.formats.turns import holds_turns

Kind = Literal["answers", "skill_map", "roster", "turns", "tests", "material_uses"]


def kind_of(source: Source, options: Options | None = None) -> Kind:
    """A table that looks like nothing else is taken for answers, whose reader can ask about its columns."""
    if options and (options.columns or options.format):
        return "answers"
    try:
        grid, _, _ = choose_sheet(source, options.sheet if options else "", lambda grid: _kind(grid) == "answers")
    except Ambiguity:
        return "answers"
    return _kind(grid)


def _kind(grid: Grid) -> Kind:
    if any(header_row(grid, form) is not None for form in SYSTEMS):
        return "answers"
    table = grid.under(likely_header(grid))
    keys = set(table.keys)
    if holds_turns(keys):
        return "turns"
    if has_field(keys, "material") and not has_field(keys, "score"):
        return "material_uses"
    if has(keys, "test") and has_field(keys, "score") and not has_field(keys, "question"):
        stages = ("pre", "post", "pretest", "posttest", "pre-test", "post-test")
        return "tests" if among(table.named("test"), stages).any() else "answers"
    people = table.find(*ALIASES["student"], *FULL_NAMES, *FIRST_NAMES) is not None
    if not people and not has_field(keys, "score") and (row_header(grid) is not None or has_field(keys, "question")):
        return "skill_map"
    if has_field(keys, "score") or has_field(keys, "question") or not (people or "id" in keys):
        return "answers"
    return "roster" if keys & {"consent", "withdrawn"} or len(question_columns(table, set())) < 2 else "answers"

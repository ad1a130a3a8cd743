"""Reports that hold what students replied, but no score for each question. A reply of 1 or True would pass for one."""

import re

from tutoring.formats.errors import InputError
from tutoring.formats.grid import Grid
from tutoring.formats.headers import has


def refuse(table: Grid) -> None:
    if has(table.keys, "response 1", "completed") and any(re.match(r"grade\d", key) for key in table.keys):
        raise InputError(
            "This is Moodle's Responses report, which has no score for each question. "
            "In the quiz's Results, download the Grades report instead."
        )
    if table.keys[0] == "timestamp" and table.named("score").str.fullmatch(r"[\d.,]+ / \d+").any():
        raise InputError(
            "This is the sheet linked to a Google Form, which has no score for each question. "
            'In the form\'s Responses tab, choose "Download responses (.csv)" instead.'
        )

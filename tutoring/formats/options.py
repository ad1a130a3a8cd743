"""All that a user can correct about the reading of a file."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from math import inf
from typing import Any, Self
from zoneinfo import ZoneInfo

from tutoring.formats.errors import InputError, listed, quoted

FIELDS = ("student", "question", "skill", "score", "max", "time", "sitting", "assessment", "section", "name", "seconds")
DATE_ORDERS = ("day-first", "month-first")
SAME_NAMES = ("students", "attempts")


@dataclass(frozen=True)
class Options:
    """An empty value leaves the choice to the reader."""

    format: str = ""
    # Field to header. An empty header leaves the field out.
    columns: dict[str, str] = field(default_factory=dict)
    # A workbook's sheet, or a file in a zip.
    sheet: str = ""
    skill_model: str = ""
    # For questions whose maximum the file does not give.
    maximum: float | None = None
    # By question, as the file names it. These override the file; 0 leaves the question out.
    maxima: dict[str, float] = field(default_factory=dict)
    date_order: str = ""
    # For times that name no zone.
    time_zone: str = "UTC"
    # The quiz that the file holds. It keeps one quiz's "Q. 1" apart from another's.
    assessment: str = ""
    dash_is_wrong: bool = False
    skip_scaffolds: bool = False
    # What two rows with one name are, in a student-by-question table that has no ids.
    same_names: str = ""
    # The file's original name, which names the quiz where `assessment` does not.
    file_name: str = ""
    # Turns the stem of the file's name into the quiz's.
    name_quiz: Callable[[str], str] = str

    def __post_init__(self) -> None:
        for name in self.columns:
            _one_of(name, FIELDS, "field")
        if self.date_order:
            _one_of(self.date_order, DATE_ORDERS, "date order")
        if self.same_names:
            _one_of(self.same_names, SAME_NAMES, "reading of repeated names")
        if self.maximum is not None and not 0 < self.maximum < inf:
            raise InputError("The maximum score must be a number above 0.")
        if not all(0 <= points < inf for points in self.maxima.values()):
            raise InputError("A question's maximum score must be a number, 0 or more.")
        if self.time_zone != "UTC" and not is_zone(self.time_zone):
            raise InputError(f"{quoted(self.time_zone)} is not a time zone. Give one such as Europe/Berlin.")

    @classmethod
    def from_json(cls, stored: Mapping[str, Any]) -> Self:
        """Keys that are no option, and values of None, are passed over."""
        return cls(**{each.name: stored[each.name] for each in fields(cls) if stored.get(each.name) is not None})


def is_zone(name: str) -> bool:
    try:
        ZoneInfo(name)
    except KeyError, ValueError, OSError:
        return False
    return True


def _one_of(value: str, allowed: tuple[str, ...], what: str) -> None:
    if value not in allowed:
        raise InputError(f"{quoted(value)} is not a {what}. Choose from {listed(allowed)}.")

"""A report's content, apart from its look. The PDF and the web page are two drawings of it.

A chart is a table with some drawn cells, so it is its own twin and breaks over pages.
"""

from dataclasses import dataclass, field
from typing import Any

from analytics.bands import BANDS
from analytics.charts import ACCENT, shorten
from tutoring.models import Course

Cell = dict[str, Any]
LONGEST_NAME = 60


@dataclass(frozen=True)
class Section:
    title: str
    text: str
    heads: list[str] = field(default_factory=list)
    rows: list[list[Cell]] = field(default_factory=list)
    # A grid is a map of tiles, under upright heads.
    grid: bool = False

    @property
    def columns(self) -> list[tuple[str, str]]:
        return [(head, cell["kind"]) for head, cell in zip(self.heads, self.rows[0], strict=True)]


@dataclass(frozen=True)
class Document:
    title: str
    byline: str
    key: list[Cell]
    sections: list[Section]


def words(text: str) -> Cell:
    return {"kind": "words", "text": shorten(" ".join(text.split()), LONGEST_NAME)}


def number(value: float, style: str = ",.0f") -> Cell:
    return {"kind": "number", "text": format(value, style)}


def band(code: int, text: str = "") -> Cell:
    return {"kind": "band", "text": text or BANDS[code].title, "colour": BANDS[code].colour}


def tile(estimate: float, code: int, predicted: bool) -> Cell:
    return {"kind": "tile", "text": f"{100 * estimate:.0f}", "colour": BANDS[code].colour, "round": predicted}


def drawing(*marks: tuple[float, float, str]) -> Cell:
    """Coloured stretches of a line that runs from 0 to 1, each as start, end and colour."""
    spans = ((round(100 * start, 1), round(100 * (end - start), 1), colour) for start, end, colour in marks)
    stretches = [{"at": at, "long": long, "colour": colour} for at, long, colour in spans if long > 0]
    return {"kind": "drawing", "marks": stretches}


def bar(share: float) -> Cell:
    return drawing((0, max(share, 0), ACCENT))


def band_shares(counts: list[int]) -> Cell:
    ends = [sum(counts[:place]) / max(sum(counts), 1) for place in range(len(BANDS) + 1)]
    return drawing(*((ends[place], ends[place + 1], each.colour) for place, each in enumerate(BANDS)))


def interval(low: float, estimate: float, high: float) -> Cell:
    middle = min(max(estimate, 0.008), 0.992)
    return drawing((low, high, "#9fb4c8"), (middle - 0.008, middle + 0.008, "#1c2733"))


def band_key(course: Course) -> list[Cell]:
    lower, upper = f"{course.developing_from:.0%}", f"{course.mastered_from:.0%}"
    ranges = [f": under {lower}", "", f": from {upper}", ""]
    return [band(code, each.title + ranges[code]) for code, each in enumerate(BANDS)]

"""The kinds of file that can be uploaded. Each package registers its own in its `tasks` module."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from tutoring.formats.options import Options
from tutoring.models import Upload
from tutoring.uploads.importer import Importer


@dataclass(frozen=True)
class Count:
    title: str
    total: int
    new: int | None = None


@dataclass(frozen=True)
class Plan:
    """What importing a file would do. Nothing is written until `store` is called."""

    counts: Sequence[Count]
    # The file as it was understood. The preview shows the first few rows.
    rows: pd.DataFrame
    store: Callable[[Importer], None]
    notes: Sequence[str] = ()
    # `line` and `reason` of each row that is left out.
    skipped: pd.DataFrame | None = None
    # What the user must say before the file can be imported, as the choice `overlap`.
    doubt: str = ""
    # What the reader found and chose, from which the form of corrections is made. Plain JSON.
    reading: dict[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Kind:
    name: str
    title: str
    about: str
    # A small example, as CSV.
    template: str
    # Raises `InputError` for a file that cannot be used, and `Ambiguity` where an option would settle it.
    plan: Callable[[Upload, bytes, Options], Plan]
    # The name of the page that shows such data.
    then: str = "map"
    # Called before an upload is undone, while its rows still count.
    hand_over: Callable[[Upload], None] | None = None
    # Called once the rows that point at an upload have been deleted.
    tidy: Callable[[Upload], None] | None = None


KINDS: dict[str, Kind] = {}


def register(kind: Kind) -> None:
    KINDS[kind.name] = kind

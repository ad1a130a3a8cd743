"""What an analysis is."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import pandas as pd

from analytics.runs.inputs import Inputs


@dataclass(frozen=True)
class Result:
    """Students appear only in a table's `student` column, and never in the summary, which must fit JSON."""

    tables: dict[str, pd.DataFrame] = field(default_factory=dict)
    summary: dict[str, Any] = field(default_factory=dict)
    # Tables to store in the order of a column, so that the rows with one value of it are quick to read.
    stored_by: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Published:
    """A table that the API and the research bundle offer, with the meaning of each column that they offer."""

    description: str
    columns: dict[str, str]
    # Columns that can identify a student. Researchers do not get them.
    private: tuple[str, ...] = ()


@dataclass(frozen=True)
class Analysis:
    """`compute` returns a result without tables when there is nothing to analyse; `summary["why"]` may say why."""

    kind: str
    title: str
    compute: Callable[[Inputs], Result]
    published: dict[str, Published] = field(default_factory=dict)
    # Tables that only repeat another's rows in a different order, for speed.
    copies: tuple[str, ...] = ()

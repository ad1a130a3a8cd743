"""Tables on pages. Each can be searched, sorted, paged and downloaded through its page's query string."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import pandas as pd
from django.core.paginator import Page, Paginator
from django.db.models import Q, QuerySet
from django.http import QueryDict
from pandas.api.types import is_string_dtype

from tutoring.people import natural_key

Row = dict[str, Any]
Style = Literal["text", "count", "number", "percent", "points", "flag", "date", "time"]


@dataclass(frozen=True)
class Column:
    """`points` shows a difference of shares in signed percentage points. A `template` gets `row` and `value`."""

    key: str
    title: str
    style: Style = "text"
    link: Callable[[Row], str] | None = None
    template: str = ""
    # Further keys that a download carries after this one.
    also: tuple[str, ...] = ()

    @property
    def numeric(self) -> bool:
        return self.style in ("count", "number", "percent", "points") and not self.template


@dataclass(frozen=True)
class Table:
    """`rows` is a frame or a `values()` query, in the default order. Only its columns' keys ever leave the server.

    A column whose key is empty holds buttons: it is neither sorted nor downloaded.
    """

    name: str
    title: str
    rows: pd.DataFrame | QuerySet
    columns: Sequence[Column]
    empty: str = "Nothing to show."
    per_page: int = 50
    searchable: bool = True

    def page(self, query: QueryDict) -> tuple[Page, list[Row]]:
        page = Paginator(self._selected(query), self.per_page).get_page(query.get(f"{self.name}-page"))
        rows: Any = page.object_list
        return page, rows.to_dict("records") if isinstance(rows, pd.DataFrame) else list(rows)

    def export(self, query: QueryDict) -> pd.DataFrame:
        keys = list(dict.fromkeys(key for column in self.columns if column.key for key in (column.key, *column.also)))
        rows = self._selected(query)
        return rows[keys] if isinstance(rows, pd.DataFrame) else pd.DataFrame(rows.values_list(*keys), columns=keys)

    def _selected(self, query: QueryDict) -> Any:
        words = query.get(f"{self.name}-search", "").replace("\0", "").strip()
        texts = [column.key for column in self.columns if column.key and column.style == "text"]
        sort = query.get(f"{self.name}-sort", "")
        if sort.removeprefix("-") not in {column.key for column in self.columns}:
            sort = ""
        select = _select_frame if isinstance(self.rows, pd.DataFrame) else _select_query
        return select(self.rows, texts if words else [], words, sort.removeprefix("-"), sort.startswith("-"))


def contains(texts: pd.Series, words: str) -> pd.Series:
    return texts.astype(str).str.contains(words, case=False, regex=False, na=False)


def _select_frame(rows: Any, texts: list[str], words: str, sort: str, descending: bool) -> Any:
    if texts:
        rows = rows[pd.concat([contains(rows[key], words) for key in texts], axis=1).any(axis=1)]
    if sort:
        key = natural_key if is_string_dtype(rows[sort]) or rows[sort].dtype == "category" else None
        rows = rows.sort_values(sort, ascending=not descending, key=key, kind="stable")
    return rows


def _select_query(rows: Any, texts: list[str], words: str, sort: str, descending: bool) -> Any:
    if texts:
        rows = rows.filter(Q(*[(f"{key}__icontains", words) for key in texts], _connector=Q.OR))
    return rows.order_by(f"-{sort}" if descending else sort, "pk") if sort else rows

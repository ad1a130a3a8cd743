"""`{% table %}`, and the filters that write numbers for people."""

from collections.abc import Callable
from html import escape
from typing import Any

import pandas as pd
from django import template
from django.utils import dateformat, timezone
from django.utils.safestring import SafeString

from tutoring.web.tables import Column, Row, Table

register = template.Library()
BLANK = "–"
CELL = {False: "<td>", True: '<td class="number">'}


@register.filter
def percent(value: Any) -> str:
    return BLANK if pd.isna(value) else f"{value:.0%}"


@register.filter
def points(value: Any) -> str:
    """A difference of shares, in signed percentage points."""
    return BLANK if pd.isna(value) else f"{round(100 * value):+d}".replace("+0", "0").replace("-", "−")


WRITERS: dict[str, Callable[[Any], str]] = {
    "text": str,
    "count": lambda value: f"{value:,.0f}",
    "number": lambda value: f"{value:z,.2f}",
    "percent": percent,
    "points": points,
    "flag": lambda value: "Yes" if value else "No",
    "date": lambda value: dateformat.format(timezone.localtime(value), "j M Y"),
    "time": lambda value: dateformat.format(timezone.localtime(value), "j M Y, H:i"),
}


@register.inclusion_tag("parts/table.html", takes_context=True, name="table")
def show_table(context: template.Context, table: Table) -> dict[str, Any]:
    request = context["request"]
    page, rows = table.page(request.GET)
    search, sort = (request.GET.get(f"{table.name}-{part}", "") for part in ("search", "sort"))

    def address(**changes: Any) -> str:
        query = request.GET.copy()
        query.pop(f"{table.name}-page", None)
        for part, value in changes.items():
            query[part if part == "download" else f"{table.name}-{part}"] = value
        return f"?{query.urlencode()}"

    order = {sort.removeprefix("-"): "descending" if sort.startswith("-") else "ascending"}
    own = (f"{table.name}-search", f"{table.name}-page")
    return {
        "table": table,
        "page": page,
        "heads": [
            (column, address(sort=f"-{column.key}" if sort == column.key else column.key), order.get(column.key))
            for column in table.columns
        ],
        "body": [_cells(context, table, row) for row in rows],
        "search": search,
        "offers_search": table.searchable and (search or page.paginator.count > 10),
        "kept": [(name, value) for name, values in request.GET.lists() if name not in own for value in values],
        "earlier": page.has_previous() and address(page=page.number - 1),
        "later": page.has_next() and address(page=page.number + 1),
        "download": address(download=table.name),
    }


def _cells(context: template.Context, table: Table, row: Row) -> SafeString:
    """Written by hand, because templates and `format_html` are slow over thousands of cells."""
    return SafeString("".join(f"{CELL[each.numeric]}{_markup(context, each, row)}</td>" for each in table.columns))


def _markup(context: Any, column: Column, row: Row) -> str:
    value = row.get(column.key)
    if column.template:
        with context.push(row=row, value=value):
            return context.template.engine.get_template(column.template).render(context)
    text = BLANK if pd.isna(value) else escape(WRITERS[column.style](value))
    address = column.link(row) if column.link else ""
    return f'<a href="{escape(address)}">{text}</a>' if address else text

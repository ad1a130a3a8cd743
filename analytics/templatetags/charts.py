"""`{% chart %}` and `{% estimate %}`."""

from typing import Any

import pandas as pd
from django import template
from django.utils.html import format_html

from analytics.bands import BANDS, band_codes
from analytics.charts import Chart

register = template.Library()


@register.inclusion_tag("parts/chart.html", takes_context=True)
def chart(context: template.Context, chart: Chart) -> dict[str, Any]:
    return _with(context, chart=chart)


@register.inclusion_tag("parts/twin.html", takes_context=True)
def twin(context: template.Context, chart: Chart) -> dict[str, Any]:
    """A chart's table. It stays open while it is being sorted or paged."""
    used = any(key.startswith(f"{chart.table.name}-") for key in context["request"].GET)
    return _with(context, chart=chart, open=used)


def _with(context: template.Context, **more: Any) -> dict[str, Any]:
    return {str(key): value for key, value in context.flatten().items()} | more


@register.simple_tag(takes_context=True)
def estimate(context: template.Context, row: Any, band: bool = True) -> str:
    """A row's `estimate` with its interval, `low` to `high`, and its band."""
    value, low, high = row["estimate"], row["low"], row["high"]
    if pd.isna(value):
        return format_html('<span class="quiet">{}</span>', "No data yet")
    which = BANDS[int(band_codes(context["course"], value, low, high))]
    return format_html(
        '<span class="estimate"><b>{}%</b><span class="range"><i style="left:{}%;right:{}%"></i><u style="left:{}%">'
        '</u></span><small title="Likely range: 9 chances in 10">{}–{}%</small>{}</span>',
        *(round(100 * share) for share in (value, low, 1 - high, value, low, high)),
        format_html('<span class="band band-{}">{}</span>', which.key, which.title) if band else "",
    )

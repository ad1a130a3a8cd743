"""A column of times."""

from contextlib import suppress

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from tutoring.formats import dates
from tutoring.formats.errors import Ambiguity, quoted, reject
from tutoring.formats.text import distinct
from tutoring.formats.values import MISSING

TIME = "datetime64[us, UTC]"
NAIVE = "datetime64[us]"
CLOCK = (
    r"(?s)^(?P<date>.*?)(?P<hour>[0-9]{1,2}):(?P<minute>[0-9]{2})(?::(?P<second>[0-9]{2}(?:[.,][0-9]+)?))?(?P<rest>.*)$"
)
EPOCH = pd.Timestamp("1970-01-01")
EXCEL_DAYS_TO_EPOCH = 25_569
DAY = 86_400


def times(cells: pd.Series, date_order: str = "", time_zone: str = "UTC") -> pd.Series:
    """Times in UTC, with NaT for an empty cell. `time_zone` is that of times which name none."""
    if isinstance(cells.dtype, pd.CategoricalDtype):
        codes, values = distinct(cells)
    else:
        codes, values = np.arange(len(cells), dtype=np.int32), cells.astype("str").fillna("").reset_index(drop=True)
    values = values.mask(values.isin([*MISSING, "NA", "N/A", "NULL", "NaN", "NaT", "None"]))
    found = _iso(values, time_zone)
    if found is None:
        found = _written(values.dropna(), date_order, time_zone).reindex(values.index)
    usable = found.between(pd.Timestamp(dates.YEARS[0], 1, 1, tz="UTC"), pd.Timestamp(dates.YEARS[-1], 1, 1, tz="UTC"))
    reject(cells, (values.notna() & ~usable).to_numpy()[codes], "{} is not a date or time, such as 2026-10-13 09:30")
    return pd.Series(found.array.take(codes), index=cells.index, name=cells.name, dtype=TIME)


def no_times(index: pd.Index) -> pd.Series:
    return pd.Series(pd.NaT, index=index, dtype=TIME)


def _iso(values: pd.Series, time_zone: str) -> pd.Series | None:
    """The quick way, for a column that is all in one ISO 8601 form."""
    text = pa.array(values)
    for zone in (None, "UTC"):
        with suppress(pa.ArrowInvalid):
            # A cast that fails does so slowly, so a few values go first.
            text[:100].cast(pa.timestamp("us", zone))
            found = pd.Series(text.cast(pa.timestamp("us", zone)).to_numpy(zero_copy_only=False))
            return _in_utc(found, zone or time_zone)
    return None


def _in_utc(local: pd.Series, zone: str) -> pd.Series:
    if zone != "UTC":
        local = local.where(local.dt.year.isin(dates.YEARS))
    summer = np.ones(len(local), dtype=bool)
    return local.dt.tz_localize(zone, ambiguous=summer, nonexistent="shift_forward").dt.tz_convert("UTC")


def _written(values: pd.Series, date_order: str, time_zone: str) -> pd.Series:
    """Each time is split into its date, its clock and the rest. Dates and zones are few, and are read one by one."""
    text = values.str.lower().str.replace(r"(\s[0-9]{1,2})[.h]([0-9]{2})(\s*[ap]m|\s*uhr|)$", r"\1:\2\3", regex=True)
    has_clock = text.str.contains("[0-9]:[0-9]{2}")
    split = pc.extract_regex(pa.array(text.where(has_clock, text + " 0:00")), CLOCK)
    date, hour, minute, second, rest = (pd.Series(pc.struct_field(split, n), dtype="str") for n in range(5))
    hours, minutes, seconds = (_floats(part.str.replace(",", ".")) for part in (hour, minute, second))

    codes, rests = distinct(rest)
    half_day = rests.str.extract(r"^\s*([ap])\.?\s?m\b", expand=False).fillna("").to_numpy()[codes]
    hours = np.where((half_day == "") | (hours > 12), hours, hours % 12 + 12 * (half_day == "p"))
    offset = np.array([dates.offset_seconds(each) for each in rests], dtype=float)[codes]
    # As in "Tue Oct 13 09:30:00 2026".
    date = date + rests.str.extract(r"(\s[0-9]{4})$", expand=False).fillna("").array.take(codes)

    since_epoch = _days(date, date_order) * DAY + hours * 3600 + minutes * 60 + np.nan_to_num(seconds)
    since_epoch[(hours > 24) | (minutes > 59) | (seconds > 61)] = np.nan
    _read_counts(_floats(text.str.replace(",", ".")), since_epoch, offset)
    local = pd.Series(np.round((since_epoch - np.nan_to_num(offset)) * 1e6).astype(NAIVE), index=values.index)
    return _in_utc(local, time_zone).where(np.isnan(offset), _in_utc(local, "UTC"))


def _floats(text: pd.Series) -> np.ndarray:
    digits = text.where(text.str.fullmatch(r"[0-9]+(\.[0-9]*)?"))
    return digits.astype("float64[pyarrow]").to_numpy(float, na_value=np.nan)


def _read_counts(count: np.ndarray, since_epoch: np.ndarray, offset: np.ndarray) -> None:
    """Fill in Unix times, in seconds or finer, and a spreadsheet's count of days."""
    for unit in (1, 1e3, 1e6, 1e9):
        unix = (count >= 6e8 * unit) & (count < 4e9 * unit)
        since_epoch[unix], offset[unix] = count[unix] / unit, 0
    days = (count >= 33_000) & (count < 60_000)
    since_epoch[days] = np.round((count[days] - EXCEL_DAYS_TO_EPOCH) * DAY)


def _days(date: pd.Series, date_order: str) -> np.ndarray:
    """Days since 1970. One order of day and month holds for the whole column."""
    codes, values = distinct(date)
    both = [dates.readings(value) for value in values]
    if not date_order:
        day_votes = sum(bool(day_first and not month_first) for day_first, month_first in both)
        month_votes = sum(bool(month_first and not day_first) for day_first, month_first in both)
        # Where dates are written with full stops, the day comes first.
        unsure = [text for text, (a, b) in zip(values, both, strict=True) if a and b and a != b and text.count(".") < 2]
        if unsure and not day_votes and not month_votes:
            message = f"In the date {quoted(unsure[0].strip(' ,t'))}, does the day or the month come first?"
            raise Ambiguity(message, "date_order", ("day-first", "month-first"))
        date_order = "month-first" if month_votes > day_votes else "day-first"
    chosen = [pair[date_order == "month-first"] for pair in both]
    return np.array([(day - EPOCH.date()).days if day else np.nan for day in chosen], dtype=float)[codes]

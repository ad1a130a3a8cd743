"""Numbers, scores and truth values, as people write them. Each parser takes a column of text indexed by line."""

import re
import unicodedata

import numpy as np
import pandas as pd

from tutoring.formats.errors import reject
from tutoring.formats.text import among, distinct, spread

DASHES = ("-", "--", "–", "—")
MISSING = ("", "na", "n/a", "#n/a", "n.a.", "nan", "null", "none", "\\n", ".", *DASHES)
TRUE = ("true", "t", "yes", "y", "wahr", "ja", "vrai", "oui", "verdadero", "sí", "si", "sim", "✓", "✔")
FALSE = ("false", "f", "no", "n", "falsch", "nein", "faux", "non", "falso", "não", "✗", "✘")
# A lone letter may be a grade or the option that a student picked.
SCORE_WORDS = {word: 1.0 for word in (*TRUE, "correct", "right", "pass", "passed", "complete") if word not in "ty"}
SCORE_WORDS |= {
    word: 0.0 for word in (*FALSE, "incorrect", "wrong", "fail", "failed", "incomplete") if word not in "fn"
}
PLAIN = r"[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)(e[+-]?[0-9]{1,3})?"
# 1,234 may be a thousand or little more than one.
THOUSAND_OR_NOT = r"[+-]?[1-9][0-9]{0,2},[0-9]{3}"
TOLERANCE = 1e-9
FULL_WIDTH = {0xFEE0 + ord(sign): sign for sign in "0123456789.,-"}


def numbers(cells: pd.Series) -> pd.Series:
    """Floats, with NaN for an empty cell. `50%` is 0.5."""
    codes, values = distinct(cells)
    values = values.str.lower()
    found = _numbers(values.str.removesuffix("%"), cells, codes) / np.where(values.str.endswith("%"), 100, 1)
    reject(cells, (np.isnan(found) & ~values.isin(MISSING).to_numpy())[codes], "{} is not a number")
    return pd.Series(found[codes], index=cells.index, name=cells.name)


def marks(cells: pd.Series) -> tuple[np.ndarray, np.ndarray]:
    """Each cell's points, and the maximum that the cell itself states, as `3/4`, `75%` and `true` do.

    Either is NaN where the cell gives none.
    """
    codes, values = distinct(cells)
    values = values.str.lower().str.replace(r"\s*(pts?|points?)$", "", regex=True)
    points = _numbers(values.str.replace(r"\s*(%$|/[^/]*$)", "", regex=True), cells, codes)
    out_of = np.where(values.str.endswith("%"), 100.0, np.nan)
    if (split := values.str.contains("/", regex=False).to_numpy()).any():
        out_of[split] = _numbers(values.str.replace(r"^[^/]*(/|$)", "", regex=True), cells, codes)[split]
        points[split & ~(out_of > 0)] = np.nan
    word = values.map(SCORE_WORDS).to_numpy(dtype=float)
    is_word = ~np.isnan(word)
    points[is_word], out_of[is_word] = word[is_word], 1
    return points[codes], out_of[codes]


def scores(cells: pd.Series, maximum: float | pd.Series | np.ndarray | None = None) -> pd.Series:
    """Scores from 0 to 1, with NaN for an empty cell. `maximum` is one number or one a row; it is 1 where not given."""
    points, out_of = marks(cells)
    reject(cells, np.isnan(points) & ~among(cells, MISSING), "{} is not a score")
    given = np.asarray(np.nan if maximum is None else maximum, dtype=float)
    return pd.Series(shares(cells, points, np.where(np.isnan(out_of), given, out_of)), cells.index, name=cells.name)


def shares(cells: pd.Series, points: np.ndarray, maximum: np.ndarray) -> np.ndarray:
    """Points over their maximum, which is 1 where it is NaN."""
    unstated = np.isnan(maximum)
    reject(cells, ~np.isnan(points) & (maximum <= 0), "the maximum for {} is not above 0")
    share = points / np.where(unstated | (maximum <= 0), 1, maximum)
    reject(cells, unstated & (share > 1 + TOLERANCE), "the score {} is above 1, and no maximum is given")
    reject(cells, (share < 0) | (share > 1 + TOLERANCE), "the score {} is not between 0 and its maximum")
    return np.clip(share, 0, 1, out=share)


def truths(cells: pd.Series) -> np.ndarray:
    """1 for yes, 0 for no, and NaN for any other cell."""
    codes, values = distinct(cells)
    found = np.array([number(value) for value in values.tolist()], dtype=float)
    found[~np.isin(found, (0, 1))] = np.nan
    found[among(values, (*TRUE, "x"))], found[among(values, FALSE)] = 1, 0
    return found[codes]


def booleans(cells: pd.Series) -> pd.Series:
    """Nullable booleans, with NA for an empty cell."""
    found = truths(cells)
    reject(cells, np.isnan(found) & ~among(cells, MISSING), "{} is neither yes nor no")
    return pd.Series(pd.arrays.BooleanArray(found == 1, np.isnan(found)), index=cells.index, name=cells.name)


def whole_numbers(cells: pd.Series) -> pd.Series:
    """As `numbers`, for a column of counts, where a point or a comma before three digits can only mark thousands."""
    codes, values = distinct(cells)
    grouped = values.str.fullmatch(r"-?[1-9][0-9]{0,2}([.,][0-9]{3})+")
    plain = values.mask(grouped, values.str.replace("[.,]", "", regex=True))
    return numbers(spread(codes, plain, cells.index, cells.name))


def number(text: str) -> float:
    """One number in a header, where a comma can only be a decimal mark. NaN if it is none."""
    text = unicodedata.normalize("NFKC", text).strip().lower().replace(",", ".")
    return float(text) if re.fullmatch(PLAIN, text) else np.nan


def _numbers(values: pd.Series, cells: pd.Series, codes: np.ndarray) -> np.ndarray:
    """NaN for what is no number. The column as a whole decides which mark is the decimal one."""
    if not values.str.isascii().all():
        values = values.str.translate(FULL_WIDTH)
    values = (
        values.str.strip().str.replace("−", "-").str.replace("([0-9])[ '’\u00a0\u202f]([0-9]{3})", r"\1\2", regex=True)
    )
    if values.str.contains(",", regex=False).any():
        values = _with_decimal_points(values, cells, codes)
    found = values.where(values.str.fullmatch(PLAIN)).astype("float64[pyarrow]").to_numpy(float, na_value=np.nan)
    return np.where(np.isfinite(found), found, np.nan)


def _with_decimal_points(values: pd.Series, cells: pd.Series, codes: np.ndarray) -> pd.Series:
    unsure = values.str.fullmatch(THOUSAND_OR_NOT)
    commas_group = values.str.fullmatch(r"[+-]?[1-9][0-9]{0,2}(,[0-9]{3})+(\.[0-9]*)?")
    decimal_comma = values.str.fullmatch(r"[+-]?([0-9]*|[0-9]{1,3}(\.[0-9]{3})+),[0-9]+(e[+-]?[0-9]+)?") & ~unsure
    if decimal_comma.any():
        commas_group &= ~unsure
        points_group = values.str.fullmatch(r"[+-]?[1-9][0-9]{0,2}(\.[0-9]{3})+(,[0-9]*)?")
        values = values.mask(points_group, values.str.replace(".", "", regex=False))
    elif not ((commas_group & ~unsure) | values.str.fullmatch(r"[+-]?[0-9]*\.[0-9]+")).any():
        cause = "the comma in {} may mark thousands or decimals; write it with no comma, or with a decimal point"
        reject(cells, unsure.to_numpy()[codes], cause)
    return values.mask(commas_group, values.str.replace(",", "")).str.replace(",", ".")

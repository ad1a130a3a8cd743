"""One date or time zone, in any of the spellings that exports and spreadsheets use."""

import datetime
import re
import unicodedata
from functools import cache

# Each month in English, German, French, Spanish, Portuguese, Italian, Dutch and the Nordic languages.
MONTHS = (
    "january januar janner janvier enero janeiro gennaio januari",
    "february februar fevrier febrero fevereiro febbraio februari",
    "march marz mrz mars marzo marco maart mrt marts",
    "april avril abril aprile",
    "may mai mayo maio maggio mei maj",
    "june juni juin junio junho giugno",
    "july juli juillet julio julho luglio",
    "august aout agosto augustus augusti",
    "september septembre septiembre setiembre setembro settembre",
    "october oktober octobre octubre outubro ottobre",
    "november novembre noviembre novembro",
    "december dezember decembre diciembre dezembro dicembre desember",
)
# Hours from UTC. Abbreviations that several zones share, such as IST, are left to the course's time zone.
ZONES = {"z": 0, "utc": 0, "gmt": 0, "wet": 0, "west": 1, "bst": 1, "cet": 1, "mez": 1, "cest": 2, "mesz": 2}
ZONES |= {"eet": 2, "eest": 3, "est": -5, "edt": -4, "cdt": -5, "mst": -7, "mdt": -6, "pst": -8, "pdt": -7}
ZONES |= {"jst": 9, "aest": 10, "aedt": 11, "nzst": 12, "nzdt": 13}
YEARS = range(1900, 2200)


def readings(text: str) -> tuple[datetime.date | None, datetime.date | None]:
    """The date if the day comes first, and the date if the month does. Where the text leaves no doubt, they agree."""
    plain = unicodedata.normalize("NFKD", text[:80]).encode("ascii", "replace").decode().replace("?", "").lower()
    parts = re.findall(r"[0-9]+", text[:80])
    months = [month for word in re.findall(r"[a-z]{3,}", plain) if (month := _month(word))]
    if len(parts) == 1 and len(parts[0]) == 8:
        parts = [parts[0][:4], parts[0][4:6], parts[0][6:]]
    if months and len(parts) == 2:
        year, day = parts if len(parts[0]) == 4 else reversed(parts)
        # The last word wins, since "mar" is also Tuesday.
        return (date := _date(year, months[-1], day)), date
    if len(parts) != 3:
        return None, None
    if len(parts[0]) == 4:
        return (date := _date(*parts)), date
    day_first, month_first = _date(parts[2], parts[1], parts[0]), _date(parts[2], parts[0], parts[1])
    return day_first, month_first


@cache
def _month(word: str) -> int | None:
    found = [number for number, names in enumerate(MONTHS, 1) if any(name.startswith(word) for name in names.split())]
    return found[0] if len(found) == 1 else None


def _date(year: str, month: str | int, day: str) -> datetime.date | None:
    full_year = int(year) + (0 if len(year) != 2 else 2000 if int(year) < 70 else 1900)
    try:
        return datetime.date(full_year, int(month), int(day)) if full_year in YEARS else None
    except ValueError, OverflowError:
        return None


def offset_seconds(text: str) -> float:
    """How far ahead of UTC the zone in this lower-case text is. NaN if it names none."""
    if match := re.search(r"([+-])([0-9]{1,2}):?([0-9]{2})?(?![0-9])", text):
        return (-1 if match[1] == "-" else 1) * (int(match[2]) * 3600 + int(match[3] or 0) * 60)
    return next((ZONES[word] * 3600 for word in re.findall(r"[a-z]+", text) if word in ZONES), float("nan"))

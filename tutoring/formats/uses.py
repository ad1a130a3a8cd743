"""Who used which study material, and when."""

import re
from collections.abc import Callable

import pandas as pd

from tutoring.formats.containers import Source
from tutoring.formats.errors import InputError, gather, reject
from tutoring.formats.options import Options
from tutoring.formats.tables import read_table
from tutoring.formats.text import each, join_skills, student_id, tidy_name
from tutoring.formats.times import times

COLUMNS = ("student", "material", "time", "skill", "kind", "link")
WEB_ADDRESS = r"(?i)https?://[^\s/]\S*"
NO_WEB_ADDRESS = "is not a web address, such as https://example.org/video"


def web_address(text: str) -> str:
    """The address as a browser would take it: people leave out https://, and leave in spaces."""
    if re.match(r"[\w-]+(\.[\w-]+)+/|www\.", text):
        text = f"https://{text}"
    return text.replace(" ", "%20") if "://" in text else text


TIDY: dict[str, Callable[[str], str]] = {
    "student": student_id,
    "material": tidy_name,
    "skill": join_skills,
    "kind": tidy_name,
    "link": web_address,
}


def read_uses(source: Source, options: Options | None = None) -> pd.DataFrame:
    """`student, material, time, skill, kind, link`, with a row for each use. The last three may be empty."""
    options = options or Options()
    table = read_table(source, COLUMNS[:3], COLUMNS[3:], sheet=options.sheet)
    table = table.reindex(columns=list(COLUMNS), fill_value="").astype("str")
    if table.empty:
        raise InputError("The file has no uses of materials.")
    uses = table.assign(**{name: each(table[name], change).astype("str") for name, change in TIDY.items()})

    def moments() -> pd.Series:
        time = times(table.time, options.date_order, options.time_zone)
        reject(table.time, time.isna(), "the time is missing, and an effect can only be judged from before and after")
        return time

    uses["time"], *_ = gather(
        moments,
        lambda: reject(table.student, uses.student == "", "the student is missing"),
        lambda: reject(table.material, uses.material == "", "the material is missing"),
        lambda: reject(table.link, (uses.link != "") & ~uses.link.str.fullmatch(WEB_ADDRESS), f"{{}} {NO_WEB_ADDRESS}"),
    )
    return uses.reset_index(drop=True)

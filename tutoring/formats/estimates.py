"""A table of estimates, as the `estimate` command writes it and the `consensus` command reads it."""

import pandas as pd

from tutoring.formats.containers import Source
from tutoring.formats.errors import InputError, reject
from tutoring.formats.tables import read_table
from tutoring.formats.values import numbers


def read_estimates(source: Source) -> pd.DataFrame:
    """`student, skill, estimate`, without the rows that have no estimate or whose `answers` is 0."""
    table = read_table(source, ["student", "skill", "estimate"], ["answers"])
    estimates = table[["student", "skill"]].assign(estimate=numbers(table["estimate"]))
    measured = estimates["estimate"].notna()
    if "answers" in table:
        measured &= numbers(table["answers"]) != 0
    estimates = estimates[measured].drop_duplicates()
    if estimates.empty:
        raise InputError("The file has no estimate that rests on answers.")
    for name in ("student", "skill"):
        reject(estimates[name], estimates[name] == "", f"the {name} is missing")
    again = estimates.duplicated(["student", "skill"])
    reject(estimates["skill"], again, "this student already has a different estimate for {}")
    return estimates

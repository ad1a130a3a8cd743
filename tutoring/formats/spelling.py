"""One name, typed in more than one letter case."""

import numpy as np
import pandas as pd

from tutoring.formats.text import SKILL_SEPARATOR, distinct, spread

# Shorter names, such as the variables x and X or the ids aB1 and ab1, may differ on purpose.
FEWEST_LETTERS = 3


def in_one_case(cells: pd.Series) -> tuple[pd.Series, list[str]]:
    """The cells with each name spelled as it most often is, and the spellings that were replaced."""
    codes, values = distinct(cells)
    parts = [value.split(SKILL_SEPARATOR) for value in values.tolist()]
    usual: dict[str, str] = {}
    changed = {}
    for code in np.argsort(-np.bincount(codes, minlength=len(parts)), kind="stable").tolist():
        for name in filter(_is_typed, parts[code]):
            if usual.setdefault(name.lower(), name) != name:
                changed[name] = usual[name.lower()]
    if not changed:
        return cells, []
    names = [SKILL_SEPARATOR.join(dict.fromkeys(changed.get(name, name) for name in cell)) for cell in parts]
    return spread(codes, names, cells.index, cells.name), list(changed)


def _is_typed(name: str) -> bool:
    """Generated ids mix their capitals anywhere, and are told apart by them."""
    plain = all(word in (word.lower(), word.upper(), word.capitalize(), word.title()) for word in name.split())
    return plain and sum(map(str.isalpha, name)) >= FEWEST_LETTERS

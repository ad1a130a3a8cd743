"""Methods that estimate each student's level in each skill. docs/estimates.md describes them."""

from dataclasses import replace

import numpy as np
import pandas as pd

from analytics.methods.encoding import Encoded, encode
from analytics.methods.estimators.base import Estimator
from analytics.methods.estimators.blend import OwnAverage
from analytics.methods.estimators.kenmap.model import Kenmap
from analytics.methods.estimators.neighbours import LocalGlobalConsistency, NadarayaWatson
from analytics.methods.estimators.ridge import Ridge
from tutoring.formats.errors import InputError

__all__ = ["DEFAULT_METHOD", "METHODS", "Estimator", "fit"]

METHODS: dict[str, type[Estimator]] = {
    method.name: method for method in (Kenmap, Ridge, OwnAverage, NadarayaWatson, LocalGlobalConsistency)
}
DEFAULT_METHOD = Kenmap.name


def fit(answers: pd.DataFrame, method: str = DEFAULT_METHOD, pool_with: pd.DataFrame | None = None) -> Estimator:
    """Learns from `answers`, and from an earlier course too if there is one.

    The earlier course's students are other people, whatever their names. Skills and questions match by name.
    """
    if method not in METHODS:
        raise InputError(f"There is no method {method!r}. Choose from: {', '.join(METHODS)}.")
    data = encode(answers, keep_untagged=True)
    if pool_with is not None:
        data = _pooled(data, encode(pool_with, keep_untagged=True))
    return METHODS[method]().fit_encoded(data)


def _pooled(first: Encoded, second: Encoded) -> Encoded:
    questions, skills = first.questions.union(second.questions), first.skills.union(second.skills)
    second = replace(
        second,
        row=second.row + len(first.row),
        student=second.student + len(first.students),
        link_answer=second.link_answer + len(first.row),
    )
    both = first, second
    plain = "row", "student", "score", "dialog", "opens_step", "link_answer", "link_share"
    return Encoded(
        students=first.students.append(second.students),
        questions=questions,
        skills=skills,
        question=np.concatenate([questions.get_indexer(one.questions).astype("i4")[one.question] for one in both]),
        link_skill=np.concatenate([skills.get_indexer(one.skills).astype("i4")[one.link_skill] for one in both]),
        **{name: np.concatenate([getattr(one, name) for one in both]) for name in plain},
    )

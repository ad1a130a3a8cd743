"""The interface of every method: `fit`, then `estimate`, `replay` and `transfer`."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import ClassVar, Self

import numpy as np
import pandas as pd

from analytics.methods.arrays import Array
from analytics.methods.encoding import UNTAGGED, Encoded, encode
from analytics.methods.estimators.history import Queries, batches
from tutoring.formats.errors import InputError

NAMED_SOURCES = 3
Z_90 = 1.6449


@dataclass(frozen=True)
class Prediction:
    """One value per query. The four parts add up to the estimate."""

    estimate: Array
    low: Array
    high: Array
    typical: Array
    own: Array
    overall: Array
    related: Array
    # Only when explaining: per query, the codes of the skills that weigh most in `related`, and their shares of it.
    sources: tuple[Array, Array] | None = None


class Estimator:
    """Parameters come from the answers given to `fit`. After that, a student is estimated from their own alone."""

    name: ClassVar[str]
    title: ClassVar[str]
    skills_: pd.Index

    def learn(self, data: Encoded) -> None:
        raise NotImplementedError

    def predict(self, data: Encoded, queries: Queries, explain: bool = False) -> Prediction:
        """`data` comes from `align`, and is no larger than one of its `batches`."""
        raise NotImplementedError

    def predict_answers(self, data: Encoded, estimates: Array) -> Array:
        """Per link, the expected score on its very question, given the estimates just before it."""
        return estimates

    def transfer_weights(self) -> Array:
        """Sources by targets, over `skills_`."""
        raise NotImplementedError

    def fit(self, answers: pd.DataFrame) -> Self:
        return self.fit_encoded(encode(answers, keep_untagged=True))

    def fit_encoded(self, data: Encoded) -> Self:
        if not len(data.score):
            raise InputError("There are no answers to learn from.")
        self.skills_ = data.skills
        self.learn(data)
        return self

    def align(self, data: Encoded) -> Encoded:
        """Gives skills the codes that they had in `fit`. New skills follow those."""
        skills = self.skills_.append(data.skills.difference(self.skills_))
        return replace(data, skills=skills, link_skill=skills.get_indexer(data.skills).astype("i4")[data.link_skill])

    def estimate(
        self, answers: pd.DataFrame, students: Iterable[str] | None = None, explain: bool = False
    ) -> pd.DataFrame:
        """A row per student and skill: `student, skill, estimate, low, high, answers`, sorted by name.

        `students` may name further students, who have no answers yet. `explain` adds the parts `typical, own,
        dialogs, overall, related`, which add up to `estimate`, and the largest shares of `related` in
        `related_1_skill, related_1` to `related_3_skill, related_3` (missing and 0 where there are fewer).
        """
        data = self.align(encode(answers, keep_untagged=True))
        everyone = data.students.union(pd.Index([] if students is None else list(students), dtype="str").unique())
        data = replace(data, students=everyone, student=everyone.get_indexer(data.students).astype("i4")[data.student])
        skills = data.skills.drop(UNTAGGED, errors="ignore").sort_values()
        shown = data.skills.get_indexer(skills)
        pieces = [self._columns(batch, shown, explain) for batch in batches(data)]
        table = {
            "student": pd.Categorical.from_codes(np.repeat(np.arange(len(everyone)), len(skills)), everyone),
            "skill": pd.Categorical.from_codes(np.tile(np.arange(len(skills)), len(everyone)), skills),
        }
        for name in list(pieces[0]):
            table[name] = np.concatenate([piece.pop(name) for piece in pieces])
            if name.endswith("_skill"):
                table[name] = pd.Categorical.from_codes(table[name], skills)
        return pd.DataFrame(table, copy=False)

    def replay(self, answers: pd.DataFrame) -> pd.DataFrame:
        """A row per answer, in the input's order: `student, question, skill, score, estimate, predicted`.

        Both use only earlier answers, and none of the same sitting. With several skills, they are means over those.
        """
        estimate, predicted = np.zeros((2, len(answers)))
        for batch in batches(self.align(encode(answers, keep_untagged=True))) if len(answers) else ():
            levels = self.predict(batch, Queries.before_steps(batch)).estimate
            links = np.bincount(batch.link_answer)
            estimate[batch.row] = np.bincount(batch.link_answer, levels) / links
            predicted[batch.row] = np.bincount(batch.link_answer, self.predict_answers(batch, levels)) / links
        return answers[["student", "question", "skill", "score"]].assign(estimate=estimate, predicted=predicted)

    def transfer(self) -> pd.DataFrame:
        """`source, target, weight` for each pair of different skills: how far the source's level carries over."""
        named = self.skills_ != UNTAGGED
        source, target = np.nonzero(np.outer(named, named) & ~np.eye(len(named), dtype=bool))
        weight = self.transfer_weights()[source, target]
        return pd.DataFrame({"source": self.skills_[source], "target": self.skills_[target], "weight": weight})

    def _columns(self, data: Encoded, shown: Array, explain: bool) -> dict[str, Array]:
        cells = (np.arange(len(data.students))[:, None] * len(data.skills) + shown).ravel()
        found = self.predict(data, Queries.now(data), explain)
        columns = {name: getattr(found, name)[cells] for name in ("estimate", "low", "high")}
        columns["answers"] = data.cell_sums().ravel()[cells]
        if found.sources is None:
            return columns
        own = self._own_without_dialogs(data, found.own)
        parts = {"typical": found.typical, "own": own, "dialogs": found.own - own, "overall": found.overall}
        columns |= {name: values[cells] for name, values in (parts | {"related": found.related}).items()}
        place = np.full(len(data.skills), -1, np.int32)
        place[shown] = np.arange(len(shown))
        sources, shares = (values[cells] for values in found.sources)
        for rank in range(NAMED_SOURCES):
            source = np.where(np.abs(shares[:, rank]) > 1e-9, place[sources[:, rank]], -1)
            columns[f"related_{rank + 1}_skill"] = source
            columns[f"related_{rank + 1}"] = np.where(source >= 0, shares[:, rank], 0)
        return columns

    def _own_without_dialogs(self, data: Encoded, own: Array) -> Array:
        if not data.dialog.any():
            return own
        spoken = data.dialog[data.link_answer]
        written = replace(data, **{n: getattr(data, n)[~spoken] for n in ("link_answer", "link_skill", "link_share")})
        return np.where(data.cell_sums(spoken).ravel() > 0, self.predict(written, Queries.now(written)).own, own)


def largest_shares(sources: Array, shares: Array) -> tuple[Array, Array]:
    """Per row, the sources with the largest shares of either sign, largest first."""
    padding = (0, 0), (0, NAMED_SOURCES)
    sources, shares = np.pad(np.broadcast_to(sources, shares.shape), padding), np.pad(shares, padding)
    size, rows, picks = np.abs(shares).round(9), np.arange(len(shares)), []
    for _ in range(NAMED_SOURCES):
        picks.append(size.argmax(axis=1))
        size[rows, picks[-1]] = -1
    top = np.column_stack(picks)
    return sources[rows[:, None], top], shares[rows[:, None], top]

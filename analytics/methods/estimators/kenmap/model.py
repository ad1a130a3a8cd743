"""The default method: difficulty, overall ability, transfer between skills, practice and recency."""

from dataclasses import fields, replace
from typing import Any

import numpy as np

from analytics.methods.arrays import Array, sigmoid
from analytics.methods.encoding import UNTAGGED, Encoded
from analytics.methods.estimators.base import Estimator, Prediction, largest_shares
from analytics.methods.estimators.history import History, Queries, batches
from analytics.methods.estimators.kenmap.difficulty import Questions, learn_difficulty
from analytics.methods.estimators.kenmap.direction import corrections, remaining
from analytics.methods.estimators.kenmap.doubt import Doubt
from analytics.methods.estimators.kenmap.evidence import Evidence, Signals, tallied
from analytics.methods.estimators.kenmap.focus import Focus
from analytics.methods.estimators.kenmap.forecast import Forecast, question_signals
from analytics.methods.estimators.kenmap.relations import FOLDS, Tally, learn_relations, learn_spread
from analytics.methods.estimators.kenmap.weights import Odds, Outcomes, Weights

# The weights are few, so a sample of a large course settles them.
MOST_ANSWERS, MOST_STUDENTS = 400_000, 10_000
# They are learnt from the moments at which a student had given so many answers in a skill.
LESSONS = (0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 15, 20, 30, 50, 80, 130, 200, 300, 500)


class Kenmap(Estimator):
    name = "kenmap"
    title = "Kenmap: weighs question difficulty, overall ability, related skills, practice and recent answers"

    def learn(self, data: Encoded) -> None:
        data = replace(data, row=np.arange(len(data.row), dtype=np.int32))
        self.difficulty_, held_out = learn_difficulty(data)
        sums = np.concatenate([self._cell_sums(batch, held_out) for batch in batches(data)], axis=1)
        tally = Tally(*sums[:4])
        self.spread_ = learn_spread(tally.score - tally.expected, sums[4], tally.noise, sums[5])
        self.relations_ = learn_relations(self.spread_, tally, _folds(data), data.skills != UNTAGGED)
        self.usual_precision_ = self.spread_.message(tally)[0].sum(axis=0) / np.maximum(
            (tally.weight > 0).sum(axis=0), 1
        )

        self.sample_ = [(batch, held_out[batch.row]) for batch in batches(data.sample(MOST_ANSWERS, MOST_STUDENTS))]
        lessons = [self._lessons(batch, questions) for batch, questions in self.sample_]
        signals, outcomes, later = (_joined(list(records)) for records in zip(*lessons, strict=True))
        self.lasting_ = Weights(self.difficulty_, signals.lasting(), later)
        self.focus_ = Focus(data)
        self.weights_ = Weights(self.difficulty_, signals, outcomes)
        self.doubt_ = Doubt(signals, self.lasting_.odds(signals.lasting()), outcomes, data)
        self.forecast_: Forecast | None = None

    def predict(self, data: Encoded, queries: Queries, explain: bool = False) -> Prediction:
        evidence = self._evidence(data)

        def judge(moments: Queries) -> tuple[Array, Array]:
            known = evidence.signals(moments, self.relations_)
            return self._odds(data, moments, known).total(), known.idle

        held = corrections(evidence.history, queries, judge)
        signals = evidence.signals(queries, self.relations_, shares=explain)
        odds, start = self._odds(data, queries, signals), self.lasting_.start(queries.skill)
        start = np.where(signals.answers > 0, start, odds.typical + odds.stage)
        total = odds.total() + held[signals.last] * remaining(signals.idle)
        estimate, typical = sigmoid(total), sigmoid(start)
        skill = self.difficulty_.known(queries.skill)
        unsure = (self.spread_.overall + self.spread_.specific + 1) / (self.difficulty_.students[skill] + 1)
        low, high = self.doubt_.interval(
            signals, total, unsure * signals.variance / (self.spread_.specific + signals.variance) + odds.stage**2
        )

        # Log-odds become points at one rate for all parts: the slope from the starting point to the estimate.
        moved = np.abs(total - start) > 1e-6
        rate = np.where(moved, (estimate - typical) / np.where(moved, total - start, 1), typical * (1 - typical))
        overall, related = rate * odds.overall, rate * odds.related
        own, sources = np.where(signals.answers > 0, estimate - typical - overall - related, 0), None
        if signals.sources is not None:
            codes, shares = signals.sources
            whole = signals.related.sum(axis=0)
            scale = np.divide(related, whole, out=np.zeros(len(whole)), where=whole != 0)
            sources = largest_shares(codes, shares * scale[:, None])
        return Prediction(estimate, low, high, typical, own, overall, related, sources)

    def predict_answers(self, data: Encoded, estimates: Array) -> Array:
        if self.forecast_ is None:
            columns = [self._question_signals(self._evidence(*pair), _folds(pair[0])) for pair in self.sample_]
            skill, score = (
                np.concatenate([getattr(b, n) for b, _ in self.sample_]) for n in ("link_skill", "link_score")
            )
            self.forecast_ = Forecast(np.hstack(columns), skill, len(self.skills_) + 1, score)
        return self.forecast_.predict(
            self._question_signals(self._evidence(data)), self.difficulty_.known(data.link_skill)
        )

    def transfer_weights(self) -> Array:
        """For a student with the usual evidence in the source alone, the share of their lead that the target gets."""
        sources, covariances = self.relations_.sources[-1, :-1], self.relations_.covariances[-1, :-1]
        pull, weights = covariances * self.usual_precision_[sources], np.zeros((len(sources), len(sources)))
        gain = self.weights_.related[0] * self.weights_.context_gain[:-1, None]
        np.put_along_axis(weights, sources, gain * pull / (1 + pull), axis=1)
        return weights.T

    def _odds(self, data: Encoded, queries: Queries, signals: Signals) -> Odds:
        focus = self.focus_.of(data, queries, signals.answers, signals.idle)
        pairs = zip(self.lasting_.odds(signals.lasting()), self.weights_.odds(signals), strict=True)
        return Odds(*(lasting + focus * (soon - lasting) for lasting, soon in pairs))

    def _evidence(self, data: Encoded, questions: Questions | None = None) -> Evidence:
        return Evidence(data, self.difficulty_, questions or self.difficulty_.of_answers(data), self.spread_)

    def _cell_sums(self, data: Encoded, held_out: Questions) -> Array:
        questions = held_out[data.row[data.link_answer]]
        expected = self.difficulty_.expected(data.link_skill, History(data).practice, questions.ease)
        links = tallied(data.link_score, expected, data.link_share, questions)
        return np.array([data.cell_sums(v) for v in (*links, (links.score - links.expected) ** 2, links.noise**2)])

    def _lessons(self, data: Encoded, questions: Questions) -> tuple[Signals, Outcomes, Outcomes]:
        evidence = self._evidence(data, questions)
        history, residual = evidence.history, data.link_score - evidence.expected
        links = np.flatnonzero(np.isin(history.seen, LESSONS))

        def outcomes(most: int) -> Outcomes:
            count = history.upcoming(residual, most)[1][links]
            score, expected, square = (
                history.upcoming(values, most)[0][links] / count
                for values in (data.link_score, evidence.expected, residual**2)
            )
            luck = (square - (score - expected) ** 2) / np.maximum(count - 1, 1)
            return Outcomes(count, score, np.clip(expected, 0.01, 0.99), luck)

        signals = evidence.signals(Queries.before_answers(data, links), self.relations_, _folds(data))
        return signals, outcomes(5), outcomes(1000)

    def _question_signals(self, evidence: Evidence, fold: Array | None = None) -> Array:
        signals = evidence.signals(Queries.before_steps(evidence.data), self.relations_, fold)
        return question_signals(evidence, signals, self.weights_.odds(signals))


def _folds(data: Encoded) -> Array:
    return (data.fingerprints % np.uint64(FOLDS)).astype(int)


def _joined[Record: (Signals, Outcomes)](records: list[Record]) -> Record:
    columns = {field.name: [getattr(record, field.name) for record in records] for field in fields(records[0])}
    joined: dict[str, Any] = {n: None if v[0] is None else np.concatenate(v, axis=-1) for n, v in columns.items()}
    return type(records[0])(**joined)

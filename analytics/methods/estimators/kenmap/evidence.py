"""What a student's earlier answers say about a skill, as signals in log-odds that all rise with their scores."""

from dataclasses import dataclass, replace

import numpy as np

from analytics.methods.arrays import Array, changes, run_ends, run_starts, running_sums
from analytics.methods.encoding import Encoded
from analytics.methods.estimators.history import History, Queries
from analytics.methods.estimators.kenmap.difficulty import Difficulty, Questions
from analytics.methods.estimators.kenmap.relations import Relations, Spread, Tally

# How much of its weight an answer keeps with each later one: in the same skill, and in any skill.
OWN_MEMORIES = np.array([1, 0.85, 0.5])
OVERALL_MEMORIES = np.array([0.98, 0.9, 0.6])
RECENT_PRIOR = 1.5
# A skill has its own learning curve for this many answers, and a smooth one from there on.
STAGES = 12


@dataclass(frozen=True)
class Signals:
    """One column per query, and in `own`, `overall` and `related` one row per signal.

    The first row of each is what a Bayesian model of students who never change would add to the typical log-odds.
    """

    skill: Array
    last: Array  # the latest link in the skill, or -1
    answers: Array
    practice: Array  # the answers in the skill, less those of a sitting that is still under way
    idle: Array  # log(1 + the student's answers since their last in the skill)
    places: Array  # rows of keys: the stage in the skill; and before it is begun, the latest question and skill
    own: Array
    overall: Array
    related: Array
    variance: Array  # the same model's remaining doubt
    recent_variance: Array  # the same, if only recent answers counted
    sources: tuple[Array, Array] | None  # per query, the related skills and their shares of `related`

    def lasting(self) -> Signals:
        """Without the signals of the student's form at this very moment."""
        own, overall = self.own[: len(OWN_MEMORIES)], self.overall[:2]
        return replace(self, own=own, overall=overall, idle=0 * self.idle, places=self.places[:1])


def tallied(score: Array, expected: Array, share: Array, questions: Questions) -> Tally:
    """Each link as a tally of its own."""
    weight = share * questions.discrimination * questions.precision
    return Tally(weight, weight * score, weight * expected, weight * expected * (1 - expected))


class Evidence:
    """Running sums over one batch of students. Arrays per link or answer end in a 0, which index -1 finds."""

    def __init__(self, data: Encoded, difficulty: Difficulty, questions: Questions, spread: Spread) -> None:
        self.data, self.spread, self.history = data, spread, History(data)
        self.skills = len(difficulty.start)
        self.answered = np.full((2, len(data.score) + 1), -1)  # each answer's question, and one of its skills
        self.answered[0, :-1] = difficulty.names.get_indexer(data.questions)[data.question]
        self.answered[1, data.link_answer] = data.link_skill
        self.answered[:, :-1][:, ~data.alone] = -1
        self.questions = questions[data.link_answer]
        self.expected = difficulty.expected(data.link_skill, self.history.practice, self.questions.ease)
        links = tallied(data.link_score, self.expected, data.link_share, self.questions)
        history = self.history
        keep = _keeps(history.opens_cell, history.opens_step, OWN_MEMORIES)
        sums = running_sums(np.column_stack(links)[history.by_cell, :, None].repeat(keep.shape[1], 2), keep[:, None])
        sums = np.concatenate([history.unsorted(sums), np.zeros((1, *sums.shape[1:]))]).transpose(2, 1, 0).copy()
        self.tallies = [Tally(*memory) for memory in sums]
        self.information = self.tallies[0].information()
        self.recent_information = self.tallies[1].information()
        self.precision, self.pull = spread.message(self.tallies[0])

        def by_answer(values: Array) -> Array:
            return np.bincount(data.link_answer, values, len(data.score))

        previous = history.unsorted(np.where(history.opens_cell, -1, np.roll(history.by_cell, 1)))
        gains = [by_answer(values[:-1] - values[previous]) for values in (self.precision, self.pull)]
        opens = changes(data.student)
        self.totals = np.pad(running_sums(np.column_stack(gains), ~opens[:, None]).T, ((0, 0), (0, 1)))
        keep = _keeps(opens, data.opens_step, OVERALL_MEMORIES)
        both = np.column_stack([by_answer(links.score - links.expected), by_answer(links.noise)])
        sums = running_sums(both[:, :, None].repeat(keep.shape[1], 2), keep[:, None])
        firsts = [by_answer(values * (history.practice == 0)) for values in (links.score - links.expected, links.noise)]
        sums = np.dstack([sums, running_sums(np.column_stack(firsts), ~opens[:, None])])
        self.recent = np.pad((sums[:, 0] / (sums[:, 1] + RECENT_PRIOR)).T, ((0, 0), (0, 1)))

    def signals(
        self, queries: Queries, relations: Relations, fold: Array | None = None, shares: bool = False
    ) -> Signals:
        """With `fold`, per student, the relations are those learnt without that fold."""
        data, spread = self.data, self.spread
        latest, moment = self.history.latest(queries)
        last = latest[moment, queries.skill].astype(np.intp)
        answer = np.where(queries.cut > data.bounds[queries.student], queries.cut - 1, -1)
        precision = self.totals[0][answer] - self.precision[last] + 1 / spread.overall
        overall = (self.totals[1][answer] - self.pull[last]) / precision

        which = -1 if fold is None else fold[queries.student], np.minimum(queries.skill, relations.sources.shape[1] - 1)
        sources, covariances = relations.sources[which], relations.covariances[which]
        links = latest.take(sources + (moment * latest.shape[1])[:, None]).astype(np.intp)
        weights, pulls = covariances * self.precision.take(links), self.pull.take(links)
        total = np.einsum("ij->i", weights)
        related = (np.einsum("ij,ij->i", covariances, pulls) - overall * total) / (1 + total)
        explained = np.einsum("ij,ij->i", covariances, weights) / (1 + total)

        prior = np.maximum(spread.specific - explained, 0.3 * spread.specific) + 1 / precision
        room = 1 / (1 + prior * self.information[last])  # what the student's own answers leave to all else
        step_end = np.append(run_ends(data.opens_step), 0)
        ended = step_end[np.pad(data.link_answer, (0, 1), constant_values=-1)[last]]
        answers = np.pad(self.history.seen + 1, (0, 1))[last]
        idle = np.log1p(np.maximum(queries.cut - ended, 0) * (last >= 0))
        leads = [Tally(*(values[last] for values in tally)).lead(prior) for tally in self.tallies]
        fresh = np.exp(-idle / 2)
        general = [overall, *(recent[answer] for recent in self.recent)]
        each = (covariances * pulls - overall[:, None] * weights) / (1 + total)[:, None] if shares else None
        practice = np.where(ended > queries.cut, np.pad(self.history.practice, (0, 1))[last], answers)
        places = np.vstack([np.where(practice < STAGES, practice, -1), np.where(answers, -1, self.answered[:, answer])])
        return Signals(
            skill=queries.skill,
            last=last,
            answers=answers,
            practice=practice,
            places=places * self.skills + np.minimum(queries.skill, self.skills - 1),
            idle=idle,
            own=np.array([*leads, *(lead * fresh for lead in leads[1:])]),
            overall=np.array([part * signal for signal in general for part in (room, 1 - room)]),
            related=np.array([room * related, (1 - room) * related]),
            variance=prior * room,
            recent_variance=prior / (1 + prior * self.recent_information[last]),
            sources=None if each is None else (sources, each),
        )


def _keeps(opens_run: Array, opens_step: Array, memories: Array) -> Array:
    """What each row keeps of the sums before it. A sitting ages older answers at once, and its own not at all."""
    ageing = (run_ends(opens_step) - run_starts(opens_step)) * opens_step
    return np.exp(ageing[:, None] * np.log(memories)) * ~opens_run[:, None]

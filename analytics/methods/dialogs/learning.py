"""Learns from people's grades: a Gaussian process per question corrects the matcher near graded replies."""

from itertools import pairwise

import numpy as np
import pandas as pd
lazy from scipy.linalg import cho_factor, cho_solve
lazy from sklearn.feature_extraction.text import TfidfVectorizer

from analytics.methods.dialogs import statements, vectors

MAX_GRADES = 1500  # The latest this many for each question.
GRADES_TO_STAND_ALONE = 5  # A question that the matcher cannot judge is scored from grades once it has this many.
NOISE = 0.4
BLOCK = 2000


def learn(replies: pd.DataFrame) -> pd.DataFrame:
    """For one question's replies: `match` as its grades correct it, its `source`, and the share of `doubt` left.

    `replies` has text, expected, match (NaN where the matcher could not judge), flag and grade. Replies with the same
    words are learnt as one.
    """
    codes = replies.groupby([replies.text.str.casefold().str.strip(), "flag"], sort=False).ngroup().to_numpy()
    distinct = replies.iloc[np.unique(codes, return_index=True)[1]]
    distinct = distinct.assign(grade=replies.grade.groupby(codes).mean().to_numpy())
    match, doubt = _posterior(distinct)
    graded = distinct.grade.notna().to_numpy()
    unsure = distinct.match.isna().to_numpy() & ((graded.sum() < GRADES_TO_STAND_ALONE) | (doubt > 0.6))
    blank = (distinct.text.str.strip() == "").to_numpy()
    match = np.select([graded, unsure, blank], [distinct.grade, np.nan, 0.0], match)
    learnt = pd.DataFrame({"match": match, "doubt": doubt * ~graded, "source": np.where(np.isnan(match), "", "learnt")})
    return learnt.iloc[codes].set_axis(replies.index)


def _posterior(replies: pd.DataFrame) -> tuple[np.ndarray, np.ndarray]:
    graded = np.flatnonzero(replies.grade.notna())[-MAX_GRADES:]
    likeness = _Likeness(replies)
    prior = replies.match.fillna(0.5).to_numpy()
    factor = cho_factor(likeness.between(graded, graded) + NOISE * np.eye(len(graded)))
    pull = cho_solve(factor, replies.grade.to_numpy()[graded] - prior[graded])
    match, doubt = prior.copy(), np.ones(len(replies))
    for start in range(0, len(replies), BLOCK):
        rows = np.arange(start, min(start + BLOCK, len(replies)))
        near = likeness.between(rows, graded)
        match[rows] += near @ pull
        doubt[rows] -= (near * cho_solve(factor, near.T).T).sum(axis=1) / likeness.GREATEST
    return match.clip(0, 1), doubt.clip(0, 1)


class _Likeness:
    """Replies are alike in words, letters and gist, in which expected terms they reach, and in match and length."""

    WORDS, LETTERS, GIST, REACH, LEVEL = 0.4, 0.6, 0.4, 0.4, 0.3
    GREATEST = WORDS + LETTERS + GIST + REACH + LEVEL

    def __init__(self, replies: pd.DataFrame) -> None:
        read = [statements.read(text) for text in replies.text]
        self.words = TfidfVectorizer(analyzer=_phrases, sublinear_tf=True).fit_transform(read)
        letters = TfidfVectorizer(analyzer="char", ngram_range=(3, 4), sublinear_tf=True)
        self.letters = letters.fit_transform([f"  {statement.text}  " for statement in read])
        expected = statements.read(replies.expected.iloc[0].replace("~~", "\n"))
        wanted = vectors.unit(vectors.of(sorted({term.word for term in expected.terms}))[0])
        gist, reach = np.zeros((len(read), vectors.SIZE)), np.zeros((len(read), len(wanted)))
        for row, statement in enumerate(read):
            meanings = vectors.of([term.word for term in statement.terms])[0]
            gist[row], reach[row] = meanings.sum(axis=0), (vectors.unit(meanings) @ wanted.T).max(axis=0, initial=0)
        level = np.column_stack([2 * replies.match.fillna(0), 0.55 * np.log1p([len(each.terms) for each in read])])
        self.points = [
            (self.GIST, 1.22 * vectors.unit(gist)),
            (self.REACH, reach / np.sqrt(2 * reach.var(axis=0).sum() + 0.01)),
            (self.LEVEL, level),
        ]
        self.flag = pd.factorize(replies.flag)[0]

    def between(self, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
        total = self.WORDS * (self.words[rows] @ self.words[columns].T).toarray()
        total += self.LETTERS * (self.letters[rows] @ self.letters[columns].T).toarray()
        for weight, points in self.points:
            size = (points * points).sum(axis=1)
            total += weight * np.exp(2 * points[rows] @ points[columns].T - size[rows, None] - size[columns])
        # A good grade says nothing for the same words negated, or with another number.
        return total * (self.flag[rows, None] == self.flag[columns])


def _phrases(statement: statements.Statement) -> list[str]:
    keys = ["<", *(f"-{term.key}" if term.sign < 0 else term.key for term in statement.terms), ">"]
    return [*keys[1:-1], *map(" ".join, pairwise(keys))]

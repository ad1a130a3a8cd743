"""Learns from people's grades: a Gaussian process per question corrects the matcher near graded replies."""

from itertools import pairwise

import numpy as np
import pandas as pd

from analytics.methods.dialogs import statements, vectors

MAX_GRADES = 1500  # The latest this many for each question.
NOISE = 0.35
BLOCK = 2000


def learn(replies: pd.DataFrame) -> tuple[np.ndarray, np.ndarray]:
    """For one question's replies: the corrected match, and the share of doubt that the grades leave.

    `replies` has text, match (NaN where the matcher could not judge), flag, coverage, precision and grade.
    """
    from scipy.linalg import cho_factor, cho_solve

    graded = np.flatnonzero(replies.grade.notna())[-MAX_GRADES:]
    features = _Features(replies)
    prior = replies.match.fillna(0.5).to_numpy()
    factor = cho_factor(features.kernel(graded, graded) + NOISE * np.eye(len(graded)))
    pull = cho_solve(factor, replies.grade.to_numpy()[graded] - prior[graded])
    match, doubt = prior.copy(), np.ones(len(replies))
    for start in range(0, len(replies), BLOCK):
        rows = np.arange(start, min(start + BLOCK, len(replies)))
        near = features.kernel(rows, graded)
        match[rows] += near @ pull
        doubt[rows] -= (near * cho_solve(factor, near.T).T).sum(axis=1) / features.variance
    return match.clip(0, 1), doubt.clip(0, 1)


class _Features:
    WORDS, LETTERS, GIST, LEVEL = 0.5, 0.5, 0.5, 0.4
    variance = WORDS + LETTERS + GIST + LEVEL

    def __init__(self, replies: pd.DataFrame) -> None:
        from sklearn.feature_extraction.text import TfidfVectorizer

        read = [statements.read(text) for text in replies.text]
        self.words = TfidfVectorizer(analyzer=_phrases, sublinear_tf=True).fit_transform(read)
        letters = TfidfVectorizer(analyzer="char", ngram_range=(3, 4), sublinear_tf=True, dtype=np.float32)
        self.letters = letters.fit_transform([f"  {statement.text}  " for statement in read])
        sums = [vectors.of([term.word for term in statement.terms])[0].sum(axis=0) for statement in read]
        self.gist = vectors.unit(np.array(sums))
        self.level = replies[["match", "coverage", "precision"]].fillna(0).to_numpy()
        self.flag = pd.factorize(replies.flag)[0]

    def kernel(self, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
        words = (self.words[rows] @ self.words[columns].T).toarray()
        letters = (self.letters[rows] @ self.letters[columns].T).toarray()
        gist = np.exp(3 * (self.gist[rows] @ self.gist[columns].T - 1))
        level = np.exp(-2 * ((self.level[rows, None] - self.level[columns]) ** 2).sum(axis=2))
        # A good grade says nothing for the same words negated, or with another number.
        same_kind = self.flag[rows, None] == self.flag[columns]
        return same_kind * (self.WORDS * words + self.LETTERS * letters + self.GIST * gist + self.LEVEL * level)


def _phrases(statement: statements.Statement) -> list[str]:
    keys = ["<", *(f"-{term.key}" if term.sign < 0 else term.key for term in statement.terms), ">"]
    return [*keys[1:-1], *map(" ".join, pairwise(keys))]

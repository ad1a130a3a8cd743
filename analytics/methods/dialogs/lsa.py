"""Latent semantic analysis, the matcher of the published method, with a space learnt from the dialogs themselves."""

import numpy as np
import pandas as pd
lazy from sklearn.feature_extraction.text import TfidfVectorizer
lazy from sklearn.utils.extmath import randomized_svd

from analytics.methods.dialogs import vectors

DIMENSIONS = 300
MAX_DOCUMENTS = 20_000


def matches(texts: pd.Series, expected: pd.Series) -> np.ndarray:
    """Each text's greatest cosine with one of its expected replies, which come as a list for each text."""
    goods = expected.reset_index(drop=True).explode()
    codes, documents = pd.factorize(pd.concat([texts, goods]))
    if not documents.str.contains(r"\w").any():
        return np.zeros(len(texts))
    counts = TfidfVectorizer(token_pattern=r"\w+", sublinear_tf=True, max_features=30_000).fit_transform(documents)
    sample = counts[:: 1 + len(documents) // MAX_DOCUMENTS]
    axes = randomized_svd(sample, min(DIMENSIONS, *sample.shape), n_iter=2, random_state=0)[2]
    points = vectors.unit(counts.astype(np.float32) @ axes.T.astype(np.float32))
    mine, theirs = codes[goods.index], codes[len(texts) :]
    steps = range(0, len(mine), 50_000)
    cosines = np.concatenate(
        [(points[mine[i : i + 50_000]] * points[theirs[i : i + 50_000]]).sum(axis=1) for i in steps]
    )
    return pd.Series(cosines, dtype=float).groupby(goods.index).max().clip(0, 1).to_numpy()

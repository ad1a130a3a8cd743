"""Speed of the matchers and of the bootstrap.  Usage: python -m benchmarks.dialogs [GRADED...]

Each GRADED file is a CSV of written answers with question, asked, expected, text and grade. For each, the matchers'
speed and their agreement with the grades are printed too.
"""

import sys
from collections.abc import Callable
from pathlib import Path
from time import process_time

import numpy as np
import pandas as pd

from analytics.methods.dialogs.importance import importance
from analytics.methods.dialogs.replies import MATCHERS, judge_replies
from analytics.simulation.scripts import SCRIPTS
from tutoring.formats.turns import read_turns

REPLIES = 10_000


def timed(work: Callable[[], pd.DataFrame]) -> tuple[pd.DataFrame, float]:
    start = process_time()
    return work(), process_time() - start


def as_turns(answers: pd.DataFrame) -> pd.DataFrame:
    table = answers.filter(["question", "asked", "expected", "text", "grade"]).assign(student=range(len(answers)))
    return read_turns(table.to_csv(index=False).encode())


def simulated_answers(rng: np.random.Generator) -> pd.DataFrame:
    """Replies of 12 words, nearly all different, since a reply that repeats another costs nothing."""
    rows = []
    for script in SCRIPTS.values():
        words = " ".join([*script.right, *script.partly, *script.wrong, script.hint]).split()
        asked = {"question": script.name, "asked": script.question, "expected": "~~".join(script.expected)}
        rows += [asked | {"text": " ".join(rng.choice(words, 12))} for _ in range(REPLIES // len(SCRIPTS))]
    return pd.DataFrame(rows)


def matchers(name: str, answers: pd.DataFrame) -> None:
    turns = as_turns(answers.drop(columns="grade", errors="ignore"))
    for matcher in MATCHERS:
        judge_replies(turns.head(200), matcher)  # Loads the word vectors.
        replies, seconds = timed(lambda: judge_replies(turns, matcher))  # noqa: B023
        _, again = timed(lambda: judge_replies(turns, matcher, known=replies))  # noqa: B023
        line = (
            f"{name}, {matcher}: {len(replies) / seconds:,.0f} replies a second, {len(replies) / again:,.0f} unchanged"
        )
        print(
            line
            + (f", r = {replies.match.corr(answers.grade.set_axis(replies.index)):.3f}" if "grade" in answers else "")
        )


def learning(name: str, answers: pd.DataFrame, rng: np.random.Generator) -> None:
    """Agreement on a random fifth of the replies, when some of each question's other replies are graded."""
    tested = rng.random(len(answers)) < 0.2
    turn = answers[~tested].sample(frac=1, random_state=0).groupby("question").cumcount().reindex(answers.index)
    for grades in (0, 10, 30):
        match = judge_replies(as_turns(answers.assign(grade=answers.grade.where(turn < grades)))).match
        print(
            f"{name}, {grades} grades a question: r = {match.set_axis(answers.index)[tested].corr(answers.grade):.3f}"
        )


def main() -> None:
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.normal(size=(1067, 13)) @ rng.normal(size=(13, 13))).add_prefix("x")
    print(f"1,000 resamples of 1,067 rows with 12 predictors: {timed(lambda: importance(table, 'x0'))[1]:.2f} s")
    matchers("simulated", simulated_answers(rng))
    for path in map(Path, sys.argv[1:]):
        answers = pd.read_csv(path, keep_default_na=False)
        matchers(path.name, answers)
        learning(path.name, answers, rng)


if __name__ == "__main__":
    main()

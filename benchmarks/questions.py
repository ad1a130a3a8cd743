"""How good is the advice on questions?  python -m benchmarks.questions [--exam ANSWERS SKILLS]...

Without arguments: what the review list finds, and wrongly flags, in simulated courses. With each complete exam (a
student-by-question table of 0 and 1, and its Q-matrix): how many random questions it takes to match chosen ones.
"""

import argparse
from pathlib import Path

import numpy as np
import pandas as pd

from analytics.methods.encoding import SEPARATOR
from analytics.methods.estimators import fit
from analytics.methods.questions.selection import QuestionBank
from analytics.methods.questions.statistics import analyse_questions
from analytics.simulation.classroom import simulate

LENGTHS = (5, 10)
MOST_TESTED = 500


def review_list(students: int, skills: int, answers_each: int, runs: int = 10) -> dict[str, float]:
    flagged, labels, keys = [], [], []
    for seed in range(runs):
        answers = simulate(students, skills, answers_each, seed, mislabelled=0).answers
        table = analyse_questions(answers).questions
        flagged.append((table.mislabelled | table.key_error).mean())
        reversed_ = table.question.sample(3, random_state=seed)
        answers["score"] = answers.score.mask(answers.question.isin(reversed_), 1 - answers.score)
        keys.append(analyse_questions(answers).questions.key_error[reversed_.index].mean())
        faulty = simulate(students, skills, answers_each, seed, mislabelled=3)
        table = analyse_questions(faulty.answers).questions.merge(faulty.questions[["question", "true_skill"]])
        labels.append(table.mislabelled[table.skill != table.true_skill].mean())
    return {
        "sound, yet flagged": sum(flagged) / runs,
        "labels found": sum(labels) / runs,
        "keys found": sum(keys) / runs,
    }


def read_exam(scores: Path, skills: Path) -> pd.DataFrame:
    table, matrix = pd.read_csv(scores, index_col=0), pd.read_csv(skills, index_col=0)
    answers = (
        table.rename(index=str).stack().astype(float).rename_axis(["student", "question"]).reset_index(name="score")
    )
    label = matrix.apply(lambda row: SEPARATOR.join(row.index[row == 1]), axis=1)
    no_time = pd.Series(pd.NaT, answers.index, "datetime64[us, UTC]")
    return answers.assign(skill=answers.question.map(label), sitting="exam", time=no_time)


def random_questions_needed(answers: pd.DataFrame) -> dict[str, float]:
    """Learns from half of the students. The others' estimates, from a few answers, are compared with their scores in
    each skill on the whole exam."""
    rng = np.random.default_rng(0)
    learn, test = np.array_split(rng.permutation(answers.student.unique()), 2)
    earlier, exam = answers[answers.student.isin(learn)], answers[answers.student.isin(test[:MOST_TESTED])]
    model, analysis = fit(earlier), analyse_questions(earlier)
    bank = QuestionBank(analysis.questions, analysis.covariance)
    by_skill = exam.assign(skill=exam.skill.str.split(SEPARATOR)).explode("skill")
    truth = by_skill.groupby(["student", "skill"], as_index=False).score.mean()

    def estimates(asked: pd.DataFrame) -> pd.DataFrame:
        return model.estimate(asked.reset_index(drop=True), exam.student.unique())

    def error(asked: pd.DataFrame) -> float:
        table = estimates(asked).merge(truth)
        return float(((table.estimate - table.score) ** 2).mean())

    sizes = np.arange(1, exam.question.nunique() + 1)
    orders = [exam.sample(frac=1, random_state=seed).groupby("student") for seed in range(5)]
    by_chance = np.minimum.accumulate([np.mean([error(order.head(size)) for order in orders]) for size in sizes])

    def matched_by(asked: pd.DataFrame) -> float:
        return float(np.interp(-error(asked), -by_chance, sizes))

    found, asked = {"questions": float(sizes[-1])}, exam[:0]
    for length in range(1, max(LENGTHS) + 1):
        seen = asked.groupby("student").question.agg(list)
        picks = [
            (student, bank.next_questions(standing, 1, seen.get(student, ())).question[0])
            for student, standing in estimates(asked).groupby("student")
        ]
        asked = pd.concat([asked, exam.merge(pd.DataFrame(picks, columns=["student", "question"]))])
        if length in LENGTHS:
            found[f"{length} for the student"] = matched_by(asked)
            found[f"quiz of {length}"] = matched_by(exam[exam.question.isin(bank.quiz(bank.skills, length).question)])
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--exam", nargs=2, type=Path, action="append", metavar=("ANSWERS", "SKILLS"))
    exams = parser.parse_args().exam
    if exams:
        rows = {scores.stem: random_questions_needed(read_exam(scores, skills)) for scores, skills in exams}
    else:
        rows = {f"{size[0]} students": review_list(*size) for size in ((30, 12, 80), (100, 12, 120), (1000, 24, 240))}
    print(pd.DataFrame(rows).T.round(4).to_string())


if __name__ == "__main__":
    main()

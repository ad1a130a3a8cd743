"""The two analyses of dialogs, and the meaning of what they publish. No published table holds any dialog text."""

from analytics.dialogs.research import research
from analytics.dialogs.scoring import score_course
from analytics.runs.analysis import Analysis, Published

STUDENT = {"student": "The student's ID or, for researchers, their pseudonym"}
SCORES = {
    "skill": "The skill",
    "match": "Mean semantic match of the open replies, from 0 to 1",
    "verbosity": "Mean words in an open reply",
    "log_verbosity": "ln(1 + words)",
    "hints": "Hints given",
    "prompts": "Prompts given",
    "published": "The published score of Nye and others, which length alone can raise to 1",
    "score": "Kenmap's score, in which length adds nothing to a reply that does not match",
}
SMOOTHED = STUDENT | SCORES | {"sessions": "Sessions that have a score"}
PEARSON = {"r": "Pearson's correlation", "p": "Its two-sided p-value", "n": "Rows that it rests on"}
FIT = {
    "training": "R² on the rows that were fitted",
    "cross_validated": "R² in 10-fold cross-validation, with each student in one fold",
    "pairs": "Pairs of student and skill",
}
MEASURES = {
    "lmg": "The predictor's gain in R², averaged over all orders of entry",
    "pratt": "Its standardised coefficient times its correlation with the post-test",
    "beta": "Its standardised coefficient",
    "interpretable": "Pratt over the standard deviation, scaled so that the match has 1",
}
INTERVALS = {
    f"{name}_{end}": f"The {word} end of the 90% bootstrap interval of {name}"
    for name in MEASURES
    for end, word in (("low", "lower"), ("high", "upper"))
}
TESTS = {"pre": "Pre-test score, from 0 to 1", "post": "Post-test score, from 0 to 1"}

SESSIONS = Published(
    "Each tutoring session's features and scores. Several skills are joined by ~~.",
    STUDENT
    | SCORES
    | {
        "time": "When the session ended",
        "phase": "The part of the course",
        "replies": "Open replies",
        "unscored": "Open replies that have no match",
    },
)
LEVELS = Published("The moving average of each student's sessions on each skill.", SMOOTHED)

RESEARCH = {
    "exclusions": Published(
        "What each rule left out of the analysis of dialogs and tests.",
        {"step": "The rule", "students": "Students", "pairs": FIT["pairs"], "sessions": "Sessions"},
    ),
    "pairs": Published("The rows that were analysed: smoothed dialog features, and tests.", SMOOTHED | TESTS),
    "correlations": Published(
        "Correlations of tests and dialog features.", {"first": "One variable", "second": "The other"} | PEARSON
    ),
    "skills": Published("Each skill's correlation of pre-test with post-test.", {"skill": "The skill"} | PEARSON),
    "regressions": Published(
        "Regressions for the post-test.",
        {"subset": "All pairs, or those with one or several sessions", "model": "The predictors"} | FIT,
    ),
    "importance": Published(
        "The relative importance of the four features.", {"predictor": "The feature"} | MEASURES | INTERVALS
    ),
    "rates": Published("The four features' fit at each update rate.", {"rate": "The update rate λ"} | FIT),
    "prediction": Published(
        "How well each score foretells the post-test.",
        {"level": "Per pair, or as each student's mean or sum", "predictor": "The score", "r_squared": "r²"} | PEARSON,
    ),
    "weights": Published(
        "The standard weights of Kenmap's score, and weights refitted to the post-tests.",
        {
            "weights": "Standard or refitted",
            "hints": "What a hint takes off",
            "prompts": "What a prompt takes off",
            "length": "The weight of earned length",
            "cross_validated": FIT["cross_validated"],
            "wins": "Whether these are the weights to use",
        },
    ),
}

ANALYSES = [
    Analysis("dialogs", "Dialog scores", score_course, {"sessions": SESSIONS, "levels": LEVELS}),
    Analysis("dialog-research", "Dialog research", research, RESEARCH),
]

"""What the preview says about a file of answers."""

from typing import Any

from tutoring.answers.matching import Matches
from tutoring.formats.reading import Reading
from tutoring.uploads.cast import Cast
from tutoring.uploads.kinds import Count

DESCRIBED = ("format", "title", "columns", "headers", "sheet", "sheets", "skill_model", "skill_models", "assessment")


def describe(reading: Reading) -> dict[str, Any]:
    return {name: getattr(reading, name) for name in (*DESCRIBED, "maxima", "has_dashes")}


def counts(cast: Cast, matches: Matches) -> list[Count]:
    mapped = {
        pk for name, values in cast.questions.items() if "skills" not in values for pk in cast.skills_before(name)
    }
    new_skills = len(cast.skills) - len(cast.known_skills)
    return [
        Count("Answers", len(matches.id), int((matches.id == 0).sum())),
        *([Count("Regraded", int(matches.differs.sum()))] if matches.differs.any() else []),
        Count("Students", len(cast.students), len(cast.students) - len(cast.known_students)),
        Count("Questions", len(cast.questions), len(cast.questions) - len(cast.known_questions)),
        Count("Skills", len(mapped | set(cast.known_skills.values())) + new_skills, new_skills),
    ]


def notes(cast: Cast, matches: Matches, voided: int) -> list[str]:
    untagged = retagged = 0
    for name, values in cast.questions.items():
        before = cast.skills_before(name)
        if "skills" in values:
            retagged += bool(before) and {cast.known_skills.get(skill) for skill in values["skills"]} != set(before)
        else:
            untagged += not before
    tallies = {
        "Questions with no skill yet: {:,}. Their answers are kept, and you can tag them next.": untagged,
        "Questions to which this file gives other skills than an earlier file did: {:,}.": retagged,
        "Questions whose skills differ from row to row: {:,}. Each gets all of them.": len(cast.varying),
        "Answers that were deleted here, and stay deleted: {:,}.": int(matches.deleted.sum()),
        "Stored answers that this file voids: {:,}.": voided,
    }
    return [words.format(count) for words, count in tallies.items() if count]

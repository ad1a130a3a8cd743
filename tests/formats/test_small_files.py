import pytest

from tests.formats.samples import SAMPLES, as_text, as_xlsx, read, table
from tutoring.formats.errors import InputError
from tutoring.formats.estimates import read_estimates
from tutoring.formats.kinds import kind_of
from tutoring.formats.rosters import read_roster
from tutoring.formats.skill_maps import read_skill_map, with_skills

MAPS = [
    "question|skill\nQ1|Area\nQ1|Ratio\nQ2|Ratio",
    "A title\nItem|Topic\nQ1|Area~~Ratio\nQ2|Ratio\nQ2|RATIO\nQ3|",
    "question|skill 1|skill 2\nQ1|Area|Ratio\nQ2|Ratio|",
    "item|Area|Ratio\nQ1|1|1\nQ2|0|1\nTotal|1|2",
    "item|Area|Ratio\nQ1|1,00|1E+00\nQ2|0,00|1.0",
    "|Area|Ratio|Remarks\nQ1|x|X|\nQ2||x|too hard\nQ3|||",
]


def saved(text):
    return as_text(table(text))


@pytest.mark.parametrize("text", MAPS)
def test_skill_maps(text):
    for data in (saved(text), as_xlsx(One=table(text))):
        pairs = read_skill_map(data)[["question", "skill"]].to_numpy().tolist()
        assert pairs == [["Q1", "Area"], ["Q1", "Ratio"], ["Q2", "Ratio"]]


def test_a_map_may_leave_out_the_quiz():
    answers = with_skills(read(SAMPLES["moodle"]).answers, read_skill_map(saved(MAPS[0])))
    assert answers.skill.tolist() == ["Area~~Ratio", "Area~~Ratio", "Ratio"]


def test_a_map_of_other_questions_is_refused():
    with pytest.raises(InputError, match="names none of the questions"):
        with_skills(read(SAMPLES["canvas-quiz"]).answers, read_skill_map(saved(MAPS[0])))


def test_a_roster_keeps_filters_but_not_addresses():
    roster = read_roster(saved("Student ID|First name|Last name|Email|Consent|Year\n007|Ana|Sum|a@example.com|Yes|2"))
    assert roster.to_dict("records") == [{"student": "007", "name": "Ana Sum", "consent": True, "Year": "2"}]


@pytest.mark.parametrize(
    ("reader", "text", "cause"),
    [
        (read_roster, "student|consent\ns1|maybe", 'Line 2, column "consent": "maybe" is neither'),
        (read_roster, "student|section\ns1|A\ns1|B", "Line 3.*listed twice"),
        (read_skill_map, "item|Area\nQ1|1\nQ2|2\nQ3|0", 'Line 3, column "Area"'),
        (read_skill_map, "question|skill\n|Area", "Line 2.*question is missing"),
        (read_roster, "First name|Last name", "no students"),
        (read_skill_map, "question|skill", "no question a skill"),
        (read_skill_map, "item|Area|Ratio\nQ1|0|0", "no question a skill"),
        (read_estimates, "student|skill\na|Area", 'no column "estimate"'),
        (read_estimates, "student|skill|estimate\na|Area|1\na|Area|0", "Line 3.*different estimate"),
    ],
)
def test_refusals(reader, text, cause):
    with pytest.raises(InputError, match=cause):
        reader(saved(text))


def test_estimates_without_answers_are_left_out():
    estimates = read_estimates(saved("Student|Skill|Estimate|Answers\nNA|Area|0,5|2\nNA|Ratio|0,1|0"))
    assert estimates.to_numpy().tolist() == [["NA", "Area", 0.5]]


@pytest.mark.parametrize(
    ("kind", "rows"),
    [
        *(("answers", rows) for rows in SAMPLES.values()),
        *(("skill_map", table(text)) for text in MAPS[:-1]),
        ("roster", table("student|name|section\ns1|Ana|A")),
        ("turns", table("session|student|skill|speaker|text\n1|s1|Area|student|Hello")),
        ("tests", table("student|skill|test|score\ns1|Area|pre|1")),
        ("material_uses", table("student|material|time\ns1|Video|2026-01-20")),
    ],
)
def test_the_kind_of_a_file(kind, rows):
    assert kind_of(as_text(rows)) == kind

"""Groups, candidates, the quiz builder, and the questions on the student and skill pages."""

import pytest

from tests.advice.courses import advised, url
from tests.support.courses import download, small_class


@pytest.fixture
def skill(course):
    advised(course, small_class())
    return course.skills.get(name=small_class().answers.skill.value_counts().index[0])


def test_groups_hold_a_section_s_enrolled_students_once(course, instructor, skill):
    section = course.students.filter(section__name="Section 1")
    section.filter(pk=section.first().pk).update(withdrawn=True)
    choice = {"skill": skill.pk, "size": 3, "kind": "mixed", "section": "Section 1"}
    table = download(instructor, url("groups", course), "groups", **choice)
    assert sorted(table.student) == sorted(student.name for student in section.filter(withdrawn=False))
    assert set(table.group.value_counts()) == {3}


def test_names_in_groups_stay_text(course, instructor, researcher, skill):
    course.students.filter(pk=course.students.first().pk).update(name="<i>Ada</i>")
    assert "&lt;i&gt;Ada" in instructor.get(url("groups", course)).text
    assert "Ada" not in researcher.get(url("groups", course)).text


@pytest.mark.parametrize("choice", [{"size": 1}, {"size": "many"}, {"skill": 0}, {"kind": "x"}, {"section": "x"}])
def test_a_bad_choice_of_groups_is_explained(estimated, instructor, choice):
    assert "invalid-feedback" in instructor.get(url("groups", estimated), choice).text


def test_candidates_have_not_started_and_come_with_intervals(estimated, instructor):
    answers, roster = small_class().answers, small_class().roster
    skill = instructor.get(url("candidates", estimated)).context["skill"]
    started = answers[[skill in label.split("~~") for label in answers.skill]].student
    table = download(instructor, url("candidates", estimated), "candidates")
    assert set(table.student) == set(roster.name[~roster.student.isin(started)]) != set()
    assert table.estimate.is_monotonic_decreasing
    assert table.estimate.between(table.low, table.high).all()


def test_a_quiz_has_the_length_and_skills_asked_for_and_no_left_out_question(course, instructor, skill):
    def quiz():
        return download(instructor, url("quiz", course), "quiz", skills=skill.pk, length=4)

    first = quiz()
    assert len(first) == first.question.nunique() == 4
    assert first.skill.str.contains(skill.name, regex=False).all()
    course.questions.filter(name=first.question[0]).update(excluded=True)
    assert first.question[0] not in set(quiz().question)
    assert download(instructor, url("quiz", course), "quiz", length=5).skill.nunique() > 2


def test_a_student_s_next_questions_are_new_to_them(course, instructor, skill):
    student = course.students.first()
    table = download(instructor, url("student", course, student.pk), "next-questions")
    assert len(table) == 5
    assert set(table.question).isdisjoint(small_class().answers.query("student == @student.code").question)


def test_a_skill_lists_its_best_and_worst_questions_and_those_of_others(course, instructor, skill):
    names = ("most-informative", "least-informative", "from-other-skills")
    most, least, others = (download(instructor, url("skill", course, skill.pk), name) for name in names)
    own = set(skill.questions.values_list("name", flat=True))
    assert most.information.min() >= least.information.max()
    assert {*most.question, *least.question} <= own
    assert len(others) == 5
    assert own.isdisjoint(others.question)

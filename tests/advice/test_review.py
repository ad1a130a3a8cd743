from dataclasses import replace

import pytest

from tests.advice.courses import KINDS, advised, faulty_class, mislabelled, url
from tests.support.courses import download, run_jobs, small_class
from tutoring.changes import data_changed
from tutoring.uploads.importing import import_file


@pytest.fixture
def question(course):
    classroom, _ = faulty_class()
    advised(course, classroom)
    return course.questions.get(name=mislabelled(classroom).question)


def decide(client, question, action, **more):
    address = url("question-decide", question.course, question.pk)
    return client.post(address, {"action": action, **more}, follow=True)


def listed(client, course):
    table = client.get(url("question-review", course)).context.get("concerns")
    return table.rows.question.tolist() if table else []


def test_one_click_moves_a_mislabelled_question_and_retrains(course, instructor, question):
    right = course.skills.get(name=download(instructor, url("question-review", course), "review").suggested_skill[0])
    assert "1 question may have the wrong skill" in instructor.get(url("overview", course)).text
    assert f"Move to {right.name}" in instructor.get(url("question-review", course)).text

    decide(instructor, question, "relabel", skill=right.pk)
    assert list(question.skills.all()) == [right]
    assert listed(instructor, course) == []
    run_jobs(*KINDS)
    table = download(instructor, url("question-statistics", course), "questions", skill=right.pk)
    assert question.name in set(table.question)
    assert listed(instructor, course) == []


def test_a_move_outlasts_a_later_file_with_the_old_label(course, instructor):
    rows = "student,question,skill,score,time\nada,Area,Lines,1,2026-10-13\nada,Angle,Angles,0,2026-10-13\n"
    import_file(course, "monday.csv", rows.encode())
    question, right = course.questions.get(name="Area"), course.skills.get(name="Angles")
    decide(instructor, question, "relabel", skill=right.pk)
    import_file(course, "tuesday.csv", rows.replace("-13", "-14").encode())
    assert list(question.skills.all()) == [right]


def test_a_dismissal_outlasts_retraining_until_it_is_taken_back(course, instructor, question):
    decide(instructor, question, "dismiss-label")
    data_changed(course)
    run_jobs(*KINDS)
    assert listed(instructor, course) == []
    assert "may have the wrong skill" not in instructor.get(url("overview", course)).text
    decide(instructor, question, "reopen")
    assert listed(instructor, course) == [question.name]


def test_a_wrong_key_is_listed_left_out_and_put_back(course, instructor):
    classroom, _ = faulty_class()
    answers = classroom.answers
    name = answers.question.value_counts().index[0]
    advised(
        course,
        replace(
            classroom, answers=answers.assign(score=answers.score.mask(answers.question == name, 1 - answers.score))
        ),
    )
    question = course.questions.get(name=name)
    assert "Check the answer key" in instructor.get(url("question-review", course)).text

    def counted():
        run_jobs(*KINDS)
        return instructor.get(url("overview", course)).context["size"]["answers"]

    decide(instructor, question, "leave-out")
    assert name not in listed(instructor, course)
    assert counted() == (answers.question != name).sum()
    assert download(instructor, url("question-review", course), "left-out").name.tolist() == [name]
    decide(instructor, question, "put-back")
    assert counted() == len(answers)


def test_a_stale_button_changes_nothing(estimated, instructor):
    question = estimated.questions.first()
    before = list(question.skills.all())
    for action, skill in (("relabel", "0"), ("relabel", "x"), ("", "")):
        assert "Nothing was changed" in decide(instructor, question, action, skill=skill).text
    assert list(question.skills.all()) == before


def test_a_small_class_is_told_that_little_can_be_found(course, instructor):
    advised(course, small_class())
    assert "little to go on" in instructor.get(url("question-review", course)).text

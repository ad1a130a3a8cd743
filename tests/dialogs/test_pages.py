import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.dialogs.making import GOOD, address, dialog_of, scored, talk, upload
from tests.support.courses import body, download, new_course, run_jobs


@pytest.fixture
def talks(course):
    upload(
        course,
        talk("<b>magic</b>", "the bulb is in a closed path", session="secret-name"),
        talk("electrons go all the way round", student="bo", skill="Circuits~~Energy"),
        talk("the electrons go all the way round", student="cy", skill="Energy"),
        talk("la bombilla está en un circuito cerrado", student="di"),
    )
    run_jobs("estimates")


def test_sessions_are_listed_by_student_and_by_skill(course, talks, instructor):
    url, ann = address(course, "dialogs"), course.students.get(code="ann").pk
    assert "1 reply is not in English" in instructor.get(url).text
    assert download(instructor, url, "sessions", student=ann).hints.tolist() == [1]
    energy = course.skills.get(name="Energy").pk
    assert set(download(instructor, url, "sessions", skill=energy).student) == {"bo", "cy"}
    assert download(instructor, url, "skills").set_index("skill").sessions.to_dict() == {"Circuits": 2, "Energy": 2}
    assert [instructor.get(url, {key: "x"}).status_code for key in ("student", "skill")] == [404, 404]
    assert download(instructor, address(course, "student", ann), "dialogs").skill.tolist() == ["Circuits"]
    assert set(download(instructor, address(course, "skill", energy), "dialogs").student) == {"bo", "cy"}


def test_a_transcript_shows_ideas_and_a_sum_that_adds_up(course, talks, instructor):
    url = address(course, "transcript", dialog_of("ann"))
    html = instructor.get(url).text
    assert "&lt;b&gt;magic" in html
    assert "Covered</span> <span>The bulb is in a closed path." in html
    assert "Missed</span> <span>The battery drives a current." in html
    parts = download(instructor, url, "sum1")[["score", "published"]]
    assert parts[:-1].sum().tolist() == pytest.approx(parts.iloc[-1].tolist())
    assert parts.score.iloc[-1] == pytest.approx(100 * scored(course).score[0])
    assert "No score" in instructor.get(address(course, "transcript", dialog_of("di"))).text


def test_a_transcript_opens_before_its_session_is_scored(course, talks, instructor):
    upload(course, talk("late", student="ed"))
    assert "Not scored yet" in instructor.get(address(course, "transcript", dialog_of("ed"))).text


def test_a_grade_stands_teaches_the_matcher_and_can_be_taken_back(course, talks, instructor):
    url, before = address(course, "grade-reply", dialog_of("bo"), 2), scored(course).match
    assert "Score: 100%" in instructor.post(url, {"value": 1}, follow=True).text
    after = scored(course).match
    assert after[1] == 1
    assert after[2] > before[2] + 0.3
    assert "Take it back" not in instructor.post(url, {"value": ""}, headers={"HX-Target": "grade-1"}).text
    assert scored(course).match[:3].tolist() == before[:3].tolist()


def test_only_a_reply_of_this_course_takes_a_grade_from_0_to_1(course, talks, instructor):
    dialog, other = dialog_of("bo"), new_course("Other")
    for value in ("2", "nan", "x"):
        assert instructor.post(address(course, "grade-reply", dialog, 2), {"value": value}).status_code == 400
    for url in (address(course, "grade-reply", dialog, 1), address(other, "grade-reply", dialog, 2)):
        assert instructor.post(url, {"value": 1}).status_code == 404
    upload(other, talk("a", student="zed"))
    run_jobs("estimates")
    assert instructor.get(address(other, "transcript", dialog)).status_code == 404


def test_a_graded_reply_leaves_the_list_at_once(course, talks, instructor):
    url = address(course, "grading")
    for left in range(5, 0, -1):
        offered = instructor.get(url).context["turns"]
        assert len(offered) == left
        assert offered[0]["expected"] == [GOOD]
        instructor.post(address(course, "grade-reply", offered[0]["dialog"], offered[0]["position"]), {"value": 0})
    assert "Nothing to grade" in instructor.get(url).text
    run_jobs("estimates")
    assert "Nothing to grade" in instructor.get(url).text


def test_researchers_get_no_text_name_or_session(course, talks, researcher):
    url, student = address(course, "dialogs"), course.students.get(code="ann")
    queries = [{}, {"student": student.pseudonym}, *({"download": name} for name in ("sessions", "students"))]
    seen = b"".join(body(researcher.get(url, query)) for query in queries).decode()
    assert student.pseudonym in seen
    for secret in ("magic", "secret-name", ">ann<", "ann,", "closed path", f"{url}{dialog_of('ann')}/"):
        assert secret not in seen
    assert researcher.get(url, {"student": student.pk}).status_code == 404


def test_queries_do_not_grow_with_the_dialogs(course, talks, instructor):
    def queries():
        with CaptureQueriesContext(connection) as made:
            for name, *arguments in (["dialogs"], ["grading"], ["transcript", dialog_of("ann")]):
                assert instructor.get(address(course, name, *arguments)).status_code == 200
        return len(made)

    few = queries()
    upload(course, *(talk(f"path {n}", "wire", student=n) for n in range(30)))
    run_jobs("estimates")
    assert queries() == few


def test_without_dialogs_the_pages_say_what_is_missing(estimated, instructor):
    run_jobs("dialog-research")
    for name in ("dialogs", "grading", "dialog-research"):
        assert "no tutoring dialogs" in instructor.get(address(estimated, name)).text

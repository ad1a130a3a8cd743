from datetime import UTC, datetime

import pytest

from analytics.advice.demo import add_study
from tests.advice.courses import KINDS, faulty_class, url
from tests.support.courses import download, fill, new_course, run_jobs
from tutoring.materials.store import uses_frame


@pytest.fixture
def video(estimated, instructor):
    fields = {"title": " Long   division ", "link": "www.example.org/a", "skills": estimated.skills.first().pk}
    instructor.post(url("material-add", estimated), fields)
    return estimated.materials.get()


def test_a_material_is_added_edited_and_deleted(course, instructor, video):
    assert (video.title, video.link) == ("Long division", "https://www.example.org/a")
    assert download(instructor, url("materials", course), "materials").verdict.tolist() == ["too little data"]
    assert "Too little data to say" in instructor.get(url("skill", course, video.skills.get().pk)).text
    instructor.post(url("material-edit", course, video.pk), {"title": "Short division"})
    assert download(instructor, url("materials", course), "materials").material.tolist() == ["Short division"]
    instructor.post(url("material-delete", course, video.pk))
    assert not course.materials.exists()


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"title": "Long division"}, "already has a material"),
        ({"title": "Notes", "link": "javascript:alert(1)"}, "is not a web address"),
        ({"title": "Notes", "link": "page 12"}, "is not a web address"),
        ({"title": " "}, "required"),
    ],
)
def test_a_bad_material_is_explained(course, instructor, video, fields, cause):
    assert cause in instructor.post(url("material-add", course), fields).text
    assert course.materials.count() == 1


def test_a_use_is_recorded_in_the_course_s_time_zone_then_changed_and_deleted(course, instructor, video):
    type(course).objects.update(time_zone="Europe/Berlin")
    first, second = course.students.order_by("pk")[:2]
    instructor.post(url("use-add", course, video.pk), {"student": first.name, "time": "2026-10-01T10:00"})
    use = video.uses.get()
    assert (use.student, use.time) == (first, datetime(2026, 10, 1, 8, tzinfo=UTC))
    address = url("use-edit", course, video.pk, use.pk)
    assert "no student with this name" in instructor.post(address, {"student": "x", "time": "2026-10-01T10:00"}).text
    assert "Check the year" in instructor.post(address, {"student": first.code, "time": "0026-10-01T10:00"}).text
    instructor.post(address, {"student": second.code, "time": "2026-10-01T10:00"})
    assert download(instructor, url("material", course, video.pk), "uses").student.tolist() == [second.name]
    instructor.post(url("use-delete", course, video.pk, use.pk))
    assert uses_frame(course).empty


def test_a_material_is_reached_only_through_its_own_course(instructor, video):
    other = new_course("Geometry")
    for name in ("material", "material-edit", "material-delete", "use-add"):
        assert instructor.get(url(name, other, video.pk)).status_code == 404


def test_a_helpful_material_is_found_and_offered_first(course, instructor, researcher):
    classroom, study = faulty_class()
    fill(course, classroom)
    add_study(course, study)
    course.students.filter(code__in=study.uses.student[:10]).update(consent=False)
    run_jobs(*KINDS)
    table = download(instructor, url("materials", course), "materials").set_index("material")
    helpful, useless = study.materials.material[:2]
    assert (table.verdict[helpful], table.verdict[useless]) == ("helpful", "unclear")
    consenting = download(researcher, url("materials", course), "materials").set_index("material")
    assert consenting.students[helpful] == table.students[helpful] - 10

    weakest = classroom.levels[classroom.levels.skill == study.materials.skill[0]].nsmallest(1, "level").student.item()
    offered = download(instructor, url("student", course, course.students.get(code=weakest).pk), "student-materials")
    assert offered.verdict[0] == "helpful"
    assert offered.gain.dropna().is_monotonic_decreasing
    assert "Who used it" not in researcher.get(url("material", course, course.materials.first().pk)).text

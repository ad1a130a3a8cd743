import pytest
from django.core.files.storage import default_storage
from django.urls import reverse

from tests.support.courses import account, download, new_course, run_jobs
from tutoring.models import AuditEntry, Course, Job, Student


def logged():
    return list(AuditEntry.objects.order_by("pk").values_list("action", "detail"))


def test_an_instructor_creates_a_course_and_teaches_it(outsider):
    response = outsider.post(reverse("course-new"), {"name": " Biology ", "time_zone": "Asia/Tokyo"})
    course = Course.objects.get(name="Biology", time_zone="Asia/Tokyo")
    assert response.url == course.get_absolute_url()
    assert outsider.get(reverse("members", args=[course.pk])).status_code == 200
    assert download(outsider, "/", "courses").name.tolist() == ["Biology"]


@pytest.mark.parametrize("bad", [{"name": " "}, {"name": "x" * 201}, {"time_zone": "../etc"}, {"earlier": "1\0"}])
def test_bad_values_create_nothing(instructor, bad):
    response = instructor.post(reverse("course-new"), {"name": "B", "time_zone": "UTC"} | bad)
    assert list(response.context["form"].errors) == list(bad)
    assert Course.objects.count() == 1


def test_researchers_count_only_consenting_students(course, instructor, researcher):
    for code, consent in (("a", True), ("b", False)):
        course.students.create(code=code, consent=consent)
    seen = [download(who, "/", "courses").iloc[0] for who in (instructor, researcher)]
    assert [(row.role, row.student_count) for row in seen] == [("Instructor", 2), ("Researcher", 1)]


def test_deleting_closes_the_course_at_once_and_then_removes_rows_and_files(estimated, instructor):
    other = new_course("Other")
    other.students.create(code="kept")
    url = reverse("course-delete", args=[estimated.pk])
    assert instructor.post(url, {"name": "Other"}).context["form"].errors
    assert default_storage.exists(estimated.folder)
    assert "being deleted" in instructor.post(url, {"name": "algebra"}, follow=True).text
    assert instructor.get(estimated.get_absolute_url()).status_code == 404
    run_jobs()
    assert list(Course.objects.all()) == [other]
    assert [student.code for student in Student.objects.all()] == ["kept"]
    assert not default_storage.exists(estimated.folder)
    assert ("course deleted", "") in logged()


def test_a_failed_deletion_can_be_tried_again(course, instructor):
    instructor.post(reverse("course-delete", args=[course.pk]), {"name": course.name})
    course.jobs.update(state=Job.State.FAILED)
    assert "Try again" in instructor.get("/").text
    instructor.post(reverse("course-delete-again"))
    run_jobs()
    assert not Course.objects.exists()


def change(client, course, name, **data):
    membership = course.memberships.get(user=account(name))
    return client.post(reverse("member-change", args=[course.pk, membership.pk]), data, follow=True)


def test_members_are_added_changed_and_removed_with_a_record(course, instructor, outsider):
    url = reverse("members", args=[course.pk])
    instructor.post(url, {"account": account("outsider").pk, "role": "researcher"})
    assert outsider.get(url).status_code == 403
    change(instructor, course, "outsider", role="instructor")
    assert outsider.get(url).status_code == 200
    assert change(outsider, course, "outsider", remove="").status_code == 200
    assert outsider.get(url).status_code == 404
    assert logged() == [
        ("member added", "outsider as researcher"),
        ("member changed", "outsider as instructor"),
        ("member removed", "outsider"),
    ]


@pytest.mark.parametrize(
    ("name", "data", "why"),
    [
        ("instructor", {"remove": ""}, "needs an instructor"),
        ("instructor", {"role": "researcher"}, "needs an instructor"),
        ("researcher", {"role": "instructor"}, "never sees names"),
        ("researcher", {"role": "admin"}, "an instructor or a researcher"),
    ],
)
def test_refused_changes_say_why(course, instructor, name, data, why):
    assert why in change(instructor, course, name, **data).text
    assert course.memberships.get(user=account(name)).role == name


def test_a_first_researcher_gets_results_without_the_withheld(estimated, instructor, researcher):
    estimated.memberships.filter(role="researcher").delete()
    estimated.students.filter(pk=estimated.students.first().pk).update(consent=False)
    instructor.post(
        reverse("members", args=[estimated.pk]), {"account": account("researcher").pk, "role": "researcher"}
    )
    run_jobs("estimates")
    assert len(download(researcher, reverse("students", args=[estimated.pk]), "students")) == 24

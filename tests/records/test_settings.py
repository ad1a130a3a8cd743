import pytest
from django.urls import reverse

from analytics.methods.estimators import DEFAULT_METHOD
from tests.support.courses import account, download, new_course, run_jobs
from tutoring.courses.earlier import drop_lapsed_links
from tutoring.models import Course, Role

USUAL = {"time_zone": "UTC", "method": DEFAULT_METHOD, "developing_from": 50, "mastered_from": 80, "smoothing": 0.5}


def save(client, course, **values):
    response = client.post(reverse("course-settings", args=[course.pk]), USUAL | {"name": course.name} | values)
    course.refresh_from_db()
    return response


def test_settings_reach_the_next_run(estimated, instructor):
    save(instructor, estimated, method="average", developing_from=57, smoothing=0.3, time_zone="Europe/Oslo")
    run_jobs("estimates")
    settings = estimated.runs.filter(kind="estimates").latest("pk").settings
    expected = {"method": "average", "developing_from": 0.57, "smoothing": 0.3, "time_zone": "Europe/Oslo"}
    assert expected.items() <= settings.items()
    assert 'value="57"' in instructor.get(reverse("course-settings", args=[estimated.pk])).text


def test_a_new_name_alone_causes_no_retrain(course, instructor):
    save(instructor, course, name="Geometry")
    assert (course.name, course.data_version, course.jobs.count()) == ("Geometry", 0, 0)


@pytest.mark.parametrize(
    "bad",
    [
        {"developing_from": 80},
        {"developing_from": 0},
        {"mastered_from": 101},
        {"mastered_from": "nan"},
        {"smoothing": 0},
        {"method": "magic"},
        {"time_zone": "Mars"},
    ],
)
def test_bad_settings_save_nothing(course, instructor, bad):
    assert list(save(instructor, course, name="Changed", **bad).context["form"].errors) == list(bad)
    assert course.name == "Algebra"


def test_requiring_consent_hides_the_others_at_once(estimated, instructor, researcher):
    estimated.students.filter(pk__in=estimated.students.all()[:12]).update(consent=True)
    save(instructor, estimated, requires_consent="on")
    address = reverse("students", args=[estimated.pk])
    assert "P-" not in researcher.get(address).text.split("<main")[1]
    run_jobs("estimates")
    assert len(download(researcher, address, "students")) == 12


@pytest.fixture
def later(estimated, instructor):
    course = new_course("Next year")
    course.students.create(code="newcomer")
    save(instructor, course, earlier=[estimated.pk])
    run_jobs("estimates")
    return course


def test_an_earlier_course_gives_estimates_before_any_answer(estimated, later, instructor):
    assert set(later.skills.values_list("name", "unit")) == set(estimated.skills.values_list("name", "unit"))
    skills = download(instructor, reverse("skills", args=[later.pk]), "skills")
    assert skills.average.notna().tolist() == [True] * 8
    assert download(instructor, reverse("students", args=[later.pk]), "students").student.tolist() == ["newcomer"]


def test_only_a_course_that_one_teaches_can_be_named(course, instructor):
    new_course("Mine too")
    studied = Course.objects.create(name="Studied")
    studied.memberships.create(user=account("instructor"), role=Role.RESEARCHER)
    for other in (studied, Course.objects.create(name="Foreign"), course):
        assert list(save(instructor, course, earlier=[other.pk]).context["form"].errors) == ["earlier"]


def test_a_colleague_can_keep_or_drop_a_named_course_but_not_name_it_again(estimated, later, outsider):
    later.memberships.create(user=account("outsider"), role=Role.INSTRUCTOR)
    save(outsider, later, earlier=[estimated.pk])
    assert list(later.earlier.all()) == [estimated]
    save(outsider, later)
    save(outsider, later, earlier=[estimated.pk])
    assert not later.earlier.exists()


@pytest.mark.parametrize("colleague_teaches_both", [False, True])
def test_the_link_lapses_with_access(estimated, later, admin, colleague_teaches_both):
    for course in [estimated, later] if colleague_teaches_both else [estimated]:
        course.memberships.create(user=account("outsider"), role=Role.INSTRUCTOR)
    membership = estimated.memberships.get(user=account("instructor"))
    admin.post(reverse("member-change", args=[estimated.pk, membership.pk]), {"remove": ""})
    assert later.earlier.exists() == colleague_teaches_both
    assert later.jobs.filter(state="queued", kind="estimates").exists() != colleague_teaches_both


def test_an_admins_link_lasts_while_they_are_an_admin(course, admin):
    save(admin, course, earlier=[Course.objects.create(name="Foreign").pk])
    drop_lapsed_links()
    assert course.earlier.exists()
    account("admin").delete()
    drop_lapsed_links()
    assert not course.earlier.exists()


def test_deleting_the_earlier_course_takes_what_was_learned_from_it(estimated, later, instructor):
    old = list(later.runs.values_list("pk", flat=True))
    instructor.post(reverse("course-delete", args=[estimated.pk]), {"name": estimated.name})
    run_jobs()
    assert not later.runs.filter(pk__in=old).exists()
    assert later.runs.filter(kind="estimates").get().tables == []
    assert later.skills.count() == 8

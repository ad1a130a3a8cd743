import pytest
from django.urls import reverse

from tests.support.courses import download, new_course, run_jobs
from tutoring.answers.load import answers_frame
from tutoring.models import AuditEntry, Job

KINDS = {"section": "name", "student": "code", "skill": "name", "question": "name"}


def url(name, course, *more):
    return reverse(name, args=[course.pk, *more])


def listed(client, course, kind, **query):
    return download(client, url("records" if kind == "student" else f"{kind}-list", course), f"{kind}s", **query)


def retrains(course):
    """Whether a retrain was queued since the last call."""
    return course.jobs.filter(kind="estimates", state=Job.State.QUEUED).delete()[0] == 1


@pytest.mark.parametrize(("kind", "field"), KINDS.items())
def test_adding_and_editing_tidy_the_text_and_retrain(course, instructor, kind, field):
    assert listed(instructor, course, kind).empty
    instructor.post(url(f"{kind}-add", course), {field: " Cafe\u0301   one "})
    record = getattr(course, f"{kind}s").get(**{field: "Café one"})
    assert retrains(course)
    instructor.post(url(f"{kind}-edit", course, record.pk), {field: "Two"})
    assert retrains(course)
    assert listed(instructor, course, kind).iloc[:, 0].tolist() == ["Two"]


@pytest.mark.parametrize(("kind", "field"), KINDS.items())
@pytest.mark.parametrize("bad", ["", "  ", "Taken ", "a\0b", "é" * 1001])
def test_a_bad_name_is_refused_and_changes_nothing(course, instructor, kind, field, bad):
    getattr(course, f"{kind}s").create(**{field: "Taken"})
    response = instructor.post(url(f"{kind}-add", course), {field: bad})
    assert list(response.context["form"].errors) == [field]
    assert getattr(course, f"{kind}s").count() == 1
    assert not retrains(course)


@pytest.mark.parametrize("name", ["a~~b", "a~", "~a"])
def test_a_skill_name_cannot_be_read_as_two(course, instructor, name):
    assert instructor.post(url("skill-add", course), {"name": name}).context["form"].errors


@pytest.mark.parametrize(("kind", "field"), KINDS.items())
def test_another_course_is_out_of_reach(course, instructor, kind, field):
    other = getattr(new_course("Other"), f"{kind}s").create(**{field: "Theirs"})
    for action in ("edit", "erase" if kind == "student" else "delete"):
        assert instructor.post(url(f"{kind}-{action}", course, other.pk), {field: "Mine"}).status_code == 404
    if kind in ("section", "skill"):
        form, data = ("student", {"section": other.pk}) if kind == "section" else ("question", {"skills": other.pk})
        response = instructor.post(url(f"{form}-add", course), {"code": "a", "name": "a"} | data)
        assert list(response.context["form"].errors) == list(data)


@pytest.mark.parametrize(("sent", "shown"), [("True", "Given"), ("False", "Opted out"), ("", "Not recorded")])
def test_consent_and_withdrawal_are_recorded(course, instructor, sent, shown):
    student = course.students.create(code="007", attributes={"Year": "9"})
    address = url("student-edit", course, student.pk)
    instructor.post(address, {"code": "007", "consent": sent, "withdrawn": "on"})
    row = listed(instructor, course, "student").iloc[0]
    assert (row.student, row.status, row.consent) == ("007", "Withdrawn", shown)
    assert [
        option.choice_label for option in instructor.get(address).context["form"]["consent"] if option.data["selected"]
    ] == [shown]
    assert course.students.get().attributes == {"Year": "9"}
    assert AuditEntry.objects.filter(action="consent changed").count() == bool(sent)


def test_a_question_takes_several_skills(course, instructor):
    skills = [course.skills.create(name=name).pk for name in ("Ratios", "Angles")]
    course.questions.create(name="Untagged")
    instructor.post(url("question-add", course), {"name": "Q", "skills": skills, "excluded": "on"})
    (row,) = listed(instructor, course, "question", **{"questions-search": "angl"}).itertuples()
    assert (sorted(row.skill.split(", ")), row.excluded) == (["Angles", "Ratios"], True)


def test_a_renamed_skill_keeps_its_estimates(estimated, instructor):
    skill = estimated.skills.first()
    before = download(instructor, url("skills", estimated), "skills").set_index("skill").average[skill.name]
    instructor.post(url("skill-edit", estimated, skill.pk), {"name": "Renamed", "unit": "New"})
    assert instructor.get(url("skill", estimated, skill.pk)).status_code == 200
    run_jobs("estimates")
    row = download(instructor, url("skills", estimated), "skills").set_index("skill").loc["Renamed"]
    assert (row.unit, row.average) == ("New", pytest.approx(before, abs=0.02))


@pytest.mark.parametrize("kind", ["section", "skill", "question"])
def test_deleting_takes_only_what_the_page_says(estimated, instructor, kind):
    record, answers = getattr(estimated, f"{kind}s").first(), answers_frame(estimated)
    instructor.post(url(f"{kind}-delete", estimated, record.pk))
    assert not getattr(estimated, f"{kind}s").filter(pk=record.pk).exists()
    assert retrains(estimated)
    lost = (answers.question == record.name).sum() if kind == "question" else 0
    assert (estimated.students.count(), len(answers_frame(estimated))) == (25, len(answers) - lost)

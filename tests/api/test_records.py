"""Managing a course, and uploading to it."""

from django.core.files.uploadedfile import SimpleUploadedFile

from tests.api.support import Api
from tests.support.courses import run_jobs
from tests.uploads.support import PLAIN, csv, held, put, tags
from tutoring.models import Course


def upload(api, *lines, **fields):
    return api.client.post(f"{api.base}uploads/", {"file": SimpleUploadedFile("a.csv", csv(*lines)), **fields})


def test_a_course_is_created_changed_and_deleted(course, api):
    made = api.post("/api/v1/courses/", {"name": "Next year", "earlier": [course.pk], "method": "ridge"}).json()
    assert (made["earlier"], made["method"]) == ([course.pk], "ridge")
    path = f"/api/v1/courses/{made['id']}/"
    assert "time_zone" in api.send("patch", path, {"time_zone": "Mars/Base"}).json()
    api.send("patch", path, {"mastered_from": 0.9})
    changed = api.get(path).json()
    assert (changed["mastered_from"], changed["earlier"], changed["method"]) == (0.9, [course.pk], "ridge")
    api.send("delete", path)
    run_jobs("delete-course")
    assert [row["name"] for row in api.rows("/api/v1/courses/")] == ["Algebra"]


def test_what_a_page_forbids_is_forbidden(course, api):
    assert Api(course, "researcher").post("/api/v1/courses/", {"name": "Mine"}).status_code == 403
    other = Course.objects.create(name="Somebody else's")
    refusals = [api.post("/api/v1/courses/", {"name": "New", "earlier": [pk]}).json() for pk in (other.pk, 999)]
    assert refusals[0] == refusals[1]
    assert Course.objects.count() == 2
    assert api.get(f"skills/{other.skills.create(name='Theirs').pk}/").status_code == 404


def test_skills_and_questions(course, api):
    skill = api.post("skills/", {"name": " Adding ", "unit": "Sums"}).json()
    assert "name" in api.post("skills/", {"name": "Adding"}).json()
    question = api.post("questions/", {"name": "Q1", "skills": ["adding", "Carrying"]}).json()
    api.send("patch", f"questions/{question['id']}/", {"excluded": True})
    assert tags(course) == {"Q1": ["Adding", "Carrying"]}
    assert [row["name"] for row in api.rows("questions/", excluded=True, search="q")] == ["Q1"]
    assert api.post("questions/", {"name": "Q1", "skills": ["Left over"]}).status_code == 400
    api.send("delete", f"skills/{skill['id']}/")
    assert [row["name"] for row in api.rows("skills/")] == ["Carrying"]


def test_students_are_added_and_erased(course, api):
    student = api.post("students/", {"code": "007", "name": "Ana", "section": "Morning"}).json()
    put(course, PLAIN, "007,q1,add,1", "b,q1,add,0")
    assert api.rows("students/", section__name="Morning") == [student]
    job = api.send("delete", f"students/{student['id']}/").json()
    run_jobs("erase")
    assert api.get(f"jobs/{job['id']}/").json()["state"] == "done"
    assert held(course) == [("b", "q1", 0)]


def test_materials_and_their_uses(course, api):
    put(course, PLAIN, "a,q1,add,1")
    assert "link" in api.post("materials/", {"title": "Video", "link": "javascript:alert(1)"}).json()
    assert api.post("materials/", {"title": "Video", "skills": ["add"]}).json()["skills"] == ["add"]
    use = {"student": "a", "material": "Video", "time": "2026-09-14T09:00:00Z"}
    assert api.post("uses/", use).json() == api.post("uses/", use).json()
    assert [row | {"id": 0} for row in api.rows("uses/")] == [use | {"id": 0}]


def test_an_upload_is_imported_and_undone(course, api):
    queued = upload(api, "who,question,got", "a,q1,3", columns=["student=who", "score=got"], maxima=["q1=4"]).json()
    run_jobs("import")
    assert api.get(f"uploads/{queued['id']}/").json()["counts"][0] == {"title": "Answers", "total": 1, "new": 1}
    assert held(course) == [("a", "q1", 0.75)]
    assert api.send("delete", f"uploads/{queued['id']}/").status_code == 202
    run_jobs("undo")
    assert held(course) == []


def test_an_ambiguous_upload_says_what_would_settle_it(course, api):
    assert upload(api, PLAIN, columns=["pupil=who"]).status_code == 400
    queued = upload(api, PLAIN, "a,q1,add,3").json()
    run_jobs("import", may_fail=True)
    failed = api.get(f"uploads/{queued['id']}/").json()
    assert (failed["needs"], failed["job"]["state"]) == ("maximum", "failed")
    assert "Line 2" in failed["job"]["error"]
    assert api.send("delete", f"uploads/{queued['id']}/").status_code == 204

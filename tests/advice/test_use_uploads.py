import pytest

from tests.advice.courses import url
from tests.support.courses import download, run_jobs
from tutoring.formats.errors import InputError
from tutoring.formats.options import Options
from tutoring.materials.store import tags_frame, uses_frame
from tutoring.materials.tasks import TEMPLATE
from tutoring.materials.use_files import plan
from tutoring.uploads.importing import import_file
from tutoring.uploads.undoing import queue_undo


def upload(course, text=TEMPLATE):
    return import_file(course, "uses.csv", text.encode())


def undo(upload):
    queue_undo(upload, None)
    run_jobs("undo")


def new_counts(upload):
    return {count["title"]: count["new"] for count in upload.preview["counts"]}


def test_the_template_is_recognised_and_brings_materials_skills_and_students(course):
    assert new_counts(upload(course)) == {"Uses": 3, "Materials": 2, "Students": 2}
    video = course.materials.get(title="Worked examples")
    assert (video.kind, video.link, video.uses.count()) == ("video", "https://example.org/worked-examples", 2)
    assert tags_frame(course).groupby("material").size().to_dict() == {"Chapter 3": 2, "Worked examples": 1}


def test_a_use_in_two_uploads_counts_once_and_outlives_either(course, instructor):
    first, second = upload(course), upload(course, TEMPLATE.replace("Worked examples", "worked Examples"))
    assert new_counts(second) == {"Uses": 0, "Materials": 0, "Students": 0}
    video = course.materials.get(title="Worked examples")
    assert len(download(instructor, url("material", course, video.pk), "uses")) == 2
    undo(first)
    assert len(uses_frame(course)) == 3
    undo(second)
    assert not course.materials.exists()
    assert not course.students.exists()


def test_undoing_leaves_nothing_but_what_was_edited(course, instructor):
    done = upload(course)
    video = course.materials.get(title="Worked examples")
    instructor.post(url("material-edit", course, video.pk), {"title": "Mine", "skills": video.skills.get().pk})
    undo(done)
    assert tags_frame(course).to_numpy().tolist() == [["Mine", "Adding fractions"]]
    assert (course.materials.count(), course.skills.count(), len(uses_frame(course))) == (1, 1, 0)


def test_a_file_leaves_a_known_material_as_it_is_and_says_so(course):
    text = "student,material,time,kind\n1001,Chapter 3,2026-09-20,podcast\n"
    assert '"Chapter 3"' in plan(upload(course), text.encode(), Options()).notes[0]
    upload(course, text)
    assert course.materials.get(title="Chapter 3").kind == "reading"


def test_a_bad_row_imports_nothing(course):
    with pytest.raises(InputError, match='Line 5, column "time"'):
        upload(course, TEMPLATE + "1003,Chapter 3,soon,,,\n")
    assert not course.materials.exists()

"""Removing students from all that uploads have stored."""

import re
from collections.abc import Collection

from tutoring.answers.store import delete_rows
from tutoring.models import Answer, Course, Upload
from tutoring.models.uploads import OldName
from tutoring.storage import delete_folder
from tutoring.uploads.names import batches
from tutoring.uploads.previews import LASTING

GONE = "A student was erased, so this file was deleted. Upload it again without them."


def forget_students(course: Course, students: Collection[int]) -> None:
    """Call before deleting the students. Every raw file goes: a skipped row or an unread sheet may hold anyone."""
    words = set()
    for batch in batches(students):
        names = course.students.filter(pk__in=batch).values_list("code", "name")
        old = OldName.objects.filter(student__in=batch).values_list("name")
        words |= {word for texts in (*names, *old) for text in texts for word in _words(text)}
        delete_rows(Answer.objects.filter(student__in=batch))
    course.uploads.filter(state__in=[Upload.State.READING, Upload.State.WAITING]).delete()
    delete_folder(f"{course.folder}/uploads")
    for upload in course.uploads.filter(source=Upload.Source.FILE):
        name = "" if words & _words(upload.name) else upload.name
        preview = {key: value for key, value in upload.preview.items() if key in LASTING}
        if words & _words(" ".join(preview.get("reading", {}).get("headers", ()))):
            del preview["reading"]
        Upload.objects.filter(pk=upload.pk).update(name=name, preview=preview)
    # The message of a refused file quotes its cells.
    course.jobs.filter(kind="import").exclude(error="").update(error=GONE)


def _words(text: str) -> set[str]:
    return set(re.findall(r"[^\W_]+", text.casefold()))

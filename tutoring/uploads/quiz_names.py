"""Names for quizzes that only their file names. Researchers see a quiz's name, and must never see a file's."""

from hashlib import sha256
from itertools import count

from tutoring.models import Upload


class QuizNamer:
    """Gives the name that an earlier file of the same name gave its quiz, or else the next free "Quiz N"."""

    def __init__(self, upload: Upload) -> None:
        self.upload, self.key = upload, ""

    def __call__(self, stem: str) -> str:
        self.key, course = sha256(stem.encode()).hexdigest()[:16], self.upload.course
        uploads = course.uploads.filter(preview__reading__has_key="file_key").exclude(state=Upload.State.UNDONE)
        known = list(uploads.order_by("pk").values_list("preview__reading__file_key", "preview__reading__assessment"))
        names = {key: name for key, name in known if key}
        if names.get(self.key):
            return names[self.key]
        taken = {name for _, name in known} | set(course.questions.values_list("assessment", flat=True).distinct())
        return next(name for number in count(1) if (name := f"Quiz {number}") not in taken)

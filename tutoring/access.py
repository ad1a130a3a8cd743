"""May this user see this course, and as whom? Pages, the API and downloads all ask here."""

from dataclasses import dataclass
from functools import cached_property

import pandas as pd
from django.db.models import QuerySet
from django.http import Http404
from django.shortcuts import get_object_or_404

from tutoring import people
from tutoring.consent import withheld_students
from tutoring.models import Course, Role, User


@dataclass(frozen=True, eq=False)
class Viewer:
    """A user inside a course. Instructors and admins `teach`: they see names and change data. Researchers do not.

    It lasts for one request or report, and looks each thing up once, so that all parts of a page agree.
    """

    user: User
    course: Course
    teaches: bool

    @cached_property
    def people(self) -> pd.DataFrame:
        """The students that this viewer may see, by primary key, in the order of their labels."""
        return people.named(self.course) if self.teaches else people.pseudonymous(self.course)

    @cached_property
    def withheld(self) -> frozenset[int]:
        """The students whom this viewer's results must not draw on."""
        return frozenset() if self.teaches else withheld_students(self.course)

    @cached_property
    def skill_ids(self) -> dict[str, int]:
        return dict(self.course.skills.order_by("pk").values_list("name", "pk"))

    def key_of(self, code: str) -> int | None:
        """The primary key of the student with this ID or, for a researcher, this pseudonym."""
        return next(map(int, self.people.index[self.people.code == code]), None)

    def student(self, handle: str) -> pd.Series:
        """The row of `people` that an address names. Its `.name` is the primary key."""
        rows = self.people[self.people.handle == handle]
        if rows.empty:
            raise Http404("No such student.")
        return rows.iloc[0]

    def label(self, frame: pd.DataFrame) -> pd.DataFrame:
        """Swap the primary keys in `student` for labels, add `handle`, and drop the students who may not be seen.

        Rows come back in the order of the labels, because the order of the keys follows the roster.
        """
        place = self.people.index.get_indexer(frame.student)
        order = place.argsort(kind="stable")[(place < 0).sum() :]
        columns = {"student": self.people.label, "handle": self.people.handle}
        labels = {name: pd.Categorical.from_codes(place[order], values.array) for name, values in columns.items()}
        return frame.iloc[order].assign(**labels).reset_index(drop=True)


def visible_courses(user: User) -> QuerySet[Course]:
    courses = Course.objects.filter(deleting=False)
    return courses if user.is_admin else courses.filter(memberships__user=user)


def taught_courses(user: User, deleting: bool = False) -> QuerySet[Course]:
    """A researcher's account never sees names, whatever its memberships say."""
    courses = Course.objects.filter(deleting=deleting)
    if user.is_admin:
        return courses
    if user.role == Role.RESEARCHER:
        return courses.none()
    return courses.filter(memberships__user=user, memberships__role=Role.INSTRUCTOR)


def viewer_of(user: User, course_id: int) -> Viewer:
    """An outsider gets 404, and so cannot tell that the course exists."""
    course = get_object_or_404(visible_courses(user), pk=course_id)
    return Viewer(user, course, teaches=taught_courses(user).filter(pk=course_id).exists())

"""The list of courses, and creating and deleting one."""

from django.core.exceptions import PermissionDenied
from django.db.models import Case, Exists, OuterRef, Q, Value, When
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_POST

from tutoring.access import Viewer, taught_courses, visible_courses
from tutoring.consent import CONSENTING
from tutoring.courses.earlier import learners_of
from tutoring.courses.forms import CourseForm, DeleteCourseForm
from tutoring.courses.lifecycle import create_course, delete_course, may_create
from tutoring.jobs import retry
from tutoring.models import Job, Skill, Student
from tutoring.web.counts import count_of
from tutoring.web.pages import page, teacher_view, user_of
from tutoring.web.submit import posted, submit
from tutoring.web.tables import Column, Table


def courses(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    teaches = Q(pk__in=taught_courses(user))
    enrolled = Student.objects.filter(withdrawn=False)
    rows = visible_courses(user).annotate(
        role=Case(When(teaches, then=Value("Admin" if user.is_admin else "Instructor")), default=Value("Researcher")),
        student_count=Case(
            When(teaches, then=count_of(enrolled, "course")), default=count_of(enrolled.filter(CONSENTING), "course")
        ),
        skill_count=count_of(Skill.objects.all(), "course"),
    )
    columns = [
        Column("name", "Course", template="courses/_name.html"),
        Column("role", "Your role"),
        Column("student_count", "Students", "count"),
        Column("skill_count", "Skills", "count"),
        Column("created", "Created", "date"),
    ]
    table = Table(
        "courses", "Courses", rows.order_by("-pk").values("pk", "simulated", *(c.key for c in columns)), columns
    )
    working = Job.objects.filter(course=OuterRef("pk"), kind="delete-course").exclude(state=Job.State.FAILED)
    context = {
        "table": table,
        "any_course": visible_courses(user).exists(),
        "may_create": may_create(user),
        "deleting": taught_courses(user, deleting=True).annotate(working=Exists(working)),
    }
    return page(request, "courses/list.html", context)


def new_course(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    if not may_create(user):
        raise PermissionDenied("Only instructors and admins can create a course.")
    form = CourseForm(posted(request), choices=taught_courses(user).order_by("name", "pk"))
    if course := submit(form, lambda: create_course(user, **form.cleaned_data)):
        return redirect(course)
    context = {"title": "New course", "form": form, "submit": "Create course", "back": reverse("courses")}
    return page(request, "courses/new.html", context)


@teacher_view
def delete(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    course = viewer.course
    form = DeleteCourseForm(posted(request), course=course)
    if submit(form, lambda: delete_course(viewer.user, course)):
        return redirect("courses")
    context = {
        "form": form,
        "dangerous": True,
        "back": course.get_absolute_url(),
        "students": course.students.count(),
        "learners": len(learners_of(course)),
    }
    return page(request, "courses/delete.html", context)


@require_POST
def delete_again(request: HttpRequest) -> HttpResponse:
    """Take up the deletions that failed."""
    for job in Job.objects.filter(course__in=taught_courses(user_of(request), deleting=True), kind="delete-course"):
        retry(job)
    return redirect("courses")

"""The page of a course's members."""

import pandas as pd
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.http import require_POST

from tutoring.access import Viewer, taught_courses
from tutoring.courses.forms import MemberForm
from tutoring.courses.members import remove_member, set_member
from tutoring.models import Membership, Role
from tutoring.web.pages import page, teacher_view
from tutoring.web.submit import posted, submit
from tutoring.web.tables import Column, Table


@teacher_view
def members(request: HttpRequest, viewer: Viewer) -> HttpResponse:
    course = viewer.course
    form = MemberForm(posted(request), course=course)
    if added := submit(form, lambda: set_member(viewer.user, course, **form.cleaned_data)):
        messages.success(request, f"{added.user} is now in the course.")
        return redirect("members", course.pk)
    memberships = course.memberships.select_related("user").order_by("role", "user__name", "user__username")
    rows = pd.DataFrame(
        [(each, str(each.user), each.user.username, _role(each)) for each in memberships],
        columns=["member", "name", "username", "role"],
    )
    columns = [
        Column("name", "Name"),
        Column("username", "Username"),
        Column("role", "Role"),
        Column("", "Change", template="courses/_member_buttons.html"),
    ]
    table = Table("members", "Members", rows, columns, empty="Nobody but the admins can open this course yet.")
    return page(request, "courses/members.html", {"table": table, "form": form})


def _role(membership: Membership) -> str:
    """The account's own role wins where the two disagree."""
    account = membership.user
    role = membership.get_role_display() if account.role == Role.INSTRUCTOR else account.get_role_display()
    return role if account.is_active else f"{role} (cannot sign in)"


@teacher_view
@require_POST
def change_member(request: HttpRequest, viewer: Viewer, pk: int) -> HttpResponse:
    membership = get_object_or_404(viewer.course.memberships, pk=pk)
    try:
        if "remove" in request.POST:
            remove_member(viewer.user, membership)
            messages.success(request, f"{membership.user} is no longer in {viewer.course}.")
        else:
            changed = set_member(viewer.user, viewer.course, membership.user, request.POST.get("role", ""))
            messages.success(request, f"{changed.user} now has the role of {changed.role}.")
    except ValidationError as error:
        messages.error(request, " ".join(error.messages))
    still_teaches = taught_courses(viewer.user).filter(pk=viewer.course.pk).exists()
    return redirect("members", viewer.course.pk) if still_teaches else redirect("courses")

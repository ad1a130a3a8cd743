"""The pages where admins look after accounts and read the audit log."""

from django.conf import settings
from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.db.models import Case, Count, Value, When
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from tutoring.accounts import changes, links
from tutoring.accounts.forms import AccountForm, NewAccountForm
from tutoring.models import AuditEntry, User
from tutoring.web.pages import admin_view, page, user_of
from tutoring.web.tables import Column, Table

STATUS = Case(
    When(is_active=False, then=Value("Deactivated")),
    When(password__startswith="!", then=Value("Has to choose a password")),
    default=Value("Active"),
)


@never_cache
@admin_view
def accounts(request: HttpRequest) -> HttpResponse:
    users = User.objects.annotate(status=STATUS, courses=Count("memberships")).order_by("username")
    columns = [
        Column("username", "Username", link=lambda row: reverse("account", args=[row["pk"]])),
        Column("name", "Name"),
        Column("role", "Role"),
        Column("status", "Status"),
        Column("courses", "Courses", "count"),
        Column("last_login", "Last signed in (UTC)", "time"),
    ]
    rows = users.values("pk", *(column.key for column in columns))
    return page(request, "accounts/list.html", {"table": Table("accounts", "Accounts", rows, columns)})


@admin_view
def new_account(request: HttpRequest) -> HttpResponse:
    form = NewAccountForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        changes.create_account(form.instance, by=user_of(request))
        messages.success(request, "The account is created.")
        return redirect("account", form.instance.pk)
    lede = "You will get a link to send to its owner, who chooses the password."
    context = {"title": "New account", "lede": lede, "submit": "Create the account", "back": reverse("accounts")}
    return page(request, "form.html", {"form": form, **context})


@never_cache
@admin_view
def account(request: HttpRequest, pk: int) -> HttpResponse:
    stored = get_object_or_404(User, pk=pk)
    own = stored == request.user
    form = AccountForm(request.POST if request.method == "POST" else None, instance=User.objects.get(pk=pk), own=own)
    if form.is_valid():
        changes.update_account(form.instance, form.changed_data, by=user_of(request))
        messages.success(request, "The account is saved.")
        return redirect("accounts")
    context = {"form": form, "account": stored, "own": own, "back": reverse("accounts")}
    context["memberships"] = stored.memberships.select_related("course").order_by("course__name")
    if stored.is_active and not stored.has_usable_password():
        context["link"] = request.build_absolute_uri(settings.SITE_URL + links.password_path(stored))
        context["days"] = links.lifetime().days
    return page(request, "accounts/account.html", context)


@admin_view
@require_POST
def reset_password(request: HttpRequest, pk: int) -> HttpResponse:
    user = get_object_or_404(User, pk=pk)
    if user == request.user:
        raise PermissionDenied("Resetting your own password would lock you out. Use Password, at the top of the page.")
    changes.reset_password(user, by=user_of(request))
    messages.success(request, "The old password and any earlier link no longer work.")
    return redirect("account", pk)


@never_cache
@admin_view
def audit_log(request: HttpRequest) -> HttpResponse:
    columns = [
        Column("time", "When (UTC)", "time"),
        Column("account", "Who"),
        Column("action", "What"),
        Column("course", "Course"),
        Column("detail", "Detail"),
    ]
    rows = AuditEntry.objects.order_by("-pk").values(*(column.key for column in columns))
    return page(request, "accounts/audit.html", {"table": Table("audit", "Audit log", rows, columns)})

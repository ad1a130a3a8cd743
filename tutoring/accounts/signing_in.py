"""The pages where people get into their own accounts."""

from typing import Any

from axes.utils import reset as forget_failed_logins
from django.conf import settings
from django.contrib import auth, messages
from django.contrib.auth import views
from django.contrib.auth.decorators import login_not_required
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse_lazy
from django.views.decorators.cache import never_cache

from tutoring import audit
from tutoring.accounts import forms, links
from tutoring.accounts.changes import create_first_admin
from tutoring.models import User
from tutoring.web.pages import user_of

BACKEND = "django.contrib.auth.backends.ModelBackend"


def sign_in(request: HttpRequest, user: User) -> HttpResponse:
    auth.login(request, user, BACKEND)
    audit.record(user, "login", detail=origin(request))
    return redirect("courses")


def origin(request: HttpRequest) -> str:
    return f"From {request.META.get('REMOTE_ADDR')}"


def spent_link(request: HttpRequest) -> HttpResponse:
    return render(request, "accounts/spent_link.html", {"days": links.lifetime().days}, status=404)


@login_not_required
@never_cache
def setup(request: HttpRequest, token: str) -> HttpResponse:
    if not links.allows_setup(token):
        return spent_link(request)
    form = forms.FirstAdminForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        user = form.save(commit=False)
        return sign_in(request, user) if create_first_admin(user) else spent_link(request)
    lede = "Create the first account. It is an admin: it sees every course, and creates everyone else's accounts."
    context = {"form": form, "title": "Welcome to Kenmap", "lede": lede, "submit": "Create the account"}
    return render(request, "form.html", context)


class Login(views.LoginView):
    template_name = "accounts/login.html"
    form_class = forms.LoginForm

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return super().get_context_data(needs_first_admin=links.needs_first_admin(), **kwargs)

    def form_valid(self, form: Any) -> HttpResponse:
        audit.record(form.get_user(), "login", detail=origin(self.request))
        return super().form_valid(form)

    def form_invalid(self, form: Any) -> HttpResponse:
        # A name that no account has stays out of the log: it may be a password, typed in the wrong box.
        if user := User.objects.filter(username=form.cleaned_data.get("username")).first():
            audit.record(user, "login refused", detail=origin(self.request))
        return super().form_invalid(form)


def locked_out(request: HttpRequest, *_: Any) -> HttpResponse:
    minutes = settings.AXES_COOLOFF_TIME.seconds // 60
    return render(request, "accounts/locked_out.html", {"minutes": minutes}, status=429)


class SetPassword(views.PasswordResetConfirmView):
    template_name = "form.html"
    form_class = forms.SetPasswordForm

    def get_user(self, uidb64: str) -> Any:
        user = super().get_user(uidb64)
        return user if user and user.is_active else None

    def render_to_response(self, context: dict[str, Any], **kwargs: Any) -> HttpResponse:
        if not (self.validlink and self.user):
            return spent_link(self.request)
        words = {"title": "Choose a password", "lede": f"Your username is {self.user.get_username()}."}
        return super().render_to_response({**context, **words, "submit": "Save and sign in"}, **kwargs)

    @transaction.atomic
    def form_valid(self, form: Any) -> HttpResponse:
        user = form.save()
        forget_failed_logins(username=user.username)
        audit.record(user, "password set")
        return sign_in(self.request, user)


class ChangePassword(views.PasswordChangeView):
    template_name = "form.html"
    form_class = forms.ChangePasswordForm
    success_url = reverse_lazy("courses")
    extra_context = {"title": "Change your password", "lede": "This signs you out of every other browser."}
    title = extra_context["title"]

    @transaction.atomic
    def form_valid(self, form: Any) -> HttpResponse:
        audit.record(user_of(self.request), "password changed")
        messages.success(self.request, "Your password is changed.")
        return super().form_valid(form)

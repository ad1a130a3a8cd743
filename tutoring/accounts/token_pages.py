"""The page on which each user keeps their own tokens."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from tutoring.accounts.tokens import create_token, revoke_token
from tutoring.web.pages import page, user_of
from tutoring.web.submit import posted
from tutoring.web.tables import Column, Table


class TokenForm(forms.Form):
    name = forms.CharField(label="What the token is for", max_length=100)


@never_cache
def tokens(request: HttpRequest) -> HttpResponse:
    user, form, secret = user_of(request), TokenForm(posted(request)), ""
    if form.is_valid():
        form, secret = TokenForm(), create_token(user, form.cleaned_data["name"])
    columns = [
        Column("name", "For"),
        Column("created", "Made", "date"),
        Column("last_used", "Last used", "date"),
        Column("", "Revoke", template="accounts/_revoke.html"),
    ]
    rows = user.tokens.order_by("-pk").values("pk", "name", "created", "last_used")
    table = Table("tokens", "Your tokens", rows, columns, "You have no tokens.")
    return page(request, "accounts/tokens.html", {"form": form, "secret": secret, "table": table})


@require_POST
def revoke(request: HttpRequest, pk: int) -> HttpResponse:
    revoke_token(get_object_or_404(user_of(request).tokens, pk=pk))
    messages.success(request, "The token no longer works.")
    return redirect("tokens")

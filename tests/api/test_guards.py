"""Tokens, limits and bad requests."""

import re
from base64 import b64encode

import pytest
from django.core.cache import cache
from django.test import Client
from django.urls import reverse

from tests.support.courses import account
from tutoring.accounts.changes import reset_password
from tutoring.models import Token


def status(header):
    return Client().get("/api/v1/courses/", headers={"Authorization": header}).status_code


def test_a_token_is_shown_once_stored_hashed_and_revocable(instructor, researcher):
    secret = re.search(r"kenmap_[\w-]+", instructor.post(reverse("tokens"), {"name": "Tutor"}).text)[0]
    assert secret not in instructor.get(reverse("tokens")).text + str(list(Token.objects.values()))
    assert status(f"Bearer {secret}") == status(f"Basic {b64encode(f'any:{secret}'.encode()).decode()}") == 200
    revoke = reverse("token-revoke", args=[Token.objects.get().pk])
    assert researcher.post(revoke).status_code == 404
    instructor.post(revoke)
    assert status(f"Bearer {secret}") == 401


@pytest.mark.parametrize("header", ["", "Bearer", "Bearer é", "Basic %%%", "Basic /w==", "Digest x"])
def test_no_other_header_signs_in(api, header):
    assert status(header) == 401


def test_tokens_end_with_the_account_or_its_password(api):
    type(account("instructor")).objects.update(is_active=False)
    assert api.get().status_code == 401
    type(account("instructor")).objects.update(is_active=True)
    assert api.get().status_code == 200
    reset_password(account("instructor"), None)
    assert api.get().status_code == 401


def test_a_session_alone_cannot_write(course):
    client = Client(enforce_csrf_checks=True)
    client.force_login(account("instructor"))
    assert client.delete(f"/api/v1/courses/{course.pk}/").status_code == 403


def test_the_rate_limit_says_when_to_come_back(api, settings):
    settings.API_RATE = 3
    cache.clear()
    responses = [api.get() for _ in range(4)]
    assert [response.status_code for response in responses] == [200, 200, 200, 429]
    assert 0 < int(responses[-1]["Retry-After"]) <= 60


@pytest.mark.parametrize("path", ["answers/", "turns/", "xapi/statements", "skills/"])
@pytest.mark.parametrize(
    ("body", "expected"),
    [("[" * 100_000, 400), ("{", 400), ('{"score": NaN}', 400), ("null", 400), ("[1]", 400), (" " * 10_000_001, 413)],
    ids=["nested", "broken", "NaN", "null", "no object", "large"],
)
def test_bad_bodies_are_refused(api, path, body, expected):
    assert api.post(path, body).status_code == expected

"""Every address, tried by every kind of visitor."""

from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver, reverse

from tests.access.rules import LOGIN, OK, VISITORS, all_routes
from tests.support.courses import signed_in
from tests.support.full_course import full_course

AS_JSON = {"api": {"content_type": "application/json"}}


def names_in(resolver):
    for pattern in resolver.url_patterns:
        yield from names_in(pattern) if isinstance(pattern, URLResolver) else [pattern.name]


def test_the_table_holds_every_url():
    assert set(names_in(get_resolver())) == {route.name for route in all_routes()}


def outcome(route, course, who):
    with transaction.atomic():
        client = Client() if who == "anonymous" else signed_in(who)
        response = getattr(client, route.method)(
            route.url(course, who), **AS_JSON.get(route.name.partition("-")[0], {})
        )
        transaction.set_rollback(True)
    if response.get("Location", "").startswith(f"{reverse('login')}?next="):
        return LOGIN
    return OK if response.status_code == route.status else response.status_code


def test_each_visitor_gets_what_the_table_says(db):
    course = full_course()
    wrong = {
        (route.name, route.method): got
        for route in all_routes()
        if (got := tuple(outcome(route, course, who) for who in VISITORS)) != route.allowed
    }
    assert wrong == {}

"""No page asks the database more often because a course is larger."""

from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from analytics.simulation.classroom import simulate
from tests.access.rules import OK, VISITORS, all_routes
from tests.support.courses import body, signed_in
from tests.support.full_course import full_course

# A larger class fills panels that a small one leaves empty, and each of those takes a query or two.
SLACK = 4
MOST = 40


def query_counts(classroom):
    counts = {}
    with transaction.atomic():
        course = full_course(classroom)
        for who in ("researcher", "admin"):
            client = signed_in(who)
            for route in all_routes():
                if route.method == "get" and route.allowed[VISITORS.index(who)] == OK:
                    url = route.url(course, who)
                    with CaptureQueriesContext(connection) as queries:
                        body(client.get(url))
                    counts[route.name, who] = len(queries)
        transaction.set_rollback(True)
    return counts


def test_query_counts_do_not_grow_with_the_data(db):
    small, large = (query_counts(simulate(students, skills, 40, seed=1)) for students, skills in ((22, 6), (70, 16)))
    assert {page: (small[page], count) for page, count in large.items() if count > min(small[page] + SLACK, MOST)} == {}

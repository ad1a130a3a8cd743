"""Requests that are generated from our own schema never end in a server error."""

import io

import schemathesis
from django.core.management import call_command
from django.core.wsgi import get_wsgi_application
from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis.strategies import just
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error

from analytics.api.schema import openapi
from tests.api.support import Api
from tests.support.full_course import full_course

EXAMPLES = 8


def test_the_schema_is_valid_and_complete():
    call_command("spectacular", validate=True, fail_on_warn=True, stdout=io.StringIO())


def test_generated_requests(transactional_db):
    course = full_course()
    headers = {"Authorization": f"Bearer {Api(course).token}", "Host": "localhost"}
    schema = schemathesis.openapi.from_dict(openapi())
    schema.app = get_wsgi_application()
    operations = sorted((found.ok() for found in schema.get_all_operations()), key=last_if_destructive)
    statuses = set()
    for operation in operations:
        known = {"course": course.pk, "analysis": "estimates", "table": "estimates"}
        if "{id}" in operation.path:
            listing = operation.path.partition("{id}")[0].format(course=course.pk)
            known["id"] = Api(course).get(listing).json()["results"][0]["id"]
        for mode in GenerationMode:

            @seed(0)
            @settings(
                max_examples=EXAMPLES,
                database=None,
                deadline=None,
                phases=[Phase.generate],
                suppress_health_check=list(HealthCheck),
            )
            @given(case=operation.as_strategy(mode), known=just(known))
            def call(case, known):
                case.path_parameters = {name: known[name] for name in case.path_parameters or ()}
                response = case.call(headers=headers)
                case.validate_response(response, checks=[not_a_server_error])
                statuses.add(response.status_code)

            call()
    assert len(operations) > 50
    assert {200, 201, 202, 204, 400} <= statuses


def last_if_destructive(operation):
    """What a deletion takes with it is deleted before it: uses before materials, and all before the course."""
    deletes = operation.method == "delete"
    return deletes, "/uses/" not in operation.path, -len(operation.path)

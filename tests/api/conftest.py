import pytest

from tests.api.support import Api


@pytest.fixture
def api(course):
    return Api(course)

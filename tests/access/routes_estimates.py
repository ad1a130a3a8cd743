from tests.access.rules import MEMBERS, Route

ROUTES = [
    Route("overview", MEMBERS),
    Route("students", MEMBERS),
    Route("skills", MEMBERS),
]

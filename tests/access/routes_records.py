from tests.access.rules import LOGIN, OK, SIGNED_IN, TEACHERS, Route, first, in_course, nothing

ROUTES = [
    Route("course-new", (LOGIN, OK, 403, OK, OK), nothing),
    Route("course-delete", TEACHERS),
    Route("course-delete-again", SIGNED_IN, nothing, "post", 302),
    Route("members", TEACHERS),
    Route("member-change", TEACHERS, in_course(first("memberships")), "post", 302),
]

from tests.access.rules import MEMBERS, PUBLIC, SIGNED_IN, TEACHERS, Route, first, in_course, nothing

ROUTES = [
    Route("courses", SIGNED_IN, nothing),
    Route("login", PUBLIC, nothing),
    Route("logout", SIGNED_IN, nothing, "post", 302),
    Route("jobs", TEACHERS),
    Route("job-retry", TEACHERS, in_course(first("jobs")), "post", 302),
    Route("run-status", MEMBERS, in_course(lambda course, who: "estimates")),
    Route("recompute", MEMBERS, method="post", status=302),
]

from tests.access.rules import MEMBERS, TEACHERS, Route, first, in_course

AN_EDGE = in_course(first("skills"), lambda course, who: course.skills.order_by("pk")[1].pk)

ROUTES = [
    Route("consensus", MEMBERS),
    Route("pathways", MEMBERS),
    Route("prerequisites", MEMBERS),
    Route("edge", MEMBERS, AN_EDGE),
    Route("edge-add", TEACHERS),
    Route("edge-decide", TEACHERS, AN_EDGE, "post", 400),
]

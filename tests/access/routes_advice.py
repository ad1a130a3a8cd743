from tests.access.rules import MEMBERS, TEACHERS, Route, first, in_course

a_material = in_course(first("materials"))
a_use = in_course(first("materials"), lambda course, who: course.materials.order_by("pk").first().uses.first().pk)

ROUTES = [
    Route("overview", MEMBERS),
    Route("plan", MEMBERS),
    Route("changes", MEMBERS),
    Route("groups", MEMBERS),
    Route("candidates", MEMBERS),
    Route("quiz", MEMBERS),
    Route("question-statistics", MEMBERS),
    Route("question-review", MEMBERS),
    Route("question-decide", TEACHERS, in_course(first("questions")), "post", 302),
    Route("materials", MEMBERS),
    Route("material", MEMBERS, a_material),
    Route("material-add", TEACHERS),
    Route("material-edit", TEACHERS, a_material),
    Route("material-delete", TEACHERS, a_material),
    Route("use-add", TEACHERS, a_material),
    Route("use-edit", TEACHERS, a_use),
    Route("use-delete", TEACHERS, a_use, "post", 302),
]

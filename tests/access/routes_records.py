from tests.access.rules import LOGIN, OK, SIGNED_IN, TEACHERS, Route, first, in_course, nothing
from tutoring.answers.load import counted

DELETABLE = ("section", "skill", "question")


def an_answer(course, who):
    return counted(course).first().pk


ROUTES = [
    Route("course-new", (LOGIN, OK, 403, OK, OK), nothing),
    Route("course-delete", TEACHERS),
    Route("course-delete-again", SIGNED_IN, nothing, "post", 302),
    Route("members", TEACHERS),
    Route("member-change", TEACHERS, in_course(first("memberships")), "post", 302),
    Route("course-settings", TEACHERS),
    Route("records", TEACHERS),
    *(Route(f"{kind}-list", TEACHERS) for kind in DELETABLE),
    *(Route(f"{kind}-add", TEACHERS) for kind in ("student", *DELETABLE)),
    *(Route(f"{kind}-edit", TEACHERS, in_course(first(f"{kind}s"))) for kind in ("student", *DELETABLE)),
    *(Route(f"{kind}-delete", TEACHERS, in_course(first(f"{kind}s"))) for kind in DELETABLE),
    Route("answer-list", TEACHERS),
    Route("answer-add", TEACHERS),
    Route("answer-edit", TEACHERS, in_course(an_answer)),
    Route("answer-delete", TEACHERS, in_course(an_answer)),
    Route("student-export", TEACHERS, in_course(first("students"))),
    Route("student-erase", TEACHERS, in_course(first("students"))),
]

from tests.access.rules import OK, SIGNED_IN, Route, first, in_course, nothing
from tests.support.courses import account
from tutoring.accounts.tokens import create_token
from tutoring.materials.store import counted_uses

ANYONE, MEMBERS, TEACHERS = (401, OK, OK, OK, OK), (401, 404, OK, OK, OK), (401, 404, 403, OK, OK)
READERS = {"skills": MEMBERS, "materials": MEMBERS} | dict.fromkeys(
    ("questions", "students", "uploads", "jobs"), TEACHERS
)
ESTIMATES = in_course(*[lambda course, who: "estimates"] * 2)


def own_token(course, who):
    if who == "anonymous":
        return [1]
    create_token(account(who), "A script")
    return [account(who).tokens.first().pk]


def a_use(course, who):
    return counted_uses(course).first().pk


def a_report(course, who):
    return course.reports.filter(named=False).first().pk


def a_code(course, who):
    student = course.students.order_by("pk").first()
    return {"student": student.pseudonym if who == "researcher" else student.code}


# A request with no body gets as far as 400 for whoever is allowed to make it.
ROUTES = [
    Route("tokens", SIGNED_IN, nothing),
    Route("token-revoke", SIGNED_IN, own_token, "post", 302),
    Route("api-docs", SIGNED_IN, nothing),
    Route("api-schema", ANYONE, nothing),
    Route("api-courses", ANYONE, nothing),
    Route("api-course", MEMBERS),
    Route("api-course", TEACHERS, method="patch"),
    Route("api-course", TEACHERS, method="delete", status=202),
    *(Route(f"api-{kind}-list", allowed) for kind, allowed in READERS.items()),
    *(Route(f"api-{kind}-detail", allowed, in_course(first(kind))) for kind, allowed in READERS.items()),
    *(Route(f"api-{kind}-list", TEACHERS, method="post", status=400) for kind in ("skills", "materials", "uses")),
    *(Route(f"api-{kind}-detail", TEACHERS, in_course(first(kind)), "delete", 204) for kind in ("skills", "materials")),
    Route("api-uses-list", TEACHERS),
    Route("api-uses-detail", TEACHERS, in_course(a_use)),
    Route("api-jobs-retry", TEACHERS, in_course(first("jobs")), "post"),
    Route("api-answers", TEACHERS, query=a_code),
    *(Route(f"api-{kind}", TEACHERS, method="post", status=400) for kind in ("answers", "turns", "statements")),
    *(Route(f"api-{kind}", MEMBERS) for kind in ("roster", "quiz", "results", "reports-list")),
    Route("api-next-questions", MEMBERS, query=a_code),
    *(Route(name, MEMBERS, ESTIMATES) for name in ("api-result", "api-result-csv")),
    *(Route(name, MEMBERS, in_course(a_report)) for name in ("api-reports-detail", "api-reports-file")),
]

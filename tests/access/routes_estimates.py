from tests.access.rules import MEMBERS, Route, a_student, first, in_course

ROUTES = [
    Route("students", MEMBERS),
    Route("skills", MEMBERS),
    Route("map", MEMBERS),
    Route("student", MEMBERS, in_course(a_student)),
    Route("why", MEMBERS, in_course(a_student, first("skills"))),
    Route("skill", MEMBERS, in_course(first("skills"))),
    Route("transfer", MEMBERS),
    Route("accuracy", MEMBERS),
]

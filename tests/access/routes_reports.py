from tests.access.rules import MEMBERS, Route, in_course


def a_report(course, who):
    return course.reports.filter(named=who != "researcher").order_by("pk").first().pk


ROUTES = [
    Route("reports", MEMBERS),
    Route("report", MEMBERS, in_course(a_report)),
    Route("report-delete", MEMBERS, in_course(a_report), "post", 302),
]

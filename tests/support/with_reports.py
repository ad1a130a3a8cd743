"""Reports for the instructor, and every kind of them for the researcher."""

from analytics.models.reports import Report
from analytics.reports.store import request_report
from tests.support.courses import account
from tutoring.access import viewer_of


def add(course, classroom):
    request_report(viewer_of(account("instructor"), course.pk), Report.Kind.COURSE_HTML)
    for kind in Report.Kind:
        request_report(viewer_of(account("researcher"), course.pk), kind)

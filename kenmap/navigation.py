"""The menu of a course."""

from typing import Any, NamedTuple

from django.http import HttpRequest
from django.urls import reverse


class Tab(NamedTuple):
    title: str
    url_name: str
    instructors_only: bool = False


MENU: dict[str, list[Tab]] = {
    "Class": [
        Tab("Overview", "overview"),
        Tab("Skill map", "map"),
        Tab("Students", "students"),
        Tab("Skills", "skills"),
    ],
    "Next steps": [
        Tab("Groups", "groups"),
        Tab("Who is ready", "candidates"),
        Tab("Quiz builder", "quiz"),
        Tab("Question review", "question-review"),
        Tab("Study materials", "materials"),
    ],
    "Order of learning": [
        Tab("Class order", "consensus"),
        Tab("Pathways", "pathways"),
        Tab("Prerequisites", "prerequisites"),
    ],
    "Dialogs": [
        Tab("Sessions", "dialogs"),
        Tab("Replies to grade", "grading", instructors_only=True),
        Tab("Dialog research", "dialog-research"),
    ],
    "Evidence": [
        Tab("Accuracy", "accuracy"),
        Tab("Skill links", "transfer"),
        Tab("Questions", "question-statistics"),
        Tab("Reports", "reports"),
    ],
    "Course": [
        Tab("Upload", "uploads", instructors_only=True),
        Tab("Tag questions", "tagging", instructors_only=True),
        Tab("Edit data", "records", instructors_only=True),
        Tab("Settings", "course-settings", instructors_only=True),
        Tab("Members", "members", instructors_only=True),
        Tab("Background work", "jobs", instructors_only=True),
    ],
}


def navigation(request: HttpRequest) -> dict[str, Any]:
    """Context for every page inside a course. The tab with the longest matching address is the current one."""
    viewer = getattr(request, "viewer", None)
    if viewer is None:
        return {}
    menu = {
        heading: [
            (tab.title, reverse(tab.url_name, args=[viewer.course.pk]))
            for tab in tabs
            if viewer.teaches or not tab.instructors_only
        ]
        for heading, tabs in MENU.items()
    }
    matches = (url for tabs in menu.values() for _, url in tabs if request.path.startswith(url))
    return {
        "viewer": viewer,
        "course": viewer.course,
        "menu": [(heading, tabs) for heading, tabs in menu.items() if tabs],
        "current_tab": max(matches, key=len, default=""),
    }

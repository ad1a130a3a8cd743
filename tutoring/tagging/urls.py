from django.urls import path

from tutoring.tagging import merge_page, tag_page

urlpatterns = [
    path("tags/", tag_page.tagging, name="tagging"),
    path("tags/skill-map.csv", tag_page.skill_map, name="tagging-template"),
    path("data/skills/merge/", merge_page.merge, {"kind": "skill"}, name="skill-merge"),
    path("data/students/merge/", merge_page.merge, {"kind": "student"}, name="student-merge"),
]

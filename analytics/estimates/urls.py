from django.urls import path

from analytics.estimates import lists

urlpatterns = [
    path("", lists.skills, name="overview"),
    path("students/", lists.students, name="students"),
    path("skills/", lists.skills, name="skills"),
]

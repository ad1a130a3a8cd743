from django.urls import path

from analytics.estimates import accuracy_page, lists, map_page, reasons, skill_page, student_page, transfer

urlpatterns = [
    path("students/", lists.students, name="students"),
    path("skills/", lists.skills, name="skills"),
    path("map/", map_page.skill_map, name="map"),
    path("students/<str:handle>/", student_page.student, name="student"),
    path("students/<str:handle>/skills/<int:pk>/", reasons.why, name="why"),
    path("skills/<int:pk>/", skill_page.skill, name="skill"),
    path("links/", transfer.transfer, name="transfer"),
    path("accuracy/", accuracy_page.accuracy, name="accuracy"),
]

from django.urls import path

from tutoring.courses import member_views, views

urlpatterns = [
    path("", views.courses, name="courses"),
    path("courses/new/", views.new_course, name="course-new"),
    path("courses/delete-again/", views.delete_again, name="course-delete-again"),
    path("courses/<int:course>/delete/", views.delete, name="course-delete"),
    path("courses/<int:course>/members/", member_views.members, name="members"),
    path("courses/<int:course>/members/<int:pk>/", member_views.change_member, name="member-change"),
]

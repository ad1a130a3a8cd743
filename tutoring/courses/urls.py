from django.urls import path

from tutoring.courses import views

urlpatterns = [
    path("", views.courses, name="courses"),
]

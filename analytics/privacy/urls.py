from django.urls import path

from analytics.privacy import views

urlpatterns = [
    path("data/students/<int:pk>/export/", views.export, name="student-export"),
    path("data/students/<int:pk>/erase/", views.erase, name="student-erase"),
]

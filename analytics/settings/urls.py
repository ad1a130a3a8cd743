from django.urls import path

from analytics.settings import views

urlpatterns = [path("settings/", views.settings, name="course-settings")]

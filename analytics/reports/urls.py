from django.urls import path

from analytics.reports import views

urlpatterns = [
    path("reports/", views.reports, name="reports"),
    path("reports/<int:pk>/", views.download, name="report"),
    path("reports/<int:pk>/delete/", views.delete, name="report-delete"),
]

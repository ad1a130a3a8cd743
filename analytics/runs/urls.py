from django.urls import path

from analytics.runs import views

urlpatterns = [
    path("status/<slug:kind>/", views.status, name="run-status"),
    path("recompute/", views.recompute, name="recompute"),
]

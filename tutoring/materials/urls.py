from django.urls import path

from tutoring.materials import views

urlpatterns = [
    path("materials/new/", views.edit_material, name="material-add"),
    path("materials/<int:material>/edit/", views.edit_material, name="material-edit"),
    path("materials/<int:material>/delete/", views.delete_material, name="material-delete"),
    path("materials/<int:material>/uses/new/", views.edit_use, name="use-add"),
    path("materials/<int:material>/uses/<int:use>/edit/", views.edit_use, name="use-edit"),
    path("materials/<int:material>/uses/<int:use>/delete/", views.delete_use, name="use-delete"),
]

from django.urls import path

from tutoring.uploads import list_page, upload_page

urlpatterns = [
    path("uploads/", list_page.uploads, name="uploads"),
    path("uploads/templates/<slug:kind>.csv", list_page.template, name="upload-template"),
    path("uploads/<int:pk>/", upload_page.upload, name="upload"),
    path("uploads/<int:pk>/progress/", upload_page.progress, name="upload-progress"),
    path("uploads/<int:pk>/undo/", upload_page.undo, name="upload-undo"),
]

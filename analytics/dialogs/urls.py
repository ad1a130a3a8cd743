from django.urls import path

from analytics.dialogs import choices, grading, research_page, sessions, transcript

urlpatterns = [
    path("dialogs/", sessions.sessions, name="dialogs"),
    path("dialogs/turns/", sessions.turns, name="dialog-turns"),
    path("dialogs/<int:pk>/", transcript.transcript, name="transcript"),
    path("dialogs/<int:pk>/turns/<int:position>/grade/", grading.grade, name="grade-reply"),
    path("dialogs/grading/", grading.grading, name="grading"),
    path("dialogs/scoring/", choices.scoring, name="dialog-scoring"),
    path("dialogs/research/", research_page.research, name="dialog-research"),
    path("dialogs/research/exclusions/", choices.exclusions, name="dialog-exclusions"),
    path("dialogs/research/weights/", choices.adopt, name="dialog-weights"),
]

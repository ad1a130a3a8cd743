from django.urls import path

from tutoring.records import answer_views, editing, lists

urlpatterns = [
    path("data/", lists.students, name="records"),
    path("data/sections/", lists.sections, name="section-list"),
    path("data/skills/", lists.skills, name="skill-list"),
    path("data/questions/", lists.questions, name="question-list"),
    path("data/answers/", answer_views.answers, name="answer-list"),
    path("data/answers/new/", answer_views.edit, name="answer-add"),
    path("data/answers/<int:pk>/", answer_views.edit, name="answer-edit"),
    path("data/answers/<int:pk>/delete/", answer_views.delete, name="answer-delete"),
]
for kind in editing.FORMS:
    urlpatterns += [
        path(f"data/{kind}s/new/", editing.edit, {"kind": kind}, name=f"{kind}-add"),
        path(f"data/{kind}s/<int:pk>/", editing.edit, {"kind": kind}, name=f"{kind}-edit"),
    ]
    if kind != "student":
        urlpatterns += [path(f"data/{kind}s/<int:pk>/delete/", editing.delete, {"kind": kind}, name=f"{kind}-delete")]

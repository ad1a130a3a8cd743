from django.urls import path

from tutoring.records import editing, lists

urlpatterns = [
    path("data/", lists.students, name="records"),
    path("data/sections/", lists.sections, name="section-list"),
    path("data/skills/", lists.skills, name="skill-list"),
    path("data/questions/", lists.questions, name="question-list"),
]
for kind in editing.FORMS:
    urlpatterns += [
        path(f"data/{kind}s/new/", editing.edit, {"kind": kind}, name=f"{kind}-add"),
        path(f"data/{kind}s/<int:pk>/", editing.edit, {"kind": kind}, name=f"{kind}-edit"),
    ]
    if kind != "student":
        urlpatterns += [path(f"data/{kind}s/<int:pk>/delete/", editing.delete, {"kind": kind}, name=f"{kind}-delete")]

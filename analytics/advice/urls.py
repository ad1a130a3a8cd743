from django.urls import path

from analytics.advice import groups, materials, overview, questions, review, whole_plan

urlpatterns = [
    path("", overview.overview, name="overview"),
    path("plan/", whole_plan.whole_plan, name="plan"),
    path("last-week/", whole_plan.changes, name="changes"),
    path("groups/", groups.groups, name="groups"),
    path("candidates/", groups.candidates, name="candidates"),
    path("quiz/", questions.quiz, name="quiz"),
    path("question-statistics/", questions.statistics, name="question-statistics"),
    path("question-review/", review.review, name="question-review"),
    path("question-review/<int:question>/", review.decide, name="question-decide"),
    path("materials/", materials.materials, name="materials"),
    path("materials/<int:material>/", materials.material, name="material"),
]

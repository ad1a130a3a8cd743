from django.urls import include, path
from rest_framework.routers import SimpleRouter

from analytics.api import advice, courses, live, records, reports, results, schema, statements, uploads, work

router = SimpleRouter(use_regex_path=False)
for prefix, views in {
    "skills": records.Skills,
    "questions": records.Questions,
    "students": records.Students,
    "materials": records.Materials,
    "uses": records.Uses,
    "uploads": uploads.Uploads,
    "jobs": work.Jobs,
    "reports": reports.Reports,
}.items():
    router.register(prefix, views, basename=f"api-{prefix}")

in_course = [
    path("", courses.OneCourse.as_view(), name="api-course"),
    path("answers/", live.Answers.as_view(), name="api-answers"),
    path("turns/", live.Turns.as_view(), name="api-turns"),
    path("xapi/statements", statements.Statements.as_view(), name="api-statements"),
    path("roster/", advice.Roster.as_view(), name="api-roster"),
    path("next-questions/", advice.NextQuestions.as_view(), name="api-next-questions"),
    path("quiz/", advice.Quiz.as_view(), name="api-quiz"),
    path("results/", results.Tables.as_view(), name="api-results"),
    path("results/<slug:analysis>/<slug:table>/", results.Rows.as_view(), name="api-result"),
    path("results/<slug:analysis>/<slug:table>.csv", results.WholeTable.as_view(), name="api-result-csv"),
    *router.urls,
]

urlpatterns = [
    path("api/", schema.viewer, name="api-docs"),
    path("api/v1/schema/", schema.Schema.as_view(), name="api-schema"),
    path("api/v1/courses/", courses.Courses.as_view(), name="api-courses"),
    path("api/v1/courses/<int:course>/", include(in_course)),
]

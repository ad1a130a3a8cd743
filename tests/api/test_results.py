"""Reading every result."""

import io

import pandas as pd
from django.urls import reverse

from analytics.analyses import ANALYSES
from tests.api.support import Api
from tests.support.courses import body, download, run_jobs
from tests.support.full_course import full_course

ESTIMATES = "results/estimates/estimates"


def test_every_table_pages_to_what_its_csv_holds(db):
    course = full_course()
    for api in (Api(course), Api(course, "researcher")):
        tables = api.get("results/").json()
        assert {table["analysis"] for table in tables} == {kind for kind, each in ANALYSES.items() if each.published}
        for table in tables:
            whole = pd.read_csv(io.BytesIO(body(api.get(table["url"].rstrip("/") + ".csv"))), dtype=str)
            paged = pd.DataFrame(api.rows(table["url"], page_size=len(whole) // 3 + 1), columns=list(table["columns"]))
            assert (list(whole), len(whole)) == (list(table["columns"]), len(paged)), table["url"]
            for name in {"student", "skill", "question", "material", "section", "source", "target"} & set(whole):
                assert whole[name].fillna("").tolist() == paged[name].fillna("").tolist(), table["url"]
                value = next(iter(whole[name].dropna()), "none")
                assert api.get(table["url"], **{name: value}).json()["count"] == (whole[name] == value).sum()


def test_the_estimates_are_those_of_the_map(estimated, api, instructor):
    shown = download(instructor, reverse("map", args=[estimated.pk]), "estimates")
    rows = api.rows(f"{ESTIMATES}/", page_size=37)
    assert sorted(round(row["estimate"], 12) for row in rows) == sorted(round(value, 12) for value in shown.estimate)


def test_filters_that_cannot_apply_are_refused(estimated, api):
    assert api.get(f"{ESTIMATES}/", question="Q01").status_code == 400
    assert api.get("results/estimates/students/").status_code == 404
    assert Api(estimated, "researcher").get(f"{ESTIMATES}/", student="sim001").json()["count"] == 0


def test_questions_are_chosen_for_a_student_and_for_a_quiz(estimated, api):
    run_jobs("questions")
    met = {row["question"] for row in api.rows("answers/", student="sim001")}
    chosen = {row["question"] for row in api.get("next-questions/", student="sim001", length=3).json()}
    assert len(chosen - met) == 3
    skill = estimated.skills.first().name
    assert [skill in row["skill"] for row in api.get("quiz/", skill=skill, length=2).json()] == [True, True]


def test_a_researcher_orders_a_report(estimated, api):
    researcher = Api(estimated, "researcher")
    pseudonym = researcher.rows("roster/")[0]["student"]
    own = researcher.post("reports/", {"kind": "students.pdf", "student": pseudonym}).json()
    named = api.post("reports/", {"kind": "course.html"}).json()
    run_jobs("report")
    assert body(researcher.get(f"reports/{own['id']}/file/")).startswith(b"%PDF")
    assert researcher.get(f"reports/{named['id']}/file/").status_code == 404

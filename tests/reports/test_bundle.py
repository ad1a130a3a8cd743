"""The research bundle."""

import io
import shlex

import pandas as pd
import pytest
from django.core.management import call_command

from analytics.reports import archives
from analytics.simulation.classroom import simulate
from tests.reports.making import ask, fetch, frame, made, unzipped
from tests.support.courses import account, fill, new_course, run_jobs, signed_in
from tests.support.full_course import full_course
from tutoring.changes import data_changed
from tutoring.models import Course


def reproduced(files, folder, monkeypatch):
    """The bundle's estimates, and those of the command that it names."""
    monkeypatch.chdir(folder)
    for name, data in files.items():
        (folder / name).write_bytes(data)
    command = files["about.txt"].decode().rpartition("kenmap ")[2]
    call_command(*shlex.split(command), "--out", "again.csv")
    columns = ["estimate", "low", "high", "answers"]
    tables = (frame(files["estimates.csv"]), frame((folder / "again.csv").read_bytes()))
    return (table.set_index(["student", "skill"])[columns].sort_index() for table in tables)


def with_earlier_course(course):
    earlier = new_course("Last year")
    fill(earlier, simulate(students=20, skills=8, answers_per_student=30, seed=5))
    course.earlier.add(earlier)
    data_changed(course)
    run_jobs("estimates")
    return earlier


@pytest.mark.parametrize("method", ["", "ridge"])
def test_an_instructors_inputs_reproduce_the_estimates(db, tmp_path, monkeypatch, method):
    course = full_course()
    course.students.create(code="007")
    course.questions.filter(pk=course.questions.first().pk).update(excluded=True)
    Course.objects.filter(pk=course.pk).update(method=method, smoothing=0.3)
    with_earlier_course(course)
    files = unzipped(made(signed_in("instructor"), course, "bundle.zip"))
    assert {"earlier.csv", "turns.csv"} <= set(files)
    pd.testing.assert_frame_equal(*reproduced(files, tmp_path, monkeypatch), atol=1e-6, check_dtype=False)


def test_data_that_arrives_meanwhile_does_not_part_inputs_from_estimates(instructor, estimated, tmp_path, monkeypatch):
    from analytics.runs import inputs

    read = inputs.answers_frame

    def read_after_a_change(course, without):
        course.questions.filter(pk__in=course.questions.order_by("pk")[:9]).update(excluded=True)
        data_changed(course)
        return read(course, without)

    monkeypatch.setattr(inputs, "answers_frame", read_after_a_change)
    files = unzipped(made(instructor, estimated, "bundle.zip"))
    pd.testing.assert_frame_equal(*reproduced(files, tmp_path, monkeypatch), atol=1e-6, check_dtype=False)


def test_both_forms_hold_every_table_that_the_dictionary_describes(db, monkeypatch):
    course, researcher = full_course(), signed_in("researcher")
    monkeypatch.setattr(archives, "SHEET_ROWS", 700)
    files = unzipped(made(researcher, course, "bundle.zip"))
    sheets = pd.read_excel(io.BytesIO(made(researcher, course, "bundle.xlsx")), sheet_name=None, engine="calamine")
    dictionary = frame(files["dictionary.csv"])
    assert dictionary.meaning.notna().all()
    for name, described in dictionary.groupby("table"):
        table = frame(files[f"{name}.csv"])
        assert list(table) == list(sheets[name]) == list(described.column)
        assert len(table) == sum(len(rows) for sheet, rows in sheets.items() if sheet.partition(" ")[0] == name)
    for topic in ("answers", "estimates", "accuracy", "rankings", "prerequisites", "questions", "materials", "dialogs"):
        assert dictionary.table.str.contains(topic).any(), topic
    about = files["about.txt"].decode()
    assert all(fact in about for fact in ("Kenmap version: ", "Seed: ", '"method": "kenmap"', "Left out: Names"))
    assert "turns.csv" not in files


def test_a_researchers_bundle_is_computed_without_those_who_opted_out(researcher, estimated, tmp_path, monkeypatch):
    out = estimated.students.first()
    estimated.students.filter(pk=out.pk).update(consent=False)
    data_changed(estimated)
    files = unzipped(made(researcher, estimated, "bundle.zip"))
    assert frame(files["answers.csv"]).student.nunique() == 24
    assert not any(out.pseudonym.encode() in data for data in files.values())
    files["about.txt"] = b"kenmap estimate answers.csv"
    pd.testing.assert_frame_equal(*reproduced(files, tmp_path, monkeypatch), atol=1e-6, check_dtype=False)


def test_an_earlier_courses_answers_go_only_to_those_who_teach_it(instructor, outsider, estimated):
    with_earlier_course(estimated)
    estimated.memberships.create(user=account("outsider"), role="instructor")
    whole = ask(instructor, estimated, "bundle.zip")
    files = unzipped(made(outsider, estimated, "bundle.zip"))
    assert "earlier.csv" not in files
    assert b"earlier course that you do not teach" in files["about.txt"]
    assert [fetch(client, whole).status_code for client in (instructor, outsider)] == [200, 404]

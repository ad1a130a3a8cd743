"""The course report and the student pages."""

import re

import pytest
import typst
from django.urls import reverse

from analytics.reports import student_pages
from analytics.simulation.classroom import simulate
from tests.reports.making import ask, made, pages_of
from tests.support.courses import download, fill, run_jobs
from tests.support.pages import text_of
from tutoring.changes import data_changed

SCRIPTS = ["Zoë Đặng", "Ελένη", "Юлия", "王小明", "さくら", "김민준", "مريم", "שרה", "प्रिया", "তানিয়া", "ਸਿਮਰਨ", "முருகன்"]
SCRIPTS += ["ಕಾವ್ಯ", "ഗീത", "නිමල්", "สมชาย", "សុខា", "မောင်", "ሰላም", "ნინო", "Անի", "བཀྲ་ཤིས"]
MARKUP = '#panic("x") *b* <img src=x> ]}$'


def rename(course, names):
    for student, name in zip(course.students.order_by("pk"), names, strict=False):
        course.students.filter(pk=student.pk).update(name=name)


def test_the_course_report_gives_the_sites_figures_in_both_forms(instructor, estimated):
    skills = download(instructor, reverse("skills", args=[estimated.pk]), "skills")
    pdf, web = " ".join(pages_of(made(instructor, estimated, "course.pdf"))), made(instructor, estimated, "course.html")
    for text in (pdf, " ".join(re.sub("<[^>]+>", " ", web.decode()).split())):
        assert "How far to trust" in text
        assert all(f"{row.skill} {row.average:.0%}" in text for row in skills.itertuples())
    assert not re.search(rb"<script|src=|href=|url\(", web)


def test_each_student_gets_one_page_that_names_nobody_else(instructor, course, monkeypatch):
    monkeypatch.setattr(student_pages, "BATCH", 4)
    fill(course, simulate(students=9, skills=70, answers_per_student=90))
    rename(course, ["W" * 300 + " x" * 100])
    pages = pages_of(made(instructor, course, "students.pdf"))
    named = [re.findall(r"Simulated student (\d+)", page) for page in pages]
    assert named == [*([str(number)] for number in range(2, 10)), []]
    assert all("26 weakest and 8 strongest of" in page for page in pages)


def test_pages_for_one_student_or_one_section(instructor, estimated):
    student = estimated.students.first()
    own = download(instructor, reverse("student", args=[estimated.pk, student.pk]), "skills")
    [page] = pages_of(made(instructor, estimated, "students.pdf", student=student.pk))
    assert all(f"{row.skill} {row.estimate:.0%} {100 * row.low:.0f}–{row.high:.0%}" in page for row in own.itertuples())
    pages = pages_of(made(instructor, estimated, "students.pdf", section="Section 2"))
    assert len(pages) == estimated.students.filter(section__name="Section 2").count()


def test_names_in_any_script_print_without_the_systems_fonts(instructor, estimated, monkeypatch):
    from analytics.reports import render

    fonts, compile_pdf = typst.Fonts, typst.compile
    monkeypatch.setattr(typst, "Fonts", lambda **paths: fonts(include_system_fonts=False, **paths))
    monkeypatch.setattr(render, "_fonts", render._fonts.__wrapped__)
    # PDF/A refuses a character that no font has, where a plain PDF would print a box.
    monkeypatch.setattr(typst, "compile", lambda *a, **k: compile_pdf(*a, **k, pdf_standards=["a-2b"]))
    rename(estimated, SCRIPTS)
    assert len(pages_of(made(instructor, estimated, "students.pdf"))) == 25
    rename(estimated, ["\U00013000"])
    report = ask(instructor, estimated, "students.pdf")
    run_jobs("report", may_fail=True)
    assert estimated.reports.get(pk=report.pk).state == "failed"


def test_markup_in_a_name_stays_text(instructor, estimated):
    rename(estimated, [MARKUP])
    assert any(MARKUP in page for page in pages_of(made(instructor, estimated, "students.pdf")))
    web = made(instructor, estimated, "course.html")
    assert b"&lt;img" in web
    assert b"<img" not in web


def test_a_report_never_shows_results_older_than_its_request(instructor, estimated):
    estimated.skills.filter(pk=estimated.skills.first().pk).update(name="Renamed just now")
    data_changed(estimated)
    assert b"Renamed just now" in made(instructor, estimated, "course.html")


@pytest.mark.parametrize("kind", ["course.pdf", "students.pdf", "bundle.zip"])
def test_an_empty_course_says_why_there_is_no_report(instructor, course, kind):
    ask(instructor, course, kind)
    run_jobs("report", may_fail=True)
    assert "no answers to report on" in text_of(instructor.get(reverse("reports", args=[course.pk])))

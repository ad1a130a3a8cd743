"""Users' text stays text in every page, chart and download."""

import csv
import io
import json

from django.apps import apps
from django.db import models
from django.db.models.functions import Concat

from tests.privacy.crawler import Crawler
from tests.privacy.documents import Html, strings
from tests.support.courses import run_jobs
from tests.support.full_course import full_course
from tutoring.changes import data_changed

TEXT = """=mk(1)"' mk-attr="</script><mk-tag>{{7191|add:1}}%s{0}\\"""
TYPED = {"name", "code", "title", "unit", "assessment", "text", "question", "expected", "error", "detail"}


def marked_up_course():
    course = full_course()
    for model in apps.get_app_config("tutoring").get_models():
        for field in model._meta.concrete_fields:
            if field.name in TYPED and isinstance(field, models.TextField | models.CharField):
                rows = model.objects.exclude(**{field.name: ""})
                rows.update(**{field.name: Concat(models.Value(TEXT), field.name, output_field=models.TextField())})
    course.students.update(attributes={TEXT: TEXT})
    data_changed(course)
    run_jobs()
    return course


def faults_in_html(text):
    page = Html(text)
    if any(tag == "mk-tag" or "mk-attr" in attrs for tag, attrs in page.tags):
        yield "became markup"
    words = "".join(page.words)
    if "&lt;mk-tag" in words:
        yield "escaped twice"
    if "<mk-tag>7192" in words:
        yield "ran as a template"
    if any("<mk-tag" in text for block in page.data for _, text in strings(json.loads(block))):
        yield "is markup to Plotly"


def faults(page):
    for name, text in page.documents[1:]:
        if text.lstrip()[:9].lower() == "<!doctype" or (page.is_a("html") and name == page.url):
            yield from ((name, fault) for fault in faults_in_html(text))
        elif name.endswith(".csv") or page.is_a("csv"):
            if any(cell.startswith("=mk") for row in csv.reader(io.StringIO(text)) for cell in row):
                yield name, "became a formula"
        elif "worksheets/" in name and "<f>" in text:
            yield name, "became a formula"


def test_users_text_stays_text(db):
    course = marked_up_course()
    Crawler("researcher", presses=True, filters=False).crawl(course, "researcher")
    pages = Crawler("admin").crawl(course, "admin")
    assert [page.url for page in pages if page.status >= 500] == []
    assert [fault for page in pages for fault in faults(page)] == []
    assert sum(TEXT in "".join(page.html.words) for page in pages) > 30
    assert sum(page.is_file and b"'=mk" in page.content for page in pages) > 10


def test_the_sweep_sees_each_fault():
    chart = '<script type="application/json">{"x": ["\\u003Cmk-tag>"]}</script>'
    for text in (TEXT, f'<a title="{TEXT[:20]}">', "&amp;lt;mk-tag", "&lt;mk-tag>7192", chart):
        assert list(faults_in_html(text))

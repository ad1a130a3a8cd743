import numpy as np
import pandas as pd
import pytest

from analytics.dialogs.analyses import ANALYSES
from analytics.dialogs.evidence import dialog_settings
from analytics.runs.store import latest_run
from tests.dialogs.making import address, scored, talk, upload
from tests.support import with_dialogs
from tests.support.courses import download, new_course, run_jobs, small_class
from tutoring.formats.export import csv_bytes
from tutoring.models import Course
from tutoring.uploads.importing import import_file

TABLES = "regressions students importance rates weights matrix correlations split skills prediction exclusions pairs"


def analysed():
    run_jobs("estimates", "dialog-research")


def test_every_table_downloads_and_holds_what_is_published(course, researcher):
    with_dialogs.add(course, small_class())
    analysed()
    url = address(course, "dialog-research")
    assert "For new students, dialogs explain" in researcher.get(url).text
    tables = {name: download(researcher, url, name) for name in TABLES.split()}
    assert tables["importance"].lmg.sum() == pytest.approx(tables["regressions"].training[1])
    assert len(tables["pairs"]) == tables["exclusions"].pairs.iloc[-1]
    assert set(tables["pairs"].student) <= set(course.students.values_list("pseudonym", flat=True))
    for analysis in ANALYSES:
        run = latest_run(course, analysis.kind, frozenset())
        assert all(len(run.table(name, list(table.columns))) for name, table in analysis.published.items())


def test_exclusions_are_chosen_and_counted(course, researcher):
    with_dialogs.add(course, small_class())
    analysed()
    url, skill = address(course, "dialog-research"), course.skills.first()
    chosen = {"fastest_seconds": 0, "skills": [skill.pk], "phases": ["Review"]}
    assert researcher.post(address(course, "dialog-exclusions"), chosen).status_code == 302
    analysed()
    counts = download(researcher, url, "exclusions").set_index("step").sessions
    assert counts["Chosen skills"] == (scored(course).skill == skill.name).sum()
    assert counts["Chosen phases"] > 0 == counts["Test answered too fast"]
    assert skill.name not in set(download(researcher, url, "pairs").skill)
    researcher.post(address(course, "dialog-exclusions"), {"fastest_seconds": 1000})
    analysed()
    assert "Too little is left" in researcher.get(url).text


def test_dialogs_without_post_tests_say_so(course, instructor):
    upload(course, talk("a"))
    analysed()
    assert "has none yet" in instructor.get(address(course, "dialog-research")).text
    assert "There are none to use" in instructor.post(address(course, "dialog-weights"), {"course": course.pk}).text


def test_weights_that_win_can_be_used_here_and_in_another_taught_course(course, instructor):
    """Hints cost far more here than in the paper, and there is no pre-test."""
    rng = np.random.default_rng(0)
    base = pd.DataFrame({"session": 1, "student": range(60), "skill": "A", "match": rng.uniform(0.6, 1, 60)})
    hints = rng.integers(3, size=60)
    hinted = base.loc[base.index.repeat(hints)].assign(speaker="Tutor", kind="hint", text="Think.", match=np.nan)
    import_file(course, "a.csv", csv_bytes(pd.concat([hinted, base.assign(speaker="student", text="x")])), kind="turns")
    import_file(course, "b.csv", csv_bytes(base.assign(test="post", score=base.match - 0.25 * hints)), kind="tests")
    analysed()
    assert "Use them here or in another course" in instructor.get(address(course, "dialog-research")).text
    url, other, foreign = address(course, "dialog-weights"), new_course("Other"), Course.objects.create(name="Not mine")
    assert [instructor.post(url, {"course": each.pk}).status_code for each in (other, course, foreign)] == [
        302,
        302,
        200,
    ]
    weights = [dialog_settings(each)["dialogs"]["weights"]["hints"] for each in (other, course, foreign)]
    assert weights == pytest.approx([0.25, 0.25, 0.078])
    analysed()
    sessions = scored(course)
    assert sessions.score.to_numpy() == pytest.approx((sessions.match - 0.25 * sessions.hints).to_numpy(), abs=1e-3)
    assert "The course uses them" in instructor.get(address(course, "dialog-research")).text

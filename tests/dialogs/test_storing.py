from dataclasses import replace

import pytest

from tests.dialogs.making import GOOD, HEADER, talk, undo, upload
from tutoring.dialogs.files import plan_turns
from tutoring.dialogs.live import LiveTurn, store_live_turns
from tutoring.dialogs.load import pre_post_frame, turns_frame
from tutoring.formats.errors import InputError
from tutoring.formats.options import Options
from tutoring.models import Dialog, Topic, Turn, Upload
from tutoring.uploads.importing import import_file
from tutoring.uploads.kinds import KINDS

MONDAY, TUESDAY = "2026-09-14 09:00", "2026-09-15 09:00"


def replies(course):
    turns = turns_frame(course)
    return turns[turns.speaker == "student"].groupby("dialog").text.agg(list).tolist()


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        (talk("a"), talk("a"), [["a"]]),
        (talk("a"), talk("a", "b"), [["a", "b"]]),
        (talk("a", "b"), talk("a"), [["a", "b"]]),
        (talk("a"), talk("a", time=MONDAY), [["a"]]),
        (talk("a", time=MONDAY), talk("corrected", time=MONDAY), [["corrected"]]),
        (talk("a"), talk("b"), [["a"], ["b"]]),
        (talk("a", time=MONDAY), talk("a", time=TUESDAY), [["a"], ["a"]]),
        (talk("a"), talk("a", student="bo"), [["a"], ["a"]]),
    ],
    ids=["again", "fuller", "shorter", "timed", "corrected", "namesake", "next day", "other student"],
)
@pytest.mark.parametrize("undone", [0, 1])
def test_a_session_counts_once_and_undoing_either_upload_leaves_the_other(course, first, second, expected, undone):
    uploads = [upload(course, first), upload(course, second)]
    assert replies(course) == expected
    undo(uploads[undone])
    left = (second, first)[undone]
    assert replies(course) == [[line.split(",")[5] for line in left.splitlines() if ",student," in line]]


def test_undoing_leaves_nothing_behind(course):
    done = upload(course, talk("a", skill="A~~B"))
    Dialog.objects.get().grades.create(position=2, text="a", value=1)
    undo(done)
    assert [rows.count() for rows in (Turn.objects, Dialog.objects, Topic.objects, course.students, course.skills)] == [
        0
    ] * 5


def test_a_grade_outlives_a_new_export_but_not_a_change_of_words(course):
    upload(course, talk("a", time=MONDAY))
    Dialog.objects.get().grades.create(position=2, text="a", value=1)
    upload(course, talk("a", "b", time=MONDAY))
    assert turns_frame(course).grade.dropna().tolist() == [1]
    upload(course, talk("c", time=MONDAY))
    assert turns_frame(course).grade.isna().all()


def test_the_preview_tells_what_is_new_and_what_cannot_be_scored(course):
    upload(course, talk("a"), talk("a", student="bo"))
    content = HEADER + talk("a", "b") + talk("z", student="bo") + "2,cy,,student,,hello,,\n"
    plan = plan_turns(Upload(course=course), content.encode(), Options())
    counts = {count.title: (count.total, count.new) for count in plan.counts}
    assert counts == {"Students": (3, 1), "Skills": (1, 0), "Sessions": (3, 2), "Turns": (7, 5)}
    assert [note.rsplit(" ", 1)[1] for note in plan.notes] == ["1."] * 4


def test_a_bad_cell_is_named_and_nothing_is_stored(course):
    with pytest.raises(InputError, match='Line 3, column "student"'):
        upload(course, talk("a").replace("1,ann,Circuits,student", "2,,Circuits,student"))
    assert not course.students.exists()


@pytest.mark.parametrize("kind", ["turns", "tests"])
def test_the_templates_are_recognised_and_import(course, kind):
    assert import_file(course, "file.csv", KINDS[kind].template.encode()).kind == kind
    assert course.students.get().code == "1001"


def test_later_tests_replace_earlier_ones_until_they_are_undone(course):
    header = "student,skill,test,score\n"
    import_file(course, "a.csv", f"{header}ann,A~~B,pre,0\nann,A,pre,1\nann,A,post,\n".encode(), kind="tests")
    later = import_file(course, "b.csv", f"{header}ann,A,pre,0.25\n".encode(), kind="tests")
    assert pre_post_frame(course).groupby("skill").score.agg(list).to_dict() == {"A": [0.25], "B": [0]}
    undo(later)
    assert pre_post_frame(course).groupby("skill").score.agg(list).to_dict() == {"A": [0, 1], "B": [0]}


ASKED = LiveTurn("ann", "1", 1, "Tutor", "Why does it light?", skill="Circuits", kind="question", expected=GOOD)
REPLY = LiveTurn("ann", "1", 2, "student", "a", match=0.5)


def test_live_turns_count_once_in_whatever_order_and_however_often_they_come(course):
    assert store_live_turns(course, [REPLY, REPLY]) == [True, False]
    assert store_live_turns(course, [ASKED, REPLY]) == [True, False]
    course.refresh_from_db()
    version = course.data_version
    assert store_live_turns(course, [ASKED, REPLY]) == [False, False]
    course.refresh_from_db()
    assert course.data_version == version
    turns = turns_frame(course)
    assert turns[["text", "skill"]].to_numpy().tolist() == [[ASKED.text, "Circuits"], ["a", "Circuits"]]
    assert turns.time.notna().all()


def test_the_tutors_export_does_not_double_what_came_live(course):
    store_live_turns(course, [ASKED, REPLY])
    upload(course, talk("a", "b"))
    assert replies(course) == [["a", "b"]]
    assert turns_frame(course).match.dropna().tolist() == [0.5]


@pytest.mark.parametrize(
    "change", [{"text": "other"}, {"position": 0}, {"position": 3, "match": 7}, {"session": " "}, {"student": ""}]
)
def test_a_bad_live_turn_stops_its_whole_batch(course, change):
    store_live_turns(course, [REPLY])
    with pytest.raises(InputError):
        store_live_turns(course, [replace(ASKED, session="2"), replace(REPLY, **change)])
    assert Turn.objects.count() == 1

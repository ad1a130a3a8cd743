from tests.access.rules import MEMBERS, TEACHERS, Route, in_course
from tests.support.with_dialogs import first_reply


def a_dialog(course, who):
    return first_reply(course).dialog_id


def a_position(course, who):
    return first_reply(course).position


ROUTES = [
    Route("dialogs", MEMBERS),
    Route("dialog-turns", TEACHERS),
    Route("transcript", TEACHERS, in_course(a_dialog)),
    Route("grade-reply", TEACHERS, in_course(a_dialog, a_position), "post", 302),
    Route("grading", TEACHERS),
    Route("dialog-scoring", TEACHERS),
    Route("dialog-research", MEMBERS),
    Route("dialog-exclusions", MEMBERS),
    Route("dialog-weights", TEACHERS),
]

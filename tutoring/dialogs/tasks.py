"""The two kinds of file that dialogs add."""

from tutoring.dialogs import files, store
from tutoring.uploads.kinds import Kind, register

TURNS = """session,student,skill,speaker,kind,text,expected,time
1,1001,Circuits,Tutor,question,Why does the bulb light?,It is in a closed path with the battery.,2026-09-14 09:05
1,1001,Circuits,student,,because of the wire,,2026-09-14 09:06
1,1001,Circuits,Tutor,hint,Follow the wire all the way round.,,2026-09-14 09:06
1,1001,Circuits,student,,it makes a closed path with the battery,,2026-09-14 09:07
"""
TESTS = """student,skill,test,score,max,seconds
1001,Circuits,pre,1,4,32
1001,Circuits,post,3,4,27
"""

register(
    Kind(
        "turns",
        "Dialogs",
        "The turns of tutoring dialogs, or short written answers with their reference answers.",
        TURNS,
        files.plan_turns,
        then="dialogs",
        tidy=store.tidy,
    )
)
register(
    Kind(
        "tests",
        "Pre- and post-tests",
        "Each student's result in each skill before and after the dialogs, for the dialog research.",
        TESTS,
        files.plan_tests,
        then="dialog-research",
    )
)

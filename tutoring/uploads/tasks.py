"""The jobs of uploads, and the three kinds of file that every course has."""

from tutoring import jobs
from tutoring.uploads import answer_files, importing, previews, roster_files, skill_map_files, undoing
from tutoring.uploads.kinds import Kind, register

jobs.register("preview", "Reading a file", previews.read, jobs.FAST)
jobs.register("import", "Import", importing.run, jobs.FAST, jobs.DATA_LANE)
jobs.register("undo", "Undoing an upload", undoing.undo, jobs.FAST, jobs.DATA_LANE)

ANSWERS = """student,question,skill,score,max,time
1001,Q1,Adding fractions,1,1,2026-09-14 09:05
1001,Q2,Adding fractions~~Common denominators,3,4,2026-09-14 09:08
1002,Q1,Adding fractions,0,1,2026-09-14 09:06
"""
SKILL_MAP = """question,skill,unit
Q1,Adding fractions,Fractions
Q2,Adding fractions,Fractions
Q2,Common denominators,Fractions
"""
ROSTER = """student,name,section,consent,withdrawn
1001,First Student,Period 1,yes,no
1002,Second Student,Period 2,,no
"""

register(
    Kind(
        "answers",
        "Answers",
        "An export from your quiz or tutoring system, or any table of students' scores.",
        ANSWERS,
        answer_files.plan,
        hand_over=answer_files.hand_over,
    )
)
register(Kind("skill_map", "Skills of questions", "Which skills each question tests.", SKILL_MAP, skill_map_files.plan))
register(Kind("roster", "Roster", "Students' names, sections and consent.", ROSTER, roster_files.plan, then="students"))

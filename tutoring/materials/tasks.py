"""Uses of materials, as a kind of upload."""

from tutoring.materials.use_files import plan, tidy
from tutoring.uploads.kinds import Kind, register

TEMPLATE = """student,material,time,skill,kind,link
1001,Worked examples,2026-09-14 16:30,Adding fractions,video,https://example.org/worked-examples
1002,Worked examples,2026-09-15 08:10,,,
1002,Chapter 3,2026-09-15 19:45,Adding fractions~~Common denominators,reading,
"""
ABOUT = "Which student used which video, reading or exercise, and when."

register(Kind("material_uses", "Uses of study materials", ABOUT, TEMPLATE, plan, then="materials", tidy=tidy))

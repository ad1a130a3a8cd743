import csv
import io
from datetime import datetime

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tutoring.formats.errors import Ambiguity, InputError
from tutoring.formats.options import Options
from tutoring.formats.uses import read_uses

CLEAN = b"student,material,time,skill,link\n007,Video 1,2026-10-13 09:30,B~~A,https://example.org/a%20b\n"


def test_a_file_as_people_save_it_reads_like_a_clean_one():
    typed = "Log\n\nTIME;Student ID;Material;Link;Skill\n13.10.2026 09:30;007; Video  1;example.org/a b;B~~A\n;;;;\n"
    pd.testing.assert_frame_equal(read_uses(typed.encode("utf-16")), read_uses(CLEAN))


def test_times_are_in_the_course_s_zone():
    assert read_uses(CLEAN, Options(time_zone="Europe/Berlin")).time[0] == pd.Timestamp("2026-10-13 07:30Z")


def test_an_ambiguous_date_is_asked_about():
    with pytest.raises(Ambiguity, match="day or the month"):
        read_uses(b"student,material,time\na,Video,01/02/2026\n")


def test_every_bad_cell_is_named():
    with pytest.raises(InputError) as caught:
        read_uses(b"student,material,time,link\n,V,2026-10-13,\na,,2026-10-13,\na,V,,\na,V,2026-10-13,javascript:x\n")
    found = [(problem.line, problem.column) for problem in caught.value.problems]
    assert found == [(2, "student"), (3, "material"), (4, "time"), (5, "link")]


@pytest.mark.parametrize(("file", "cause"), [(b"student,material\na,V\n", "time"), (b"student,material,time\n", "no ")])
def test_a_file_with_nothing_to_use_is_refused(file, cause):
    with pytest.raises(InputError, match=cause):
        read_uses(file)


NAMES = st.from_regex(r"[A-Z][a-z,;'é]{0,6}[0-9]", fullmatch=True)


@settings(max_examples=25, deadline=None, derandomize=True)
@given(
    st.lists(st.tuples(NAMES, NAMES, st.datetimes(datetime(2000, 1, 1), datetime(2099, 1, 1))), min_size=1, max_size=6)
)
def test_any_uses_survive_a_round_trip(rows):
    file = io.StringIO()
    csv.writer(file).writerows([("student", "material", "time"), *rows])
    uses = read_uses(file.getvalue().encode())
    assert list(zip(uses.student, uses.material, uses.time.dt.tz_localize(None), strict=True)) == rows

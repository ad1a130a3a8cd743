import csv
import io
import zipfile
from contextlib import suppress

import pandas as pd
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.formats.samples import SAMPLES, as_text, found, read
from tutoring.formats.errors import InputError
from tutoring.formats.estimates import read_estimates
from tutoring.formats.export import csv_bytes, xlsx_bytes
from tutoring.formats.kinds import kind_of
from tutoring.formats.rosters import read_roster
from tutoring.formats.skill_maps import read_skill_map

seeded = settings(max_examples=60, derandomize=True, deadline=None, database=None)
names = st.text("abß日0 ,;|\"'=+-@{}()", min_size=1, max_size=8).map(lambda text: " ".join(text.split())).filter(bool)
frames = st.lists(st.tuples(names, names, names, st.floats(0, 1)), min_size=1, max_size=6).map(
    lambda rows: pd.DataFrame(rows, columns=["student", "question", "skill", "score"])
)
ODD_CELLS = ["", "-", "NA", "0", "-1", "1e999", "1,234", "3/0", "50%", "x", '"', "\n", "~~", "Total", "99:99", "1/2/3"]


@seeded
@given(frames)
def test_what_is_written_reads_back_the_same(frame):
    assert found(csv_bytes(frame, for_excel=True)) == list(frame.itertuples(index=False, name=None))


@seeded
@given(frames)
def test_no_text_becomes_a_formula(frame):
    cells = [cell for row in csv.reader(io.StringIO(csv_bytes(frame).decode())) for cell in row]
    assert all(cell[1:].isdigit() and cell[0] in "+-" for cell in cells if cell.startswith(tuple("=+-@")))
    with zipfile.ZipFile(io.BytesIO(xlsx_bytes({"One": frame}))) as book:
        assert b"<f" not in book.read("xl/worksheets/sheet1.xml")


@st.composite
def spoiled(draw):
    rows = [list(row) for row in SAMPLES[draw(st.sampled_from(sorted(SAMPLES)))]]
    for _ in range(draw(st.integers(1, 4))):
        row = draw(st.sampled_from(rows))
        row[draw(st.integers(0, len(row) - 1))] = draw(st.sampled_from(ODD_CELLS))
    data = as_text(rows)
    return data[: draw(st.just(len(data)) | st.integers(0, len(data)))]


@settings(seeded, max_examples=150)
@given(spoiled() | st.binary(max_size=40))
def test_a_spoiled_file_gives_sound_answers_or_a_message(data):
    with suppress(InputError):
        answers = read(data).answers
        assert answers.score.between(0, 1).all()
        assert (answers[["student", "question"]] != "").all(axis=None)
    for reader in (kind_of, read_skill_map, read_roster, read_estimates):
        with suppress(InputError):
            reader(data)

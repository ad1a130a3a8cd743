import pytest
from django.core.management import CommandError, call_command

from tests.formats.samples import SAMPLES, as_text, found, read


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
@pytest.mark.parametrize("name", SAMPLES)
def test_the_output_reads_as_the_input_does(tmp_path, name, suffix):
    source, out = tmp_path / "Quiz.csv", tmp_path / f"out.{suffix}"
    source.write_bytes(as_text(SAMPLES[name]))
    call_command("convert", source, out=out)
    before, after = read(SAMPLES[name]).answers, read(out.read_bytes()).answers
    assert after.astype("str").equals(before.astype("str"))


def test_options_reach_the_reader(tmp_path, capsys):
    source, skills, out, skipped = (tmp_path / name for name in ("in.csv", "map.csv", "out.csv", "skipped.csv"))
    source.write_text("who,task,points\nAna,Q1,3\nAna,Q2,\n")
    skills.write_text("question,skill\nQ1,Area\n")
    call_command("convert", source, "--column", "student=who", "--max", "4", skills=skills, out=out, skipped=skipped)
    assert found(out.read_bytes()) == [("Ana", "Q1", "Area", 0.75)]
    assert skipped.read_text() == "line,reason\n3,No score\n"
    assert "Skipped 1 row (line 3)" in capsys.readouterr().err


def test_an_error_names_the_file_and_the_flag_that_settles_it(tmp_path):
    source = tmp_path / "in.csv"
    with pytest.raises(CommandError, match=r"in\.csv: No such file"):
        call_command("convert", source)
    source.write_text("student,question,score\nAna,Q1,3\n")
    with pytest.raises(CommandError, match=r"in\.csv: Line 2.*--max"):
        call_command("convert", source)

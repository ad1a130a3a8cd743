"""Small invented exports, one for each format, and ways to save a table."""
# ruff: noqa: E501

import csv
import io
import zipfile
from xml.sax.saxutils import escape

from xlsxwriter import Workbook

from tutoring.formats.answers import read_answers
from tutoring.formats.options import Options


def table(text):
    return [line.strip().split("|") for line in text.strip().splitlines()]


SAMPLES = {
    "long": table("""
        student|question|skill|score|max|time
        007|Q1|Brüche (kürzen)|1.5|2|2026-10-13 09:10
        NA|Q2|Größen, x~~Area|0|4|2026-10-14 09:11
        Jörg Müßig|Q1|Brüche (kürzen)|2|2|2026-10-15 10:00
        Jörg Müßig|Q2|Area|NA|4|2026-10-15 10:01"""),
    "wide": table("""
        Student ID|Name|Q1|Q2|Q3|Total
        Max points||2|4|1|7
        01|Ana|1|4||5
        02|Ben|2|NA|0|2
        Average||1.5|4|0|3.5"""),
    "datashop-transactions": table("""
        Row|Sample Name|Anon Student Id|Time|Level (Unit)|Problem Name|Problem View|Step Name|Outcome|KC (Single-KC)|KC (Mine)|KC (Mine)
        1|All|s1|2026-01-20 09:00:00|One|P||a|STUDY|Single-KC|add|
        2|All|s1|2026-01-20 09:00:05|One|P||a|HINT|Single-KC|add|carry
        3|All|s1|2026-01-20 09:00:09|One|P|1|a|CORRECT|Single-KC|add|carry
        4|All|s1|2026-01-20 09:05:00|One|P|2|a|CORRECT|Single-KC|add|
        5|Other|s1|2026-01-20 09:05:00|One|P|2|a|CORRECT|Single-KC|add|"""),
    "datashop-steps": table("""
        Row|Anon Student Id|Problem Hierarchy|Problem Name|Problem View|Step Name|First Transaction Time|First Attempt|KC (Mine)|KC (Yours)
        1|s1|Unit One|P|1|b|2026-01-20 09:05:00|correct|.|all
        2|s1|Unit One|P|1|a|2026-01-20 09:00:00|hint|add, [fast]~~carry; twice|all
        3|s1|Unit One|P|1|c|2026-01-20 09:09:00|unknown|add|all"""),
    "kdd-cup": table("""
        Row|Anon Student Id|Problem Hierarchy|Problem Name|Problem View|Step Name|First Transaction Time|Correct First Attempt|KC(Default)
        9|s1|Unit One|P|1|b|18:05.0|1|add
        4|s1|Unit One|P|1|a|59:01.0|0|carry"""),
    "assistments": table("""
        order_id|user_id|problem_id|original|correct|ms_first_response|skill_id|skill_name
        30|7|311.0|1|1|2500|1|Area
        10|7|200|0|0|12000|13|
        30|7|311.0|1|1|2500|2|Ratio
        30|7|311.0|1|1|2500|2|Ratio
        40|8|400|1|1|900|1_2|Area
        50|8|500|1|0|900||"""),
    "canvas-quiz": [
        ["name", "id", "submitted", "attempt", "51: Add.\nThen check.", "2", "52: Fun?", "0", "53: Why", "4", "score"],
        ["Ana", "11", "2026-09-15 14:20:11 UTC", "2", "5", "2", "yes", "0", "", "", "2"],
        ["Ana", "11", "2026-09-14 14:20:11 UTC", "1", "6", "0", "no", "0", "So", "1", "1"],
    ],
    "canvas-gradebook": table("""
        Student|ID|SIS User ID|Section|Quiz (91)|Lab (92)|Current Score
        ||||Manual Posting||
        Points Possible||||10.00|20.00|(read only)
        Sum, Ana|11|071|A|8.00|EX|80
        Roy, Ben|12|072|A|N/A|5.00|25
        Student, Test|13||A|1|1|6"""),
    "canvas-outcomes": table("""
        student name|student id|assessment title|assessment id|submission date|learning outcome name|learning outcome id|attempt|outcome score|section name|learning outcome points possible|learning outcome mastered
        Ana|11|Lab|9|2026-09-14T09:00:00Z|Graphs|31|1|3|A|4|1
        Ana|11|Lab|9|2026-09-14T09:00:00Z|Graphs|31|1|3|B|4|1
        Ana|11|Lab|9|2026-09-14T09:00:00Z|Units|32|1||A||0"""),
    "moodle": table("""
        Last name|First name|Email address|Status|Started|Completed|Duration|Grade/3.00|Q. 1 /1.00|Q. 2 /2.00
        Sum|Ana|a@example.com|Finished|1 March 2026 3:00 PM|1 March 2026 3:35 PM|35 mins|1.00|1.00|-
        Sum|Ana|b@example.com|Finished|2 March 2026 3:00 PM|2 March 2026 3:35 PM|35 mins|0.50|0.00|0.50
        Roy|Ben|c@example.com|In progress|2 March 2026 3:00 PM|-|-|-|-|-
        Overall average|||||||0.75|0.50|0.25"""),
    "gradescope": table("""
        Name|SID|Email|Total Score|Max Points|Status|Submission Time|1.1: Limits (2.0 pts)|2: Sums (5.0 pts)
        Ana||a@example.com|6.0|7.0|Graded|2026-09-14 09:02:40 -0700|2.0|4.0
        Ben|072|b@example.com||7.0|Missing|||
        Cy|073|c@example.com|1.0|7.0|Ungraded|2026-09-14 09:02:40 -0700|1.0|"""),
    "gradescope-course": table("""
        Name|SID|Email|Lab 1|Lab 1 - Max Points|Lab 1 - Lateness (H:M:S)|Lab 2|Lab 2 - Max Points
        Ana|071|a@example.com|3.0|4.0|00:00:00||10.0
        Ben|072|b@example.com|4.0|4.0|00:00:00|5.0|10.0"""),
    "google-forms": table("""
        Timestamp|Username|Total score|Your name|Your name [Score]|Your name [Feedback]|7 x 8|7 x 8 [Score]|7 x 8 [Feedback]
        2026/09/14 1:15:03 PM GMT+1|A@example.com|1.00 / 2|Ana|-- / 0||54|1.00 / 2|"""),
}


def as_text(rows, separator=",", ending="\n", encoding="utf-8", **more):
    file = io.StringIO()
    csv.writer(file, delimiter=separator, lineterminator=ending, **more).writerows(rows)
    return file.getvalue().encode(encoding)


def as_zip(members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def as_xlsx(**sheets):
    file = io.BytesIO()
    with Workbook(file, {"default_date_format": "yyyy-mm-dd hh:mm"}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return file.getvalue()


def as_ods(rows, repeat_rows=1, repeat_cells=1):
    cell = f'<table:table-cell table:number-columns-repeated="{repeat_cells}" office:value-type="string">'
    body = "".join(
        f'<table:table-row table:number-rows-repeated="{repeat_rows}">'
        + "".join(f"{cell}<text:p>{escape(text)}</text:p></table:table-cell>" for text in row)
        + "</table:table-row>"
        for row in rows
    )
    sheet = f'<office:spreadsheet><table:table table:name="One">{body}</table:table></office:spreadsheet>'
    return as_zip(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": f"<office:document-content><office:body>{sheet}</office:body></office:document-content>",
        }
    )


def read(source, **options):
    """Bytes, rows, or a table typed with bars."""
    source = table(source) if isinstance(source, str) else source
    return read_answers(source if isinstance(source, bytes) else as_text(source), Options(**options))


def found(source, *columns, **options):
    answers = read(source, **options).answers
    return list(answers[list(columns or ("student", "question", "skill", "score"))].itertuples(index=False, name=None))

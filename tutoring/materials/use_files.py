"""Uploads of who used which material. A file describes only the materials that are new to the course."""

import pandas as pd

from tutoring.formats.errors import listed
from tutoring.formats.options import Options
from tutoring.formats.text import SKILL_SEPARATOR
from tutoring.formats.uses import read_uses
from tutoring.materials.store import tags_frame, uses_frame
from tutoring.models import Course, Student, Upload
from tutoring.models.materials import Material, MaterialUse
from tutoring.uploads.importer import Importer
from tutoring.uploads.kinds import Count, Plan
from tutoring.uploads.names import batches, known

USE = ["student", "material", "time"]


def plan(upload: Upload, content: bytes, options: Options) -> Plan:
    course, rows = upload.course, read_uses(content, options)
    stored = pd.DataFrame(
        list(course.materials.values_list("title", "kind", "link")), columns=["material", "kind", "link"]
    )
    # Another letter case is the same material. The course's spelling wins, and then the file's first.
    spelling = {title.casefold(): title for title in reversed([*stored.material, *rows.material.unique()])}
    exact = rows.material.isin(stored.material)
    rows["material"] = rows.material.where(exact, rows.material.map(lambda title: spelling[title.casefold()]))
    details = rows[["kind", "link"]].mask(lambda cells: cells == "").groupby(rows.material).first().fillna("")
    tags = rows[["material", "skill"]].drop_duplicates()
    tags = tags.assign(skill=tags.skill.str.split(SKILL_SEPARATOR)).explode("skill").query("skill != ''")
    new, uses = details[~details.index.isin(stored.material)], rows[USE].drop_duplicates()

    def store(importer: Importer) -> None:
        _store_materials(importer, new, tags[tags.material.isin(new.index)])
        _store_uses(importer, uses)

    codes = uses.student.unique().tolist()
    students = known(course, Student, codes)
    keyed = uses.assign(student=uses.student.map({code: str(pk) for code, pk in students.items()}).astype(str))
    counts = [
        Count("Uses", len(uses), len(uses) - len(keyed.merge(uses_frame(course)))),
        Count("Materials", len(details), len(new)),
        Count("Students", len(codes), len(codes) - len(students)),
    ]
    differing = _differing(course, stored, details, tags)
    note = f"These materials keep the kind, link and skills that the course has for them: {listed(differing)}."
    return Plan(counts, rows, store, [f"{note} Change those on each material's page."] if differing else [])


def tidy(upload: Upload) -> None:
    upload.course.materials.filter(from_file=True, uses=None).delete()


def _differing(course: Course, stored: pd.DataFrame, details: pd.DataFrame, tags: pd.DataFrame) -> list[str]:
    theirs = details.reset_index().melt("material").query("value != ''")
    said = {*theirs.itertuples(index=False, name=None), *tags.itertuples(index=False, name=None)}
    held = {
        row
        for frame in (stored.melt("material"), tags_frame(course))
        for row in frame.itertuples(index=False, name=None)
    }
    return sorted({row[0] for row in said - held} & set(stored.material))


def _store_materials(importer: Importer, details: pd.DataFrame, tags: pd.DataFrame) -> None:
    course, skills, tag = importer.upload.course, importer.skills(tags.skill.unique()), Material.skills.through
    with importer.step(0):
        rows = (
            Material(course=course, title=title, from_file=True, **row)
            for title, row in details.to_dict("index").items()
        )
        pks = {material.title: material.pk for material in Material.objects.bulk_create(rows)}
        pairs = {(pks[row.material], skills[row.skill]) for row in tags.itertuples()}
        tag.objects.bulk_create(tag(material_id=material, skill_id=skill) for material, skill in pairs)


def _store_uses(importer: Importer, uses: pd.DataFrame) -> None:
    upload, students = importer.upload, importer.students(uses.student.unique())
    materials = dict(upload.course.materials.values_list("title", "pk"))
    for batch in batches(range(len(uses))):
        with importer.step(batch[0] / len(uses)):
            MaterialUse.objects.bulk_create(
                MaterialUse(upload=upload, student_id=students[code], material_id=materials[title], time=time)
                for code, title, time in uses.iloc[batch].itertuples(index=False)
            )

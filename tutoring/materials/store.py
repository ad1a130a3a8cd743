"""Materials and uses as they are read from the database."""

from collections.abc import Collection

import pandas as pd
from django.db.models import Min, Q, QuerySet

from tutoring.models import Course, Upload
from tutoring.models.materials import Material, MaterialUse


def counted_uses(course: Course) -> QuerySet[MaterialUse]:
    """Those typed in, and those of completed uploads. A use appears once for each upload that holds it."""
    return MaterialUse.objects.filter(Q(upload=None) | Q(upload__state=Upload.State.DONE), material__course=course)


def distinct_uses(material: Material) -> QuerySet:
    """`student, time, pk` of each use, however many uploads hold it."""
    return counted_uses(material.course).filter(material=material).values_list("student", "time").annotate(Min("pk"))


def uses_frame(course: Course, without: Collection[int] = ()) -> pd.DataFrame:
    """`student, material, time`, less the students `without`. `student` is the primary key, as text."""
    rows = counted_uses(course).values_list("student", "material__title", "time")
    frame = pd.DataFrame(list(rows.distinct().order_by("time")), columns=["student", "material", "time"])
    frame = frame[~frame.student.isin(without)].astype({"student": str, "material": str})
    return frame.assign(time=pd.to_datetime(frame.time, utc=True).dt.as_unit("us")).reset_index(drop=True)


def tags_frame(course: Course) -> pd.DataFrame:
    rows = Material.skills.through.objects.filter(material__course=course).order_by("skill__name")
    return pd.DataFrame(
        list(rows.values_list("material__title", "skill__name")), columns=["material", "skill"], dtype=str
    )

"""Study materials, and when students used them."""

from django.db import models

from tutoring.models.courses import Course
from tutoring.models.curriculum import Skill
from tutoring.models.students import Student
from tutoring.models.uploads import Upload


class Material(models.Model):
    course = models.ForeignKey(Course, models.CASCADE, related_name="materials")
    title = models.TextField()
    kind = models.TextField(blank=True, help_text="Such as video, reading or exercise.")
    link = models.TextField(blank=True)
    skills = models.ManyToManyField(Skill, related_name="materials", blank=True)
    # An upload brought it, and nobody has edited it. It goes when the last upload that uses it is undone.
    from_file = models.BooleanField(default=False, editable=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["course", "title"], name="one_material")]

    def __str__(self) -> str:
        return self.title


class MaterialUse(models.Model):
    """Each upload keeps its own copy of a use, so the use outlives the undoing of another. Copies count once."""

    material = models.ForeignKey(Material, models.CASCADE, related_name="uses", db_index=False)
    student = models.ForeignKey(Student, models.CASCADE, related_name="material_uses")
    time = models.DateTimeField()
    # None for a use that was typed in.
    upload = models.ForeignKey(Upload, models.CASCADE, null=True, related_name="material_uses")

    class Meta:
        indexes = [models.Index(fields=["material", "student", "time"], name="use_by_material")]

"""What instructors decided about the questions on the review list."""

from django.db import models

from tutoring.models import Question


class Dismissal(models.Model):
    """The instructor looked, and the question is sound. It is not listed for this concern again."""

    class Concern(models.TextChoices):
        LABEL = "label", "Skill label"
        KEY = "key", "Answer key"

    question = models.ForeignKey(Question, models.CASCADE, related_name="dismissals")
    concern = models.CharField(max_length=10, choices=Concern)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["question", "concern"], name="one_dismissal")]

"""What instructors decided about which skill needs which. Runs come and go; these stay."""

from django.db import models

from tutoring.models import Course, Skill


class EdgeDecision(models.Model):
    """An accepted edge is a prerequisite whatever the data say, and a rejected one never is."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="edge_decisions")
    before = models.ForeignKey(Skill, models.CASCADE, related_name="+")
    after = models.ForeignKey(Skill, models.CASCADE, related_name="+")
    accepted = models.BooleanField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["before", "after"], name="one_edge_decision"),
            models.CheckConstraint(condition=~models.Q(before=models.F("after")), name="edge_joins_two_skills"),
        ]

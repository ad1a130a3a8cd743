"""Skills, and the questions that test them."""

from django.db import models

from tutoring.models.courses import Course


class Skill(models.Model):
    course = models.ForeignKey(Course, models.CASCADE, related_name="skills")
    name = models.TextField()
    unit = models.TextField(blank=True, help_text="Skills with the same unit are shown together.")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["course", "name"], name="one_skill")]

    def __str__(self) -> str:
        return self.name


class Question(models.Model):
    course = models.ForeignKey(Course, models.CASCADE, related_name="questions")
    name = models.TextField()
    assessment = models.TextField("quiz or assignment", blank=True)
    skills = models.ManyToManyField(Skill, related_name="questions", blank=True)
    excluded = models.BooleanField("left out of the estimates", default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["course", "name"], name="one_question")]

    def __str__(self) -> str:
        return self.name

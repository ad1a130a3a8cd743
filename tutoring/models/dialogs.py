"""Tutoring dialogs, instructors' grades of their replies, pre- and post-tests, and how a course scores dialogs."""

from django.db import models

from tutoring.models.courses import Course
from tutoring.models.curriculum import Skill
from tutoring.models.students import Student
from tutoring.models.uploads import Upload


class Dialog(models.Model):
    """One session. Two of a student's sessions may share a name, as when each week's export counts from 1."""

    student = models.ForeignKey(Student, models.CASCADE, related_name="dialogs")
    name = models.TextField()


class Topic(models.Model):
    """The skills that turns are about. It lets a turn have several at the cost of one column."""

    course = models.ForeignKey(Course, models.CASCADE, related_name="topics")
    skills = models.ManyToManyField(Skill, related_name="topics")


class Turn(models.Model):
    """Each upload keeps its own copy of a turn, and the latest counts. So undoing one leaves the others whole."""

    upload = models.ForeignKey(Upload, models.CASCADE, related_name="turns")
    dialog = models.ForeignKey(Dialog, models.CASCADE, related_name="turns")
    position = models.IntegerField()
    topic = models.ForeignKey(Topic, models.SET_NULL, null=True, related_name="turns")
    speaker = models.TextField()
    kind = models.TextField(blank=True)
    text = models.TextField(blank=True)
    question = models.TextField(blank=True)
    phase = models.TextField(blank=True)
    expected = models.TextField(blank=True)
    time = models.BigIntegerField(null=True)  # Microseconds since 1970 in UTC.
    match = models.FloatField(null=True)
    grade = models.FloatField(null=True)


class ReplyGrade(models.Model):
    """A grade given on the transcript page. It stands over any that a file brings."""

    dialog = models.ForeignKey(Dialog, models.CASCADE, related_name="grades")
    position = models.IntegerField()
    text = models.TextField(blank=True)  # The grade is for these words, and lapses if an upload changes them.
    value = models.FloatField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["dialog", "position"], name="one_reply_grade")]


class PrePostResult(models.Model):
    """Of a student's results for one skill and test, those of the latest upload count."""

    upload = models.ForeignKey(Upload, models.CASCADE, related_name="pre_post_results")
    student = models.ForeignKey(Student, models.CASCADE, related_name="pre_post_results")
    skill = models.ForeignKey(Skill, models.CASCADE, related_name="pre_post_results")
    test = models.CharField(max_length=4, choices=[("pre", "Pre-test"), ("post", "Post-test")])
    score = models.FloatField()
    seconds = models.FloatField(null=True)


class DialogSettings(models.Model):
    course = models.OneToOneField(Course, models.CASCADE, related_name="+")
    matcher = models.CharField(max_length=30, blank=True)  # Empty for the default matcher.
    weights = models.JSONField(default=dict, blank=True)  # Empty for the standard weights.
    # What the research analysis leaves out.
    exclusions = models.JSONField(default=dict, blank=True)

"""Answers: the one table that grows to millions of rows."""

from django.db import models

from tutoring.models.curriculum import Question
from tutoring.models.students import Student
from tutoring.models.uploads import Upload


class Answer(models.Model):
    """One version of an answer. Read through `tutoring.answers.load`, which knows the versions that count.

    An import only ever adds rows, and they stay hidden until their upload is done. A regrade is a further row with
    the same `position`, and the last such row stands. So undoing it brings back the one before.
    """

    # The database does not check these keys: that would take most of an import's time, and an index on `question`.
    upload = models.ForeignKey(Upload, models.CASCADE, related_name="answers", db_constraint=False)
    student = models.ForeignKey(Student, models.CASCADE, related_name="answers", db_constraint=False, db_index=False)
    question = models.ForeignKey(Question, models.CASCADE, related_name="answers", db_constraint=False, db_index=False)
    # The order in which the course received its answers.
    position = models.BigIntegerField()
    score = models.FloatField()
    # Microseconds since 1970 in UTC. Integers read back several times faster than datetimes.
    time = models.BigIntegerField(null=True)
    sitting = models.TextField(blank=True, db_default="")
    seconds = models.FloatField(null=True)
    # The sender's own id for the answer, such as that of an xAPI statement.
    client_id = models.TextField(blank=True, db_default="")
    replaces = models.BooleanField(db_default=False)
    # What was changed by hand is remembered, so that next week's export does not change it back.
    uploaded_score = models.FloatField(null=True)
    deleted = models.BooleanField(db_default=False)

    class Meta:
        indexes = [
            models.Index(fields=["student", "question"], name="answers_by_student"),
            models.Index(fields=["student", "position"], name="regrades", condition=models.Q(replaces=True)),
            models.Index(fields=["client_id"], name="answers_by_client_id", condition=models.Q(client_id__gt="")),
        ]


class Repeats(models.Model):
    """The answers that an upload holds too, though another brought them. It inherits them if that one is undone."""

    upload = models.OneToOneField(Upload, models.CASCADE, related_name="+")
    # The steps between their sorted primary keys, as little-endian 64-bit integers, compressed with zlib.
    packed = models.BinaryField()

"""Background work. The row is the truth; a broker message only says where to look."""

from django.db import models
from django.utils import timezone

from tutoring.models.accounts import User
from tutoring.models.courses import Course


class Job(models.Model):
    class State(models.TextChoices):
        QUEUED = "queued", "Waiting"
        RUNNING = "running"
        DONE = "done"
        FAILED = "failed"

    course = models.ForeignKey(Course, models.CASCADE, related_name="jobs")
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    kind = models.CharField(max_length=40)
    arguments = models.JSONField(default=dict)
    # The jobs of one course and lane run one at a time, oldest first.
    lane = models.CharField(max_length=40)
    state = models.CharField(max_length=10, choices=State, default=State.QUEUED, db_index=True)
    attempts = models.IntegerField(default=0)
    progress = models.FloatField(default=0)
    note = models.TextField(blank=True)
    error = models.TextField(blank=True)
    created = models.DateTimeField(auto_now_add=True)
    # When it was last published, while queued; when it last made progress, while running.
    touched = models.DateTimeField(default=timezone.now)
    finished = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["course", "lane"], condition=models.Q(state="running"), name="one_per_lane")
        ]

    @property
    def pending(self) -> bool:
        return self.state in (self.State.QUEUED, self.State.RUNNING)

"""The job that deletes a course."""

from tutoring import jobs
from tutoring.courses.lifecycle import remove_course

jobs.register("delete-course", "Deleting the course", remove_course, jobs.SLOW, jobs.DATA_LANE)

"""This app's kinds of job. Each module registers its own."""

import tutoring.courses.tasks
import tutoring.jobs.task
import tutoring.tagging.tasks
import tutoring.uploads.tasks

# After the core kinds of file, since the upload page lists them in this order.
# isort: split
import tutoring.dialogs.tasks
import tutoring.materials.tasks  # noqa: F401

"""What happened: courses, people, answers, dialogs, uploads and jobs."""

"""Dialogs on the site: their scores, transcripts, grading and the research page."""

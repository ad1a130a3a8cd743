"""Scoring tutoring dialogs and short written answers, and relating the scores to tests."""

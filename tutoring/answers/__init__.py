"""Answers in and out of the database."""

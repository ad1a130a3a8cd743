"""Listing and editing a course's sections, students, skills, questions and answers one by one."""

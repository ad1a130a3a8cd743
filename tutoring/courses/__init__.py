"""Courses: the list, settings and members."""

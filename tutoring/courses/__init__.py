"""Courses: creating and deleting them, their members, and the earlier courses that they learn from."""

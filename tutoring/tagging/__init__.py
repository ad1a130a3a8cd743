"""Giving questions their skills, and merging skills and students."""

"""A module for each format of answers."""

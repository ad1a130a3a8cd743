"""Skill estimates: their analyses and pages."""

"""The order of skills that disagrees least with the students' rankings."""

"""Groups of students who master the skills in different orders."""

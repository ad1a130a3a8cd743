"""Each student's ranking of the skills, from their own answers alone."""

"""What to do next: the plan, questions, study materials and groups."""

"""A student's own data: exporting all of it, and erasing it."""

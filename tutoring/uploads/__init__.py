"""Files on their way into a course: preview, import and undo."""

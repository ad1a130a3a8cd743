"""What it means: runs, pages, charts, the API and reports."""

"""Reports and research bundles: built by jobs, and kept for download."""

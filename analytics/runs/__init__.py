"""Running analyses, storing their results, and finding the ones that a viewer may read."""

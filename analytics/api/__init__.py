"""The REST API. Its views check input and call the same rules as the pages."""

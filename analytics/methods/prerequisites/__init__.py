"""Which skills build on which."""

"""Storing and loading the turns of dialogs, and pre- and post-tests."""

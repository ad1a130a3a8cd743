"""Accounts: signing in, and their care by admins."""

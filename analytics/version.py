"""Kenmap's version. It lives here because every run records it."""

VERSION = "0.1.0"

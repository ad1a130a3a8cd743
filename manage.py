#!/usr/bin/env python3
"""Run a Kenmap command from a checkout."""

from kenmap.cli import main

if __name__ == "__main__":
    main()

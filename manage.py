#!/usr/bin/env python3
"""Run a Kenmap command from a checkout, after setting up `.venv` if that is needed."""

# Every Python must be able to parse this file, so that an old one reaches the message.
import sys

if __name__ == "__main__":
    if sys.version_info < (3, 15):  # noqa: UP036
        sys.exit(
            "Kenmap needs Python 3.15 or later, and this is Python " + sys.version.split()[0] + ".\n"
            "Install a newer one from https://www.python.org/downloads/ and run this command with it."
        )
    if sys.prefix == sys.base_prefix:
        from kenmap.bootstrap import run_in_environment

        run_in_environment()

    from kenmap.cli import main

    main()

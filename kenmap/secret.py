"""The secret key of an install that is not given one."""

import secrets
from pathlib import Path

from filelock import FileLock


def stored_secret(path: Path) -> str:
    if not path.exists():
        with FileLock(path.with_suffix(".lock")):
            if not path.exists():
                draft = path.with_suffix(".new")
                draft.touch(mode=0o600)
                draft.write_text(secrets.token_urlsafe(50))
                draft.replace(path)
    return path.read_text().strip()

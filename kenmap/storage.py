"""Where files are kept."""

import os
from pathlib import Path

from django.core.files import File
from django.core.files.storage import FileSystemStorage
from whitenoise.storage import CompressedManifestStaticFilesStorage


class DurableFiles(FileSystemStorage):
    """A file is on the disk before the row that names it is committed, so that a power cut cannot part them."""

    def _save(self, name: str, content: File) -> str:
        name = super()._save(name, content)  # type: ignore[misc]
        path = Path(self.path(name))
        for entry in (path, path.parent) if os.name == "posix" else ():
            descriptor = os.open(entry, os.O_RDONLY)
            try:
                os.fsync(descriptor)
            finally:
                os.close(descriptor)
        return name


class StaticFiles(CompressedManifestStaticFilesStorage):
    """Named by their contents and compressed ahead, so that browsers fetch each once."""

    # No file is rewritten. What one refers to by its plain name is served from where it was installed.
    patterns = ()

    def stored_name(self, name: str) -> str:
        """The plain name for a file that has not been collected."""
        return self.hashed_files.get(name, name)

"""Static files under names that change with their contents, compressed ahead, so that browsers fetch each once."""

from whitenoise.storage import CompressedManifestStaticFilesStorage


class StaticFiles(CompressedManifestStaticFilesStorage):
    # No file is rewritten. What one refers to by its plain name is served from where it was installed.
    patterns = ()

    def stored_name(self, name: str) -> str:
        """The plain name for a file that has not been collected."""
        return self.hashed_files.get(name, name)

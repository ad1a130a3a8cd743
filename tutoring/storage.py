"""Stored files."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.files.storage import default_storage


def delete_folder(folder: str) -> None:
    if not default_storage.exists(folder):
        return
    folders, files = default_storage.listdir(folder)
    for name in folders:
        delete_folder(f"{folder}/{name}")
    for name in files:
        default_storage.delete(f"{folder}/{name}")
    default_storage.delete(folder)


@contextmanager
def removed_on_failure(folder: str) -> Iterator[None]:
    try:
        yield
    except BaseException:
        delete_folder(folder)
        raise

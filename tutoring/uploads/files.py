"""The stored files of an upload."""

import hashlib
import io
from pathlib import PureWindowsPath

import pandas as pd
from django.core.files import File
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage

from tutoring.formats import limits
from tutoring.formats.errors import InputError
from tutoring.formats.text import tidy_name
from tutoring.models import Course, Upload, User


def receive(course: Course, name: str, file: File, user: User | None) -> Upload:
    limits.check_size(file.size, limits.FILE_BYTES, "The file")
    digest = hashlib.sha256()
    for chunk in file.chunks():
        digest.update(chunk)
    name = tidy_name(PureWindowsPath(name.replace("\0", "")).name)[-200:]
    upload = course.uploads.create(user=user, name=name, digest=digest.hexdigest(), kind="")
    default_storage.save(original(upload), file)
    return upload


def original(upload: Upload) -> str:
    return f"{upload.folder}/original"


def is_kept(upload: Upload) -> bool:
    return default_storage.exists(original(upload))


def content(upload: Upload) -> bytes:
    if not is_kept(upload):
        raise InputError("The file is no longer kept, as happens when a student is erased. Upload it again.")
    with default_storage.open(original(upload)) as file:
        return file.read()


def keep_skipped(upload: Upload, skipped: pd.DataFrame | None) -> None:
    path = f"{upload.folder}/skipped.parquet"
    default_storage.delete(path)
    if skipped is not None and len(skipped):
        default_storage.save(path, ContentFile(skipped.to_parquet(index=False)))


def skipped(upload: Upload) -> pd.DataFrame | None:
    path = f"{upload.folder}/skipped.parquet"
    if not default_storage.exists(path):
        return None
    with default_storage.open(path) as file:
        return pd.read_parquet(io.BytesIO(file.read()))

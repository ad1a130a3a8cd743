"""A course's settings, as the commands on files take them."""

import json
from pathlib import Path
from typing import Any

from tutoring.formats.errors import InputError


def read_settings(path: Path) -> dict[str, Any]:
    try:
        settings = json.loads(Path(path).read_bytes())
    except (ValueError, RecursionError) as error:
        raise InputError(f"{Path(path).name} is not JSON: {error}.") from error
    if not isinstance(settings, dict):
        raise InputError(f'{Path(path).name} must hold one JSON object, such as {{"method": "ridge"}}.')
    for name in ("method", "time_zone"):
        if not isinstance(settings.get(name) or "", str):
            raise InputError(f'{Path(path).name}: the setting "{name}" must be text.')
    return settings

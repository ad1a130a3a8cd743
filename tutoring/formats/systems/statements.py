"""One xAPI statement as a flat record. Statements come from many programs, so no part is trusted to have its shape."""

from typing import Any

from tutoring.formats.text import SKILL_SEPARATOR


def is_statement(record: Any) -> bool:
    if not isinstance(record, dict):
        return False
    record = _inner(record)
    return "actor" in record and isinstance(record.get("verb"), dict)


def as_record(statement: Any) -> dict[str, str]:
    statement = _inner(statement) if isinstance(statement, dict) else {}
    parents = _at(statement, "context", "contextActivities", "parent")
    parents = parents if isinstance(parents, list) else [parents]
    return {
        "statement": _text(statement, "id").lower(),
        "actor": _actor(statement.get("actor")),
        "name": _text(statement, "actor", "name"),
        # Never empty: a row of empty cells would be dropped without being reported.
        "verb": _text(statement, "verb", "id") or "none",
        "object": _text(statement, "object", "id"),
        "title": _title(statement.get("object")),
        "parent": SKILL_SEPARATOR.join(filter(None, (_text(parent, "id") for parent in parents))),
        "registration": _text(statement, "context", "registration"),
        "timestamp": _text(statement, "timestamp") or _text(statement, "stored"),
        "duration": _text(statement, "result", "duration"),
        **{part: _text(statement, "result", "score", part) for part in ("scaled", "raw", "min", "max")},
        "success": _text(statement, "result", "success"),
    }


def _inner(record: dict[str, Any]) -> dict[str, Any]:
    """Learning Locker and other stores wrap each statement in a record of their own."""
    return record["statement"] if isinstance(record.get("statement"), dict) else record


def _actor(actor: Any) -> str:
    mailbox = _text(actor, "mbox").lower().removeprefix("mailto:")
    return mailbox or _text(actor, "account", "name") or _text(actor, "openid") or _text(actor, "mbox_sha1sum")


def _title(activity: Any) -> str:
    names = _at(activity, "definition", "name")
    return _text(names, next(iter(names))) if isinstance(names, dict) and names else ""


def _at(value: Any, *path: str) -> Any:
    for step in path:
        value = value.get(step) if isinstance(value, dict) else None
    return value


def _text(value: Any, *path: str) -> str:
    found = _at(value, *path)
    return "" if found is None or isinstance(found, dict | list) else str(found).encode(errors="replace").decode()

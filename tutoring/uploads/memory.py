"""A course remembers how its files are to be read."""

from typing import Any

from tutoring.formats.errors import InputError
from tutoring.formats.kinds import kind_of
from tutoring.formats.options import Options
from tutoring.models import Upload
from tutoring.uploads.kinds import KINDS, Plan
from tutoring.uploads.overlap import twin

Choices = dict[str, Any]
# These hold for any file from the same system. The rest hold for files with the same columns.
GENERAL = ("date_order", "dash_is_wrong", "skip_scaffolds", "skill_model", "sheet", "columns")
PARTICULAR = ("format", "maximum", "maxima", "same_names")
LOOKED_AT, TRIED = 50, 4


def options_of(upload: Upload, choices: Choices) -> Options:
    return Options.from_json({"time_zone": upload.course.time_zone, "file_name": upload.name} | choices)


def first_plan(upload: Upload, content: bytes) -> Plan:
    """Set the upload's kind, add the course's earlier choices to its own, and plan it."""
    given = upload.choices
    if (same := twin(upload)) and upload.kind in ("", same.kind):
        quiz = same.preview.get("reading", {}).get("named_quiz")
        upload.kind, upload.choices = same.kind, same.choices | ({"assessment": quiz} if quiz else {}) | given
        upload.preview = {"repeated": "overlap" not in given}
        return plan_with(upload, content, upload.choices)
    upload.kind = upload.kind or kind_of(content, options_of(upload, given))
    done = upload.course.uploads.filter(state=Upload.State.DONE, kind=upload.kind).exclude(digest="")
    earlier = [(each.choices, each.preview.get("reading", {})) for each in done.order_by("-pk")[:LOOKED_AT]]
    try:
        plan = plan_with(upload, content, given)
    except InputError:
        if remembered := _rescue(upload, content, earlier):
            return remembered
        raise
    alike = [each for each in earlier if each[1].get("format") == plan.reading.get("format")]
    alike = [each for each in earlier if each[1].get("headers") == plan.reading.get("headers")] or alike
    return (alike and _try(upload, content, _fitting(*alike[0], plan.reading))) or plan


def plan_with(upload: Upload, content: bytes, choices: Choices) -> Plan:
    if upload.kind not in KINDS:
        raise InputError("Kenmap cannot import this kind of file.")
    return KINDS[upload.kind].plan(upload, content, options_of(upload, choices))


def _rescue(upload: Upload, content: bytes, earlier: list[tuple[Choices, Choices]]) -> Plan | None:
    """A file that cannot be read as it is may be like one that the user has explained before."""
    tried: list[Choices] = []
    for choices, reading in earlier:
        lasting = {name: choices[name] for name in (*GENERAL, *PARTICULAR) if name in choices}
        if not lasting or lasting in tried or len(tried) == TRIED:
            continue
        tried.append(lasting)
        try:
            found = plan_with(upload, content, lasting | upload.choices).reading
        except InputError:
            continue
        if plan := _try(upload, content, _fitting(choices, reading, found)):
            return plan
    return None


def _fitting(choices: Choices, then: Choices, now: Choices) -> Choices:
    """Those choices for a file that was read as `then` which suit one that is read as `now`."""
    names = (*GENERAL, *PARTICULAR) if then.get("headers") == now.get("headers") else GENERAL
    suits = {
        "skill_model": choices.get("skill_model") in now.get("skill_models", ()),
        "sheet": choices.get("sheet") in now.get("sheets", ()),
        "columns": set(choices.get("columns", {}).values()) <= {"", *now.get("headers", ())},
    }
    return {name: choices[name] for name in names if name in choices and suits.get(name, True)}


def _try(upload: Upload, content: bytes, remembered: Choices) -> Plan | None:
    if not remembered.keys() - upload.choices.keys():
        return None
    try:
        plan = plan_with(upload, content, remembered | upload.choices)
    except InputError:
        return None
    upload.choices, upload.preview = remembered | upload.choices, {"remembered": True}
    return plan

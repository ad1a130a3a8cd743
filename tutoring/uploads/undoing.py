"""Taking an upload back, whether it was completed or cut short."""

from collections import defaultdict
from collections.abc import Collection
from typing import Any

from django.db import transaction
from django.db.models import Model

from tutoring import audit, jobs
from tutoring.answers.store import delete_rows, short_transaction
from tutoring.changes import data_changed
from tutoring.models import Job, Question, Skill, Student, Upload, User
from tutoring.models.uploads import Mention, OldName
from tutoring.uploads import fields
from tutoring.uploads.kinds import KINDS
from tutoring.uploads.names import Named, among, batches, label

# Questions go before skills, which are in use while a question has them.
MODELS: tuple[type[Named], ...] = (Student, Question, Skill)


@transaction.atomic
def queue_undo(upload: Upload, user: User | None) -> None:
    upload.job = jobs.enqueue("undo", upload.course, user, upload=upload.pk)
    upload.save(update_fields=["job"])


def undo(job: Job) -> None:
    upload = job.course.uploads.filter(pk=job.arguments["upload"]).first()
    if upload is None or upload.state not in (Upload.State.DONE, Upload.State.UNDOING, Upload.State.IMPORTING):
        return
    row = Upload.objects.filter(pk=upload.pk)
    if upload.state == Upload.State.DONE:
        if hand_over := KINDS[upload.kind].hand_over:
            jobs.report(job, 0.1, "Keeping what other uploads also hold")
            hand_over(upload)
        with transaction.atomic():
            jobs.report(job, 0.4, "Removing")
            row.update(state=Upload.State.UNDOING)
            for model in MODELS:
                _restore(upload, model)
            audit.record(job.user, "undo", job.course, f"{KINDS[upload.kind].title}, upload {upload.pk}")
            data_changed(job.course)
    remove(upload)
    row.update(state=Upload.State.UNDONE)


def remove(upload: Upload) -> None:
    """Delete the rows of an upload that does not count, and what it alone brought into the course."""
    for model, field in pointing_at(Upload):
        if model is not Mention:
            delete_rows(model._base_manager.filter(**{field: upload}))
    if upload.kind in KINDS and (tidy := KINDS[upload.kind].tidy):
        tidy(upload)
    for named in MODELS:
        for batch in batches(upload.mentions.filter(created=True).exclude(**{label(named): None})):
            with short_transaction():
                _prune(upload, named, {getattr(mention, f"{label(named)}_id"): mention for mention in batch})
    sections = {
        name for changes in upload.mentions.values_list("changes", flat=True) for name in changes.get("section", ())
    }
    with transaction.atomic():
        upload.course.sections.filter(name__in=sections, students=None).delete()
        upload.mentions.all().delete()


def pointing_at(model: type[Model]) -> list[tuple[type[Model], str]]:
    """Each table with a foreign key to this model, and the key. Many-to-many links are among them."""
    relations: list[Any] = [each for each in model._meta.get_fields(include_hidden=True) if not each.concrete]
    return [(each.related_model, each.field.name) for each in relations if each.one_to_many or each.one_to_one]


def _restore(upload: Upload, model: type[Named]) -> None:
    """Set back each value that nothing has changed since. A later upload that set it too inherits the old one."""
    key = f"{label(model)}_id"
    own = list(upload.mentions.exclude(**{key: None}).exclude(changes={}).order_by("-pk"))
    current = fields.read(model, {getattr(mention, key) for mention in own})
    others = defaultdict(list)
    live = Mention.objects.filter(upload__state=Upload.State.DONE).exclude(upload=upload).order_by("pk")
    for mention in among(live, key, current):
        others[getattr(mention, key)].append(mention)
    restored: dict[int, fields.Values] = defaultdict(dict)
    heirs = set()
    for mention in own:
        pk = getattr(mention, key)
        for name, (old, new) in mention.changes.items():
            heir = next((other for other in others[pk] if other.pk > mention.pk and name in other.changes), None)
            if heir and heir.changes[name][0] == new:
                heir.changes[name][0] = old
                heirs.add(heir)
            elif not heir and current[pk][name] == new != old and _may_restore(mention, name, others[pk]):
                restored[pk][name] = current[pk][name] = old
    Mention.objects.bulk_update(heirs, ["changes"], batch_size=200)
    fields.write(upload.course, model, restored)


def _may_restore(mention: Mention, name: str, others: Collection[Mention]) -> bool:
    """A question keeps the name under which other uploads answer it, or whose old one has been taken."""
    if mention.question_id is None or name != "name":
        return True
    taken = mention.upload.course.questions.filter(name=mention.changes[name][0]).exists()
    return not taken and all(other.pk < mention.pk for other in others)


def _prune(upload: Upload, model: type[Named], created: dict[int, Mention]) -> None:
    key = label(model)
    others = Mention.objects.filter(**{f"{key}__in": created}).exclude(upload=upload)
    heirs = dict(others.order_by("-pk").values_list(key, "pk"))
    Mention.objects.filter(pk__in=heirs.values()).update(created=True)
    unused = {
        pk
        for pk, values in fields.read(model, set(created) - set(heirs)).items()
        if _as_made(values, created[pk], model)
    }
    for table, field in pointing_at(model):
        if unused and table not in (Mention, OldName) and (model, table) != (Question, fields.Tag):
            rows = table._base_manager.filter(**{f"{field}__in": unused})
            if hasattr(table, "upload"):
                rows = rows.filter(upload__course=upload.course)
            unused -= set(rows.values_list(field, flat=True).distinct())
    model.objects.filter(pk__in=unused).delete()


def _as_made(values: fields.Values, mention: Mention, model: type[Named]) -> bool:
    """Whether nobody has typed anything in, such as a question's skills or a student's refusal of consent."""
    blank = fields.BLANK[model]
    names = blank.keys() - ({"name"} if model is Question else set())
    return all(values[name] in (blank[name], *mention.changes.get(name, ())) for name in names)

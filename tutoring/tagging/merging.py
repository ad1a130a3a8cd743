"""Merging one skill into another, or one student's two IDs."""

from django.db import IntegrityError, transaction
from django.db.models import Exists, OuterRef, QuerySet

from tutoring import audit, jobs
from tutoring.answers.load import counted
from tutoring.answers.single import versions
from tutoring.changes import data_changed
from tutoring.models import Job, Skill, Student, User
from tutoring.models.uploads import Mention
from tutoring.uploads.names import keep_old_name, label, name_field
from tutoring.uploads.undoing import pointing_at

MODELS: dict[str, type[Skill] | type[Student]] = {"skill": Skill, "student": Student}


def queue_merge[Record: (Skill, Student)](user: User, source: Record, target: Record) -> Job:
    """It waits for any import, which may be writing rows about `source`."""
    return jobs.enqueue("merge", source.course, user, model=label(type(source)), source=source.pk, target=target.pk)


@transaction.atomic
def merge(job: Job) -> None:
    jobs.report(job, 0.5, "Merging")
    model = MODELS[job.arguments["model"]]
    source, target = (model.objects.filter(pk=job.arguments[name]).first() for name in ("source", "target"))
    if source is None or target is None:
        return
    data_changed(job.course)
    if isinstance(source, Student) and isinstance(target, Student):
        _join_students(source, target)
    elif isinstance(source, Skill) and isinstance(target, Skill):
        _join_skills(source, target)
    # Undoing the upload that brought `source` must not set back the fields of `target`.
    Mention.objects.filter(**{label(model): source}).update(created=False, changes={})
    for table, field in pointing_at(model):
        _repoint(table._base_manager.filter(**{field: source}), {field: target})
    keep_old_name(target, getattr(source, name_field(model)))
    audit.record(job.user, f"{label(model)}s merged", job.course, f"#{source.pk} into #{target.pk}")
    source.delete()
    target.save()


def _join_students(source: Student, target: Student) -> None:
    target.name, target.section_id = target.name or source.name, target.section_id or source.section_id
    target.attributes = source.attributes | target.attributes
    said = {source.consent, target.consent}
    target.consent = False if False in said else True if True in said else None
    # An answer with one question and one time under both IDs is one answer. The copy that came first stays.
    both = counted(source.course).filter(student__in=[source, target])
    same = both.filter(question=OuterRef("question"), time=OuterRef("time"), position__lt=OuterRef("position"))
    for copy in list(both.filter(Exists(same.exclude(student=OuterRef("student"))))):
        versions(copy).update(deleted=True)


def _join_skills(source: Skill, target: Skill) -> None:
    target.unit = target.unit or source.unit
    mentions = list(Mention.objects.filter(question__course=source.course, changes__has_key="skills"))
    changed = [each for each in mentions if any(source.pk in pks for pks in each.changes["skills"])]
    for mention in changed:
        mention.changes["skills"] = [
            sorted({target.pk if pk == source.pk else pk for pk in pks}) for pks in mention.changes["skills"]
        ]
    Mention.objects.bulk_update(changed, ["changes"], batch_size=200)


def _repoint(rows: QuerySet, values: dict[str, object]) -> None:
    """A row that would repeat another, such as the tag of a question that has both skills, goes with its record."""
    if not _updated(rows, values):
        for pk in list(rows.values_list("pk", flat=True)):
            _updated(rows.filter(pk=pk), values)


def _updated(rows: QuerySet, values: dict[str, object]) -> bool:
    try:
        with transaction.atomic():
            rows.update(**values)
    except IntegrityError:
        return False
    return True

"""What a kind of upload writes with."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field

from tutoring import jobs
from tutoring.answers.store import lock, short_transaction
from tutoring.models import Job, Skill, Student, Upload
from tutoring.models.uploads import Mention
from tutoring.uploads import fields
from tutoring.uploads.fields import Values
from tutoring.uploads.names import Named, batches, known, label, name_field


@dataclass
class Importer:
    upload: Upload
    job: Job | None = None
    _postponed: dict[type[Named], dict[int, Values]] = field(default_factory=dict)

    @contextmanager
    def step(self, share: float, note: str = "Storing") -> Iterator[None]:
        """One short transaction. It commits only if the job is still this worker's."""
        with short_transaction():
            if self.job:
                jobs.report(self.job, 0.25 + 0.75 * share, note)
            yield

    def students(self, codes: Iterable[str]) -> dict[str, int]:
        return self.mention(Student, {code: {} for code in codes})

    def skills(self, names: Iterable[str]) -> dict[str, int]:
        return self.mention(Skill, {name: {} for name in names})

    def mention(
        self, model: type[Named], wanted: Mapping[str, Values], found: Mapping[str, int] | None = None
    ) -> dict[str, int]:
        """The primary key for each name. New rows are made at once; the others get their values in `apply`."""
        pks = dict(known(self.upload.course, model, wanted) if found is None else found)
        for batch in batches(wanted):
            with self.step(0):
                if new := [name for name in batch if name not in pks]:
                    # A live answer, or a person, may have added one since the file was compared with the course.
                    lock(self.upload.course)
                    pks |= known(self.upload.course, model, new)
                self._change(model, {pks[name]: wanted[name] for name in batch if name in pks})
                pks |= self._create(model, {name: wanted[name] for name in batch if name not in pks})
        return pks

    def apply(self) -> None:
        """Call in the transaction that completes the upload."""
        for model, values in self._postponed.items():
            fields.write(self.upload.course, model, values)

    def _create(self, model: type[Named], wanted: Mapping[str, Values]) -> dict[str, int]:
        course = self.upload.course
        columns = zip(wanted, fields.columns(course, list(wanted.values())), strict=True)
        rows = [model(course=course, **{name_field(model): name}, **values) for name, values in columns]
        model.objects.bulk_create(rows)  # type: ignore[arg-type]
        values = {row.pk: each for row, each in zip(rows, wanted.values(), strict=True)}
        fields.set_skills({pk: each["skills"] for pk, each in values.items() if "skills" in each})
        self._record(model, values, dict.fromkeys(values, fields.BLANK[model]), created=True)
        return dict(zip(wanted, values, strict=True))

    def _change(self, model: type[Named], values: Mapping[int, Values]) -> None:
        before = fields.read(model, values)
        changed = {
            pk: news
            for pk in before
            if (news := {name: value for name, value in values[pk].items() if value != before[pk][name]})
        }
        self._postponed.setdefault(model, {}).update(changed)
        # Live answers name the same students all day long, and it is their answers that keep those in the course.
        recorded = before if self.upload.source == Upload.Source.FILE else changed
        self._record(model, {pk: values[pk] for pk in recorded}, before, created=False)

    def _record(
        self, model: type[Named], values: Mapping[int, Values], before: Mapping[int, Values], created: bool
    ) -> None:
        Mention.objects.bulk_create(
            Mention(
                upload=self.upload,
                created=created,
                changes={name: [before[pk][name], value] for name, value in each.items()},
                **{f"{label(model)}_id": pk},
            )
            for pk, each in values.items()
        )

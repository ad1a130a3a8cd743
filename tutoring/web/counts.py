"""Counts and lists of related rows, as columns of a query."""

from typing import Any

from django.db.models import Func, IntegerField, OuterRef, QuerySet, Subquery, TextField, Value


def count_of(rows: QuerySet, field: str) -> Subquery:
    """How many of `rows` point at the outer row through `field`. It is worked out only for the rows shown."""
    counted = (
        rows.filter(**{field: OuterRef("pk")})
        .order_by()
        .annotate(n=Func(template="COUNT(*)", output_field=IntegerField()))
    )
    return Subquery(counted.values("n"))


class _Joined(Func):
    function = "GROUP_CONCAT"
    output_field = TextField()

    def as_postgresql(self, compiler: Any, connection: Any) -> Any:
        return self.as_sql(compiler, connection, function="STRING_AGG")


def names_of(rows: QuerySet, field: str) -> Subquery:
    """The names of the `rows` that point at the outer row through `field`, in one text."""
    joined = rows.filter(**{field: OuterRef("pk")}).order_by().annotate(names=_Joined("name", Value(", ")))
    return Subquery(joined.values("names"))

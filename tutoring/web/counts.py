"""Counts as columns of a query."""

from django.db.models import Func, IntegerField, OuterRef, QuerySet, Subquery


def count_of(rows: QuerySet, field: str) -> Subquery:
    """How many of `rows` point at the outer row through `field`. It is worked out only for the rows shown."""
    counted = (
        rows.filter(**{field: OuterRef("pk")})
        .order_by()
        .annotate(n=Func(template="COUNT(*)", output_field=IntegerField()))
    )
    return Subquery(counted.values("n"))

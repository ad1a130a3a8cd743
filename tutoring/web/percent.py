"""A share that people type as a percentage."""

from typing import Any

from django import forms


class PercentField(forms.FloatField):
    """Takes and gives a share from 0 to 1."""

    def __init__(self, **kwargs: Any) -> None:
        super().__init__(min_value=0, max_value=100, **kwargs)

    def prepare_value(self, value: Any) -> Any:
        return f"{100 * value:.12g}" if isinstance(value, float | int) else value

    def clean(self, value: Any) -> float:
        return round(super().clean(value) / 100, 14)

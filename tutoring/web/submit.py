"""Handing a form's values to the function that holds the rules."""

from collections.abc import Callable

from django.core.exceptions import ValidationError
from django.forms import BaseForm
from django.http import HttpRequest, QueryDict


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def submit[T](form: BaseForm, action: Callable[[], T]) -> T | None:
    """What the action returns for a valid form. If it raises `ValidationError`, the form shows why."""
    if not form.is_valid():
        return None
    try:
        return action()
    except ValidationError as error:
        for field, errors in error.update_error_dict({}).items():
            form.add_error(field if field in form.fields else None, ValidationError(errors))
        return None

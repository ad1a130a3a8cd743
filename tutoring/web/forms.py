"""Forms in the site's look: `{{ form }}` is all that a template needs."""

from typing import Any

from django import forms
from django.forms.renderers import TemplatesSetting


class Field(forms.BoundField):
    def build_widget_attrs(self, attrs: dict[str, Any], widget: forms.Widget | None = None) -> dict[str, Any]:
        widget = widget or self.field.widget
        if isinstance(widget, forms.RadioSelect):
            look = "choices"
        elif isinstance(widget, forms.CheckboxInput):
            look = "form-check-input"
        else:
            look = "form-select" if isinstance(widget, forms.Select) else "form-control"
        return super().build_widget_attrs(attrs, widget) | {"class": f"{look} is-invalid" if self.errors else look}


class Renderer(TemplatesSetting):
    form_template_name = "parts/form.html"
    field_template_name = "parts/field.html"
    bound_field_class = Field

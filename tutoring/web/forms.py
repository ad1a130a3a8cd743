"""Forms in the site's look: `{{ form }}` is all that a template needs."""

from html import escape
from typing import Any

from django import forms
from django.forms.renderers import TemplatesSetting
from django.utils.safestring import SafeString

LONG_LIST = 20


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

    def as_widget(self, widget: Any = None, attrs: Any = None, only_initial: bool = False) -> SafeString:
        """Django renders two templates for each option, which is too slow for a list of thousands of students."""
        select = widget or self.field.widget
        if type(select) is not forms.Select or not isinstance(select.choices, list) or len(select.choices) < LONG_LIST:
            return super().as_widget(widget, attrs, only_initial)
        chosen, bare = select.format_value(self.value()), forms.Select(select.attrs, select.choices[:1])
        options = (
            f'<option value="{escape(str(value))}"{" selected" * (str(value) in chosen)}>{escape(str(label))}</option>'
            for value, label in select.choices[1:]
        )
        return SafeString(super().as_widget(bare, attrs).replace("</select>", f"{''.join(options)}</select>"))


class Renderer(TemplatesSetting):
    form_template_name = "parts/form.html"
    field_template_name = "parts/field.html"
    bound_field_class = Field

"""The settings form."""

from django import forms

from analytics.methods.estimators import DEFAULT_METHOD, METHODS
from tutoring.courses.forms import CourseForm
from tutoring.web.percent import PercentField


class SettingsForm(CourseForm):
    developing_from = PercentField(label="“Developing” from (%)", help_text="Below this, a student needs help.")
    mastered_from = PercentField(label="“Mastered” from (%)")
    requires_consent = forms.BooleanField(
        label="Require consent for research",
        required=False,
        help_text="Researchers then get only the students whose consent is recorded. "
        "Students who opted out are kept from researchers either way.",
    )
    method = forms.ChoiceField(
        choices=[
            (name, f"{method.title} (recommended)" if name == DEFAULT_METHOD else method.title)
            for name, method in METHODS.items()
        ],
        widget=forms.RadioSelect,
        help_text="The Accuracy page compares these on your own class.",
    )
    smoothing = forms.FloatField(
        label="Dialog smoothing",
        min_value=0,
        max_value=1,
        help_text="The weight, from 0 to 1, of a student's latest session in their running dialog score for a skill.",
    )

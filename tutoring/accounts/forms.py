"""Forms for accounts. Usernames are stored in lower case, so that their case never matters."""

from typing import Any

from django import forms
from django.contrib.auth import forms as auth
from django.contrib.auth.validators import UnicodeUsernameValidator

from tutoring.models import Role, User

PASSWORD_HELP = "At least 10 characters. A few unrelated words make a good one."
ROLES = [
    (Role.INSTRUCTOR, "Instructor: creates courses, and sees and changes the courses that they teach"),
    (Role.RESEARCHER, "Researcher: reads the courses that they are added to, and never sees a student's name"),
    (Role.ADMIN, "Admin: sees and changes every course and every account"),
]


class UsernameField(auth.UsernameField):
    def to_python(self, value: Any) -> str:
        return (super().to_python(value) or "").lower()


def new_username() -> UsernameField:
    help_text = "Letters, digits and @ . + - _ with no spaces. An e-mail address works."
    return UsernameField(max_length=150, validators=[UnicodeUsernameValidator()], help_text=help_text)


class LoginForm(auth.AuthenticationForm):
    username = UsernameField(widget=forms.TextInput(attrs={"autofocus": True}))
    error_messages = {**auth.AuthenticationForm.error_messages, "invalid_login": "That username or password is wrong."}


class NewPassword(forms.Form):
    """Plain words for the two fields in which Django's forms take a new password."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        first, second = (field for name, field in self.fields.items() if name.endswith(("password1", "password2")))
        first.help_text = PASSWORD_HELP
        second.label, second.help_text = f"{first.label} again", ""


class FirstAdminForm(NewPassword, auth.BaseUserCreationForm):
    username = new_username()

    class Meta:
        model = User
        fields = ["username", "name"]
        labels = {"name": "Your name (optional)"}


class SetPasswordForm(NewPassword, auth.SetPasswordForm):
    pass


class ChangePasswordForm(NewPassword, auth.PasswordChangeForm):
    pass


class NewAccountForm(forms.ModelForm):
    username = new_username()
    role = forms.ChoiceField(choices=ROLES, widget=forms.RadioSelect, initial=Role.INSTRUCTOR)

    class Meta:
        model = User
        fields = ["username", "name", "role"]
        labels = {"name": "Name (optional)"}


class AccountForm(NewAccountForm):
    class Meta(NewAccountForm.Meta):
        fields = [*NewAccountForm.Meta.fields, "is_active"]
        help_texts = {"is_active": "Clear this to deactivate the account. Its courses and uploads stay."}

    def __init__(self, *args: Any, own: bool, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if own:  # So the site always keeps an admin who can sign in.
            for name in ("role", "is_active"):
                self.fields[name].disabled = True
                self.fields[name].help_text = "Only another admin can change this."

"""Signing up and in, and the forms of the account page."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth.forms import AuthenticationForm, PasswordResetForm, UsernameField
from django.contrib.auth.password_validation import validate_password
from django.contrib.auth.validators import UnicodeUsernameValidator
from django.http import HttpRequest
from django.template.loader import render_to_string

from characters.forms.base import Form
from characters.models import User
from characters.models.names import folded
from characters.operations import mail


def attempted_name(request: HttpRequest, credentials: Mapping[str, Any] | None) -> str:
    """The name that failed sign-ins are counted under, whatever its letter case."""
    name = (credentials or {}).get("username") or request.POST.get("username", "")
    return folded(str(name).replace("\x00", "").strip()[:150])[:150]


class SignInForm(AuthenticationForm):
    error_messages = {
        **AuthenticationForm.error_messages,
        "invalid_login": "That name and password do not match an account.",
    }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, label_suffix="", **kwargs)
        self.fields["username"].label = "Name"


class ResetForm(PasswordResetForm):
    """Django's form, with the letter sent by a job."""

    def send_mail(
        self,
        subject_template_name: str,
        email_template_name: str,
        context: dict[str, Any],
        *others: Any,
        **options: Any,
    ) -> None:
        subject = render_to_string(subject_template_name, context)
        text = render_to_string(email_template_name, context)
        mail.post(context["user"], mail.Purpose.RESET, subject, text)


def _email_help() -> str:
    if settings.EMAIL_ENABLED:
        return "To reset a password, and for notices. A new address gets a link to confirm it."
    return "This installation sends no e-mail, so the address is only stored."


class EmailForm(Form):
    email = forms.EmailField(label="E-mail", required=False, max_length=254)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["email"].help_text = _email_help()


class ConfirmPasswordForm(Form):
    password = forms.CharField(
        label="Your password",
        strip=False,
        max_length=200,
        widget=forms.PasswordInput(attrs={"autocomplete": "current-password"}),
    )

    def __init__(self, user: User, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.user = user

    def clean_password(self) -> None:
        if not self.user.check_password(self.cleaned_data["password"]):
            raise forms.ValidationError("That is not your password.")


class TokenForm(Form):
    name = forms.CharField(label="What will use it", max_length=100)


class SignUpForm(Form):
    username = UsernameField(
        label="Name",
        max_length=40,
        validators=[UnicodeUsernameValidator(message="Use letters, digits and . + - _ @ only.")],
        help_text="What your table will see. No spaces.",
        widget=forms.TextInput(attrs={"autofocus": True}),
    )
    password = forms.CharField(
        strip=False,
        max_length=200,
        help_text="At least 8 characters.",
        widget=forms.PasswordInput(attrs={"autocomplete": "new-password"}),
    )
    email = forms.EmailField(label="E-mail (optional)", required=False, max_length=254)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["email"].help_text = _email_help()

    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        if User.objects.called(name):
            raise forms.ValidationError("That name is taken. Try another.")
        return name

    def clean_password(self) -> str:
        password: str = self.cleaned_data["password"]
        validate_password(password, User(username=self.cleaned_data.get("username", "")))
        return password

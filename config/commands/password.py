"""`holosheet password NAME [--create]`"""

import secrets
from argparse import ArgumentParser, Namespace

from config.startup import django_running
from rulesets.core import BadInput


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME")
    parser.add_argument("--create", action="store_true", help="make the account if there is none")


def run(arguments: Namespace) -> int:
    password = secrets.token_urlsafe(9)
    with django_running():
        print(_set_password(arguments.name, password, create=arguments.create))
    return 0


def _set_password(name: str, password: str, *, create: bool) -> str:
    """Returns what to tell whoever ran the command."""
    from characters.forms.accounts import SignUpForm
    from characters.models import User
    from characters.operations import accounts, tokens

    advice = f"can now sign in with the password {password} and change it under Your account."
    for user in User.objects.called(name):
        if not (user.is_guest or user.deleted_at):
            revoked = accounts.set_password(user, password)
            return f"{user} {advice} {tokens.revocation_notice(revoked)}"
    if not create:
        raise BadInput(f"There is no account called {name}. Add --create to make one.")
    form = SignUpForm({"username": name, "password": password})
    if not form.is_valid():
        raise BadInput(str(next(iter(form.errors.values()))[0]))
    return f"{accounts.create_account(**form.cleaned_data)} {advice}"

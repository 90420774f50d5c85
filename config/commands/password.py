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
        name = _set_password(arguments.name, password, create=arguments.create)
    print(f"{name} can now sign in with the password {password} and change it under Your account.")
    return 0


def _set_password(name: str, password: str, *, create: bool) -> str:
    from characters.forms.accounts import SignUpForm
    from characters.models import User
    from characters.operations import accounts

    people = User.objects.filter(is_guest=False, deleted_at=None)
    if user := people.filter(username__iexact=name).first():
        accounts.set_password(user, password)
    elif not create:
        raise BadInput(f"There is no account called {name}. Add --create to make one.")
    elif (form := SignUpForm({"username": name, "password": password})).is_valid():
        user = accounts.create_account(**form.cleaned_data)
    else:
        raise BadInput(str(next(iter(form.errors.values()))[0]))
    return str(user)

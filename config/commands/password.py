"""`holosheet password NAME [--create]`"""

import secrets
from argparse import ArgumentParser, Namespace

from config.startup import start_django
from rulesets.core import BadInput


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME")
    parser.add_argument("--create", action="store_true", help="make the account if there is none")


def run(arguments: Namespace) -> int:
    start_django()
    from characters.forms.accounts import SignUpForm
    from characters.models import User
    from characters.operations import accounts

    password = secrets.token_urlsafe(9)
    people = User.objects.filter(is_guest=False, deleted_at=None)
    if user := people.filter(username__iexact=arguments.name).first():
        accounts.set_password(user, password)
    elif not arguments.create:
        raise BadInput(f"There is no account called {arguments.name}. Add --create to make one.")
    elif (form := SignUpForm({"username": arguments.name, "password": password})).is_valid():
        user = accounts.create_account(**form.cleaned_data)
    else:
        raise BadInput(str(next(iter(form.errors.values()))[0]))
    print(f"{user} can now sign in with the password {password} and change it under Your account.")
    return 0

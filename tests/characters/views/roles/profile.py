from django.contrib.auth.tokens import default_token_generator
from django.utils.http import urlsafe_base64_encode

from characters.operations import addresses, tokens
from tests.characters.views.roles import ACCOUNTS, EVERYONE, SESSIONS, Route
from tests.world import account

ADDRESS = "player@example.com"
NEW_PASSWORD = dict.fromkeys(("new_password1", "new_password2"), "an even longer walk home")


def confirmation(stage):
    addresses.set_email(stage.player, ADDRESS)
    return [addresses.new_token(stage.player, "127.0.0.1")]


def everyone_has_an_address(stage):
    for role in ACCOUNTS:
        addresses.set_email(stage.users[role], f"{role}@example.com")
    return {}


def forgotten(stage):
    addresses.set_email(stage.player, ADDRESS)
    return {"email": ADDRESS}


def reset_link(stage):
    """For an account that is none of the roles, since signing in would void the link."""
    user = account("forgetful")
    return [urlsafe_base64_encode(str(user.pk).encode()), default_token_generator.make_token(user)]


def token(stage):
    tokens.issue(stage.player, "A dice bot")
    return [stage.player.tokens.get().pk]


def new_address(stage):
    return {"form": "email", "email": ADDRESS}


ROUTES = [
    Route("account", get=ACCOUNTS, post=ACCOUNTS, data=new_address),
    Route("account-export", get=SESSIONS, post=SESSIONS),
    Route(
        "tokens",
        get=ACCOUNTS,
        post=ACCOUNTS,
        data=lambda s: {"name": "A dice bot"},
        answers_with_page=True,
    ),
    Route("revoke-token", token, post=ACCOUNTS),
    Route("send-confirmation", post=ACCOUNTS, data=everyone_has_an_address),
    Route("confirm-email", confirmation, get=EVERYONE, post=EVERYONE),
    Route("password_reset", get=EVERYONE, post=EVERYONE, data=forgotten),
    Route(
        "password_reset_confirm",
        reset_link,
        get=EVERYONE,
        post=EVERYONE,
        data=lambda s: NEW_PASSWORD,
        leads_to_form=True,
    ),
]

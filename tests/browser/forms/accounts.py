"""The forms for signing in and for one's account."""

from characters.operations import (
    tokens,
)
from tests.browser.forms.filling import (
    NEW_PASSWORD,
    Form,
    after,
    confirmation,
    reset_link,
    site,
    unconfirmed,
)
from tests.world import PASSWORD

ACCOUNT = site("account")
INBOX = site("inbox")
SIGN_IN = [("Name", "player"), ("Password", PASSWORD)]
TWICE = [("New password", NEW_PASSWORD), ("New password confirmation", NEW_PASSWORD)]
ADDRESS = "player@example.com"

FORMS = [
    Form(
        "accounts/sign_up.html",
        "sign-up",
        who="anonymous",
        page=site("sign-up"),
        button="Create account",
        steps=[("Name", "newcomer"), ("Password", PASSWORD)],
        typical=True,
    ),
    Form(
        "accounts/sign_in.html",
        "login",
        who="anonymous",
        page=site("login"),
        button="Sign in",
        steps=SIGN_IN,
    ),
    Form("components/site_menu.html", "logout", who="owner", page=INBOX, button="Sign out"),
    Form(
        "accounts/reset.html",
        "password_reset",
        who="anonymous",
        page=after(unconfirmed, site("password_reset")),
        button="Send me a link",
        steps=[("Email", ADDRESS)],
    ),
    Form(
        "accounts/new_password.html",
        "password_reset_confirm",
        who="anonymous",
        page=reset_link,
        button="Save and sign in",
        steps=TWICE,
    ),
    Form(
        "accounts/account.html",
        "account",
        who="owner",
        page=ACCOUNT,
        button="Save the address",
        steps=[("E-mail", ADDRESS)],
    ),
    Form(
        "accounts/account.html#2",
        "account",
        who="owner",
        page=ACCOUNT,
        button="Change password",
        steps=[("Old password", PASSWORD), *TWICE],
    ),
    Form("accounts/account.html#3", "account-export", who="owner", page=ACCOUNT, button="Export"),
    Form(
        "accounts/account.html#4",
        "account",
        who="owner",
        page=ACCOUNT,
        button="Delete my account",
        steps=[("Your password", PASSWORD)],
    ),
    Form(
        "accounts/email_status.html",
        "send-confirmation",
        who="owner",
        page=after(unconfirmed, ACCOUNT),
        button="Send a link",
    ),
    Form(
        "accounts/confirm_email.html",
        "confirm-email",
        who="owner",
        page=confirmation,
        button="Yes, confirm it",
    ),
    Form(
        "accounts/tokens.html",
        "tokens",
        who="owner",
        page=site("tokens"),
        button="Make a token",
        steps=[("What will use it", "A dice bot")],
    ),
    Form(
        "accounts/tokens.html#2",
        "revoke-token",
        who="owner",
        page=after(lambda s: tokens.issue(s.player, "Bot"), site("tokens")),
        button="Revoke Bot",
    ),
]

from characters.operations import addresses
from tests.characters.views.roles import ACCOUNTS, EVERYONE, SESSIONS, Route


def confirmation(stage):
    addresses.set_email(stage.player, "player@example.com")
    return [addresses.new_token(stage.player, "127.0.0.1")]


ROUTES = [
    Route("account", get=ACCOUNTS, post=ACCOUNTS),
    Route("account-export", get=SESSIONS, post=SESSIONS),
    Route("tokens", get=ACCOUNTS, post=ACCOUNTS),
    Route("revoke-token", lambda s: [1], post=ACCOUNTS),
    Route("send-confirmation", post=ACCOUNTS),
    Route("confirm-email", confirmation, get=EVERYONE, post=EVERYONE),
    Route("password_reset", get=EVERYONE, post=EVERYONE),
    Route("password_reset_confirm", lambda s: ["MQ", "expired"], get=EVERYONE, post=EVERYONE),
]

from tests.characters.roles import ACCOUNTS, EVERYONE, SESSIONS, Route

ROUTES = [
    Route("account", get=ACCOUNTS, post=ACCOUNTS),
    Route("account-export", get=SESSIONS),
    Route("tokens", get=ACCOUNTS, post=ACCOUNTS),
    Route("revoke-token", lambda s: [1], post=ACCOUNTS),
    Route("password_reset", get=EVERYONE, post=EVERYONE),
    Route("password_reset_confirm", lambda s: ["MQ", "expired"], get=EVERYONE, post=EVERYONE),
]

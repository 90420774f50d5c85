from functools import partial

from characters.operations.approvals import stamp_of
from tests.characters.views.roles import (
    ACCOUNTS,
    EDITORS,
    EVERYONE,
    GM,
    MEMBERS,
    Route,
    campaign,
    character,
)
from tests.characters.views.roles.core import asked

Call = partial(Route, api=True)
WISH = {"changes": {"skill:con": "0D+1"}}

ROUTES = [
    Route("api-docs", get=EVERYONE),
    Route("api:openapi-json", get=EVERYONE),
    Route("api-home", get=frozenset(), post=frozenset()),
    Route("api:api-root", get=frozenset(), post=frozenset()),
    Call(
        "api:characters", get=ACCOUNTS, post=ACCOUNTS, data=lambda s: {"format": 1, "ruleset": "d6"}
    ),
    Call("api:character", character, get=MEMBERS),
    Call("api:file", character, get=MEMBERS),
    Call("api:ledger", character, get=MEMBERS),
    Call("api:draft", lambda s: [s.draft().pk], post=EDITORS, data=lambda s: {"name": "Bram"}),
    Call("api:submit", lambda s: [s.draft().pk], post=EDITORS, data=lambda s: {"note": ""}),
    Call("api:award", character, post=GM, data=lambda s: {"amounts": {"cp": 1}}),
    Call("api:grant", character, post=GM, data=lambda s: WISH | {"reason": "A gift"}),
    Call("api:spend", character, post=EDITORS, data=lambda s: {"amounts": {"cp": 1}}),
    Call("api:undo", lambda s: [s.character.pk, s.award(s.character, cp=1).sequence], post=GM),
    Call("api:quote", character, post=EDITORS, data=lambda s: WISH, writes=False),
    Call("api:ask", character, post=EDITORS, data=lambda s: WISH),
    Call("api:request", asked, get=EDITORS),
    Call("api:approve", asked, post=GM, data=lambda s: {"stamp": stamp_of(s.request)}),
    Call("api:decline", asked, post=GM, data=lambda s: {"answer": "No."}),
    Call("api:withdraw", asked, post=EDITORS),
    Call(
        "api:campaigns", get=ACCOUNTS, post=ACCOUNTS, data=lambda s: {"name": "A", "ruleset": "d6"}
    ),
    Call("api:campaign", campaign, get=MEMBERS),
    Call("api:queue", campaign, get=MEMBERS),
    Call(
        "api:rolls",
        character,
        get=MEMBERS,
        post=EDITORS,
        data=lambda s: {"fields": {"pool": "skill:con"}},
    ),
    Call("api:roll", lambda s: [s.roll.pk], get=MEMBERS),
    Call("api:odds", lambda s: ["d6"], get=ACCOUNTS, query={"pool": "3D", "difficulty": 11}),
]

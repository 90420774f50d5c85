import io

from PIL import Image

from characters.operations import approvals, characters, portraits
from tests.characters.views.roles import (
    ACCOUNTS,
    EDITORS,
    EVERYONE,
    GM,
    MEMBERS,
    OWNER,
    REMOVED,
    SESSIONS,
    Route,
    campaign,
    character,
)
from tests.world import PASSWORD

RAISE_DODGE = {"rank:skill:dodge": "1"}


def asked(stage):
    return [stage.request.pk]


def pictured(stage):
    picture = io.BytesIO()
    Image.new("RGB", (8, 8)).save(picture, "PNG")
    portraits.set_portrait(stage.access_to(stage.character), picture.getvalue())
    return character(stage)


def pregen(stage):
    made = stage.active(unowned=True)
    characters.set_claim_link(stage.access_to(made), wanted=True)
    made.refresh_from_db()
    return made


def draft(stage):
    return [stage.draft().pk]


def declined(stage):
    approvals.decline(stage.gm_access, stage.request.pk, "Not yet.")
    return asked(stage)


def deleted(stage):
    characters.delete(stage.access_to(stage.character))
    return character(stage)


def newcomer(stage):
    return {"username": "newcomer", "password": PASSWORD}


def signing_in(stage):
    return {"username": "outsider", "password": PASSWORD}


def a_roll(stage):
    return {"action": "roll", "pool": "skill:dodge"}


def a_grant(stage):
    return {"grant-trait": "skill:dodge", "grant-rank": "1D", "grant-reason": "A tutor"}


def a_party_award(stage):
    return {"characters": stage.character.pk, "amount_cp": "3"}


def a_campaign(stage):
    return {"name": "Debts", "ruleset": "d6"}


ROUTES = [
    Route("home", get=EVERYONE),
    Route("about", get=EVERYONE),
    Route("healthz", get=EVERYONE),
    Route("sign-up", get=EVERYONE, post=EVERYONE, data=newcomer),
    Route("login", get=EVERYONE, post=EVERYONE, data=signing_in),
    Route("logout", post=EVERYONE, writes=False),
    Route("characters", get=EVERYONE),
    Route("new-character", post=EVERYONE, data=lambda s: {"ruleset": "d6"}),
    Route("character", character, get=MEMBERS),
    Route("tab", lambda s: [s.character.pk, "log"], get=MEMBERS),
    Route("act", lambda s: [s.character.pk, "log"], post=EDITORS, data=a_roll),
    Route("why", character, get=MEMBERS, query={"value": "skill:dodge"}),
    Route("build", draft, get=EDITORS, post=EDITORS, data=lambda s: {"name": "Bram"}),
    Route(
        "build-step",
        lambda s: [s.draft().pk, "story"],
        get=EDITORS,
        post=EDITORS,
        data=lambda s: {"name": "Bram"},
    ),
    Route("advance", character, get=EDITORS, post=EDITORS, data=lambda s: RAISE_DODGE),
    Route(
        "advance-step",
        lambda s: [s.character.pk, "skills"],
        get=EDITORS,
        post=EDITORS,
        data=lambda s: RAISE_DODGE,
    ),
    Route("submit", draft, post=EDITORS),
    Route("history", character, get=MEMBERS),
    Route("undo", lambda s: [s.character.pk, s.award(s.character, cp=1).sequence], get=GM, post=GM),
    Route("award", character, post=GM, data=lambda s: {"award-amount_cp": "3"}),
    Route("grant", character, post=GM, data=a_grant),
    Route(
        "manage",
        character,
        get=EDITORS,
        post=EDITORS,
        data=lambda s: {"name": "Renamed"},
        fills_form=True,
    ),
    Route("copy", character, post=EDITORS),
    Route("status", character, post=EDITORS, data=lambda s: {"status": "retired"}),
    Route("delete", character, post=EDITORS),
    Route("restore", deleted, post=EDITORS),
    Route("portrait", pictured, get=MEMBERS),
    Route("set-portrait", pictured, post=EDITORS, data=lambda s: {"remove": "1"}),
    Route("claim-link", lambda s: [pregen(s).pk], post=GM, data=lambda s: {"revoke": "1"}),
    Route("new-ship", character, post=EDITORS),
    Route(
        "claim",
        lambda s: [pregen(s).claim_token],
        get=EVERYONE,
        post=ACCOUNTS - REMOVED,
        told_no=REMOVED,
    ),
    Route("roll", lambda s: [s.roll.pk], get=MEMBERS),
    Route("inbox", get=SESSIONS),
    Route("inbox-count", get=SESSIONS),
    Route("inbox-read", post=SESSIONS),
    Route("request", asked, get=EDITORS),
    Route("decide", asked, post=GM, data=lambda s: {"decision": "decline", "answer": "No."}),
    Route("withdraw", asked, post=EDITORS),
    Route("reopen", declined, post=EDITORS),
    Route("read", declined, post=EDITORS),
    Route("campaigns", get=EVERYONE),
    Route("new-campaign", get=ACCOUNTS, post=ACCOUNTS, data=a_campaign),
    Route("campaign", campaign, get=MEMBERS),
    Route("campaign-characters", campaign, get=MEMBERS),
    Route("campaign-new-character", campaign, post=MEMBERS),
    Route("bring", campaign, post=OWNER, data=lambda s: {"character": s.solo.pk}),
    Route("campaign-award", campaign, get=GM, post=GM, data=a_party_award),
    Route("campaign-people", campaign, get=MEMBERS),
    Route("invitation", campaign, post=GM, data=lambda s: {"revoke": "1"}),
    Route("remove-member", lambda s: [s.campaign.pk, s.player.pk], post=EDITORS),
    # Those who have joined already are only shown in.
    Route(
        "join",
        lambda s: [s.invitation.token],
        get=EVERYONE,
        post=ACCOUNTS - REMOVED,
        told_no=REMOVED,
        writes=False,
    ),
]

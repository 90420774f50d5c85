import io

from PIL import Image

from characters.operations import characters, portraits
from tests.characters.views.roles import (
    ACCOUNTS,
    EDITORS,
    EVERYONE,
    GM,
    MEMBERS,
    OWNER,
    SESSIONS,
    Route,
    campaign,
    character,
)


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


def solo(stage):
    return characters.create(stage.player, stage.game).pk


ROUTES = [
    Route("home", get=EVERYONE),
    Route("about", get=EVERYONE),
    Route("healthz", get=EVERYONE),
    Route("sign-up", get=EVERYONE, post=EVERYONE),
    Route("login", get=EVERYONE, post=EVERYONE),
    Route("logout", post=EVERYONE),
    Route("characters", get=EVERYONE),
    Route("new-character", post=EVERYONE, data=lambda s: {"ruleset": "d6"}),
    Route("character", character, get=MEMBERS),
    Route("tab", lambda s: [s.character.pk, "log"], get=MEMBERS),
    Route("act", lambda s: [s.character.pk, "log"], post=EDITORS),
    Route("why", character, get=MEMBERS, query={"value": "skill:dodge"}),
    Route("build", lambda s: [s.draft().pk], get=EDITORS, post=EDITORS),
    Route("build-step", lambda s: [s.draft().pk, "story"], get=EDITORS, post=EDITORS),
    Route("advance", character, get=EDITORS, post=EDITORS),
    Route("advance-step", lambda s: [s.character.pk, "review"], get=EDITORS, post=EDITORS),
    Route("submit", lambda s: [s.draft().pk], post=EDITORS),
    Route("history", character, get=MEMBERS),
    Route("undo", lambda s: [s.character.pk, s.award(s.character, cp=1).sequence], get=GM, post=GM),
    Route("award", character, post=GM, data=lambda s: {"award-amount_cp": "3"}),
    Route("grant", character, post=GM),
    Route("solo-rules", lambda s: [solo(s)], get=OWNER, post=OWNER),
    Route("manage", character, get=EDITORS, post=EDITORS, data=lambda s: {"name": "Renamed"}),
    Route("copy", character, post=EDITORS),
    Route("status", character, post=EDITORS, data=lambda s: {"status": "retired"}),
    Route("delete", character, post=EDITORS),
    Route("restore", character, post=EDITORS),
    Route("portrait", pictured, get=MEMBERS),
    Route("set-portrait", pictured, post=EDITORS, data=lambda s: {"remove": "1"}),
    Route("claim-link", lambda s: [pregen(s).pk], post=GM, data=lambda s: {"revoke": "1"}),
    Route("new-ship", character, post=EDITORS),
    Route("claim", lambda s: [pregen(s).claim_token], get=EVERYONE, post=ACCOUNTS),
    Route("roll", lambda s: [s.roll.pk], get=MEMBERS),
    Route("inbox", get=SESSIONS),
    Route("inbox-count", get=SESSIONS),
    Route("inbox-read", post=SESSIONS),
    Route("request", asked, get=EDITORS),
    Route("decide", asked, post=GM, data=lambda s: {"decision": "decline", "answer": "No."}),
    Route("withdraw", asked, post=EDITORS),
    Route("reopen", asked, post=EDITORS),
    Route("read", asked, post=EDITORS),
    Route("campaigns", get=EVERYONE),
    Route("new-campaign", get=ACCOUNTS, post=ACCOUNTS),
    Route("campaign", campaign, get=MEMBERS),
    Route("campaign-characters", campaign, get=MEMBERS),
    Route("campaign-new-character", campaign, post=MEMBERS),
    Route("bring", campaign, post=OWNER, data=lambda s: {"character": solo(s)}),
    Route("campaign-award", campaign, get=GM, post=GM),
    Route("campaign-rules", campaign, get=MEMBERS, post=GM),
    Route("campaign-people", campaign, get=MEMBERS),
    Route("invitation", campaign, post=GM, data=lambda s: {"revoke": "1"}),
    Route("remove-member", lambda s: [s.campaign.pk, s.player.pk], post=EDITORS),
    Route("join", lambda s: [s.invitation.token], get=EVERYONE, post=ACCOUNTS),
]

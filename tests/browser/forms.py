"""Every form that writes, and how a person fills it in."""

import io
from dataclasses import dataclass, field
from datetime import date

from django.contrib.auth.tokens import default_token_generator
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode
from PIL import Image

from characters.exchange.archive.file import pack
from characters.exchange.archive.writing import export_campaign
from characters.operations import (
    addresses,
    approvals,
    campaigns,
    characters,
    editing,
    game_sessions,
    journal,
    requests,
    tokens,
)
from characters.queries.game_sessions import Award, SessionReport, Share
from rulesets.core.rules_file import write_rules
from tests.characters.views.roles.core import pregen
from tests.rulesets.core.importing.samples import DATA_SET, STAT_BLOCK, zipped
from tests.world import PASSWORD, World

NEW_PASSWORD = "an even longer walk home"


@dataclass(frozen=True)
class Form:
    """`source` is the template, with `#2` for its second form. `route` is where it posts.

    `page` is a function of a `Stage` that prepares it and gives the path. `steps` are done before
    the last `button`: (label, value) fills a field, and a string presses a button. A `live` form is
    sent by the page's script, and pressing it after Back is a new press.
    """

    source: str
    route: str
    who: str
    page: object
    button: str
    steps: list = field(default_factory=list)
    live: bool = False

    def __str__(self):
        return f"{self.route}-{self.button}".replace(" ", "-")


def site(name):
    return lambda stage: reverse(name)


def of_campaign(name, *args, query=""):
    return lambda stage: reverse(name, args=[stage.campaign.pk, *args]) + query


def of_character(name, *args):
    return lambda stage: reverse(name, args=[stage.character.pk, *args])


def of_solo(name, *args, query=""):
    def page(stage):
        return reverse(name, args=[characters.create(stage.player, stage.game).pk, *args]) + query

    return page


def after(prepare, page):
    def prepared(stage):
        prepare(stage)
        return page(stage)

    return prepared


def upload(name, content):
    """`content` is a function of the stage."""
    return lambda stage: {"name": name, "mimeType": "text/plain", "buffer": content(stage)}


def picture(stage):
    written = io.BytesIO()
    Image.new("RGB", (8, 8)).save(written, "PNG")
    return written.getvalue()


def session(stage):
    shares = {stage.character.pk: Share(True, Award({"cp": 5}))}
    return game_sessions.record(stage.gm_access, SessionReport(date(2026, 3, 14), shares=shares))


def session_form(stage):
    return reverse("edit-game-session", args=[stage.campaign.pk, session(stage).pk])


def journal_form(stage):
    entry = journal.add(stage.gm_access, "place", journal.Writing("Ossik"))
    return reverse("edit-journal-entry", args=[stage.campaign.pk, entry.pk])


def asked(stage):
    return stage.request


def asked_twice(stage):
    stage.ask(stage.active(name="Brak"), {"skill:dodge": "0D+1"})
    return stage.request


def declined(stage):
    requests.mark_read(stage.player)
    approvals.decline(stage.gm_access, stage.request.pk, "Not yet.")


def deleted(stage):
    characters.delete(stage.access_to(stage.character))


def retired(stage):
    characters.set_status(stage.access_to(stage.character, stage.gm), "retired")


def basket(stage):
    character_access = stage.access_to(stage.character)
    editing.edit_basket(character_access, stage.character, [("rank:skill:dodge", "1")])


def draft_step(step):
    return lambda stage: reverse("build-step", args=[stage.draft().pk, step])


def undo_page(stage):
    return reverse("undo", args=[stage.character.pk, stage.award(stage.character, cp=3).sequence])


def solo_draft(stage):
    characters.create(stage.player, stage.game)


def unconfirmed(stage):
    addresses.set_email(stage.player, "player@example.com")


def confirmation(stage):
    unconfirmed(stage)
    return reverse("confirm-email", args=[addresses.new_token(stage.player, "127.0.0.1")])


def reset_link(stage):
    uid = urlsafe_base64_encode(str(stage.player.pk).encode())
    token = default_token_generator.make_token(stage.player)
    return reverse("password_reset_confirm", args=[uid, token])


def edge_data_set(stage):
    return reverse("campaign-data-set", args=[World("eote").campaign.pk])


def no_link(stage):
    campaigns.revoke_invitation(stage.gm_access)


def rules_forms(prefix, who, page):
    rules_file = upload("rules.json", lambda s: write_rules(s.game.rules({"skill_dice": 9})))
    review, save = "Review changes", "Save house rules"
    return [
        Form(
            "rules/house.html rules/preview.html",
            f"{prefix}-rules",
            who,
            page(f"{prefix}-rules"),
            save,
            [("Skill dice", "9"), review],
        ),
        Form(
            "rules/load.html",
            f"{prefix}-rules-load",
            who,
            page(f"{prefix}-rules-load"),
            save,
            [("Rules file", rules_file), review],
        ),
        Form(
            "rules/shelves.html",
            f"{prefix}-homebrew-bans",
            who,
            page(f"{prefix}-homebrew", query="?kind=species"),
            save,
            ["Ban Wookiee"],
        ),
        Form(
            "rules/entry.html",
            f"{prefix}-homebrew-entry",
            who,
            page(f"{prefix}-homebrew-entry", "skill", query="?copy=dodge"),
            save,
            [("Name", "Podracing"), review],
        ),
    ]


OVERVIEW, ROSTER = of_campaign("campaign"), of_campaign("campaign-characters")
PEOPLE, SESSIONS = of_campaign("campaign-people"), of_campaign("campaign-sessions")
MANAGE, HISTORY = of_character("manage"), of_character("history")
ACCOUNT, INBOX = site("account"), site("inbox")
BUILD_D6 = "Build a character for Star Wars D6"
SIGN_IN = [("Name", "player"), ("Password", PASSWORD)]
TWICE = [("New password", NEW_PASSWORD), ("New password confirmation", NEW_PASSWORD)]
ADDRESS = "player@example.com"

# fmt: off
ACCOUNTS = [
    Form("accounts/sign_up.html", "sign-up", "anonymous", site("sign-up"), "Create account",
         [("Name", "newcomer"), ("Password", PASSWORD)]),
    Form("accounts/sign_in.html", "login", "anonymous", site("login"), "Sign in", SIGN_IN),
    Form("components/site_menu.html", "logout", "owner", INBOX, "Sign out"),
    Form("accounts/reset.html", "password_reset", "anonymous",
         after(unconfirmed, site("password_reset")), "Send me a link", [("Email", ADDRESS)]),
    Form("accounts/new_password.html", "password_reset_confirm", "anonymous", reset_link,
         "Save and sign in", TWICE),
    Form("accounts/account.html", "account", "owner", ACCOUNT, "Save the address",
         [("E-mail", ADDRESS)]),
    Form("accounts/account.html#2", "account", "owner", ACCOUNT, "Change password",
         [("Old password", PASSWORD), *TWICE]),
    Form("accounts/account.html#3", "account-export", "owner", ACCOUNT, "Export"),
    Form("accounts/account.html#4", "account", "owner", ACCOUNT, "Delete my account",
         [("Your password", PASSWORD)]),
    Form("accounts/email_status.html", "send-confirmation", "owner", after(unconfirmed, ACCOUNT),
         "Send a link"),
    Form("accounts/confirm_email.html", "confirm-email", "owner", confirmation, "Yes, confirm it"),
    Form("accounts/tokens.html", "tokens", "owner", site("tokens"), "Make a token",
         [("What will use it", "A dice bot")]),
    Form("accounts/tokens.html#2", "revoke-token", "owner",
         after(lambda s: tokens.issue(s.player, "Bot"), site("tokens")), "Revoke Bot"),
]
CHARACTERS = [
    Form("components/games.html", "new-character", "anonymous", site("home"), BUILD_D6),
    Form("components/games.html", "new-character", "owner", site("characters"),
         "I already have a character for Star Wars D6"),
    Form("builder/page.html", "build-step", "owner", draft_step("skills"), "Raise Dodge",
         live=True),
    Form("builder/send.html", "submit", "owner", draft_step("review"), "Send to your GM",
         [("A note for your GM (optional)", "Here she is.")]),
    Form("builder/send.html", "submit", "gm",
         after(basket, of_character("advance-step", "review")), "Buy these"),
    Form("builder/page.html", "advance-step", "owner",
         after(basket, of_character("advance-step", "review")), "Empty the basket", live=True),
    Form("sheet/plumbing.html", "act", "owner", of_character("tab", "gear"), "Gain",
         [("Amount", "10")], live=True),
    Form("characters/manage_hand_over.html", "claim-link", "gm",
         lambda s: reverse("manage", args=[s.active(unowned=True).pk]), "Make a link"),
    Form("characters/manage.html", "manage", "owner", MANAGE, "Save", [("Name", "Tess")]),
    Form("characters/manage.html#2", "bring", "owner", of_solo("manage"),
         "Bring to Ashes of Karrow Reach"),
    Form("characters/manage.html#3", "new-ship", "owner", MANAGE, "Add a ship"),
    Form("characters/manage_status.html", "copy", "owner", MANAGE, "Copy"),
    Form("characters/manage_status.html", "status", "owner", MANAGE, "Retire"),
    Form("characters/manage_status.html", "delete", "owner", MANAGE, "Delete"),
    Form("rulesets/d6/ship.html", "new-ship", "owner", of_character("tab", "ship"), "Add a ship"),
    Form("components/portrait_form.html", "set-portrait", "owner",
         MANAGE, "Remove", [("Portrait", upload("me.png", picture))]),
    Form("characters/list.html", "restore", "owner",
         after(deleted, lambda s: reverse("characters") + "?deleted"), "Restore"),
    Form("characters/sharing.html", "sharing", "owner", of_character("sharing"), "Save",
         [("Only its player and the GMs", True)]),
    Form("characters/sharing.html#2", "sharing", "owner", of_character("sharing"), "Make a link"),
    Form("characters/history.html", "award", "gm", HISTORY, "Award", [("Character Points", "3")]),
    Form("characters/history.html#2", "grant", "gm", HISTORY, "Set the rank, free of charge",
         [("Trait", "skill:dodge"), ("New rank", "1D"), ("Reason", "A tutor")]),
    Form("characters/undo.html", "undo", "gm", undo_page, "Undo entry 1"),
    Form("campaigns/catch_up.html", "catch-up", "gm", of_character("catch-up"), "Give the award",
         [("Character Points", "4")]),
    Form("imports/start.html imports/preview.html", "import", "owner", site("import"), "Import",
         [("Or paste a sheet", STAT_BLOCK), "Preview"]),
    Form("accounts/needed.html", "claim", "fellow",
         lambda s: reverse("claim", args=[pregen(s).claim_token]), "Claim this character"),
]
REQUESTS = [
    Form("requests/card.html", "decide", "gm", after(asked, OVERVIEW), "Approve"),
    Form("requests/card.html", "decide", "gm", after(asked, INBOX), "Decline",
         [("Note to Tessa Vane’s player", "Not yet.")]),
    Form("requests/several.html", "approve-several", "gm", after(asked_twice, INBOX),
         "Approve all 2 that keep the rules"),
    Form("requests/status.html", "withdraw", "owner", after(asked, INBOX), "Withdraw"),
    Form("requests/status.html", "reopen", "owner", after(declined, INBOX),
         "Put back in the basket"),
    Form("requests/status.html", "read", "owner", after(declined, INBOX), "Got it"),
    Form("requests/inbox.html", "inbox-dismiss", "owner", after(retired, INBOX), "Clear the news"),
    Form("requests/inbox.html#2", "inbox-read", "owner", after(declined, INBOX),
         "Mark all as read"),
]
CAMPAIGNS = [
    Form("campaigns/new.html", "new-campaign", "gm", site("new-campaign"), "Create campaign",
         [("Name", "Debts")]),
    Form("campaigns/import.html", "import-campaign", "gm", site("import-campaign"),
         "Import campaign",
         [("Campaign archive", upload("a.gz", lambda s: pack(export_campaign(s.campaign.pk))))]),
    Form("campaigns/settings.html", "campaign-settings", "gm", of_campaign("campaign-settings"),
         "Save", [("Name", "Embers")]),
    Form("campaigns/settings.html#2", "campaign-archive", "gm", of_campaign("campaign-settings"),
         "Export the campaign"),
    Form("campaigns/delete.html#2", "campaign-archive", "gm", of_campaign("delete-campaign"),
         "Export the campaign first"),
    Form("campaigns/delete.html", "delete-campaign", "gm", of_campaign("delete-campaign"),
         "Delete the campaign", [("Type the campaign’s name to confirm", "Ashes of Karrow Reach")]),
    Form("campaigns/base.html", "invitation", "gm", after(no_link, OVERVIEW), "Invite a player"),
    Form("campaigns/people_list.html", "member-role", "gm", PEOPLE, "Make co-GM : player"),
    Form("campaigns/people_list.html", "remove-member", "gm", PEOPLE, "Remove player"),
    Form("campaigns/people.html", "email-notices", "owner", PEOPLE, "Save",
         [("Tell me by e-mail", True), ("Your address", ADDRESS)]),
    Form("campaigns/people_invitation.html", "invitation", "gm", PEOPLE, "Revoke"),
    Form("accounts/needed.html", "join", "other_gm", lambda s: s.invitation.get_absolute_url(),
         "Join as a player"),
    Form("campaigns/overview_live.html", "campaign-new-character", "fellow", OVERVIEW,
         "Build a character"),
    Form("campaigns/characters.html", "restore", "gm", after(deleted, ROSTER), "Restore"),
    Form("campaigns/characters_add.html", "campaign-new-character", "gm", ROSTER,
         "Add a ship for the party"),
    Form("campaigns/characters.html#2", "bring", "owner", after(solo_draft, ROSTER),
         "Bring Unnamed character"),
    Form("campaigns/award.html", "campaign-award", "gm", of_campaign("campaign-award"),
         "Give the award", [("Character Points", "3")]),
    Form("table/npcs.html", "campaign-new-character", "gm", of_campaign("campaign-table"),
         "Build an NPC"),
    Form("sheet/plumbing.html", "table-act", "gm", of_campaign("campaign-table"), "Next round",
         ["Start the encounter"], live=True),
    Form("imports/data_set.html", "campaign-data-set", "gm", edge_data_set, "Add to the campaign",
         [("Drop the zip here, or choose it", upload("d.zip", lambda s: zipped(DATA_SET)))]),
    Form("campaigns/print.html", "campaign-print", "fellow", of_campaign("campaign-print"),
         "Make the PDF"),
]
RECORD = [
    Form("campaigns/session_form.html", "new-game-session", "gm", of_campaign("new-game-session"),
         "Record the session", [("Character Points each", "5")]),
    Form("campaigns/session_form.html", "edit-game-session", "gm", session_form, "Save",
         [("Tessa Vane: CP", "7")]),
    Form("campaigns/session_form.html", "delete-game-session", "gm", session_form, "Delete"),
    Form("campaigns/sessions.html", "attendance-import", "gm", SESSIONS, "Import",
         [("CSV file", upload("a.csv", lambda s: b"Character,2026-03-07\nTessa Vane,1\n"))]),
    Form("campaigns/attendance.html", "attendance", "gm", after(session, SESSIONS),
         "Tessa Vane, session 1: played", live=True),
    Form("campaigns/journal_form.html", "new-journal-entry", "gm",
         of_campaign("new-journal-entry", "place"), "Save", [("Name", "Ossik")]),
    Form("campaigns/journal_form.html", "edit-journal-entry", "gm", journal_form, "Save",
         [("Text", "A trap.")]),
    Form("campaigns/journal_form.html", "delete-journal-entry", "gm", journal_form, "Delete"),
]
# fmt: on

FORMS = [
    *ACCOUNTS,
    *CHARACTERS,
    *REQUESTS,
    *CAMPAIGNS,
    *RECORD,
    *rules_forms("campaign", "gm", of_campaign),
    *rules_forms("solo", "owner", of_solo),
]

# These take a POST from programs. A browser is always sent on to one of their steps first.
WITHOUT_A_FORM = {"build", "advance"}

"""How a form is described, and the ways to prepare a stage for one."""

import io
from dataclasses import KW_ONLY, dataclass, field
from datetime import date

from django.contrib.auth.tokens import default_token_generator
from django.urls import reverse
from django.utils.http import urlsafe_base64_encode
from PIL import Image

from characters.operations import (
    addresses,
    approvals,
    campaigns,
    characters,
    editing,
    game_sessions,
    journal,
    requests,
)
from characters.queries.game_sessions import Award, SessionReport, Share
from tests.world import World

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
    _: KW_ONLY
    who: str
    page: object
    button: str
    steps: list = field(default_factory=list)
    live: bool = False
    typical: bool = False  # stands for its kind of form, and is tried in every way on every run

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

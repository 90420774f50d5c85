import base64
import io
import json
from dataclasses import replace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from PIL import Image

from characters.exchange.character_file import export_character
from characters.models import AdvanceRequest, Character, RulesRevision, User
from characters.queries.rules_revisions import rules_of
from characters.views import imports
from tests.rulesets.core.importing.samples import (
    DATA_SET,
    STAT_BLOCK,
    USH_SHEET,
    fari,
    oggdude,
    zipped,
)
from tests.world import World, build_of, client_for

pytestmark = pytest.mark.django_db

PAGE = "/import/"
ODD = STAT_BLOCK.replace("Con 4D", "Sabacc 4D")


def upload(data):
    return SimpleUploadedFile("sheet", data if isinstance(data, bytes) else data.encode())


def confirm(client, preview, do="import", **fields):
    carried = {field.name: field.value() or "" for field in preview.context["form"]}
    return client.post(PAGE, carried | {"do": do, "key": "once"} | fields, follow=True)


def matches_in(preview):
    return {row.unknown.key: row.unknown.match for row in preview.context["rows"]}


@pytest.mark.parametrize("source", [STAT_BLOCK, USH_SHEET, json.dumps(fari()), oggdude()], ids=len)
def test_a_stranger_previews_with_nothing_saved_then_gets_a_draft_as_a_guest(client, source):
    preview = client.post(PAGE, {"file": upload(source)})
    assert not (User.objects.exists() or Character.objects.exists())
    assert confirm(client, preview, name="Renamed").status_code == 200
    character = Character.objects.get()
    assert (character.name, character.is_draft, character.owner.is_guest) == ("Renamed", True, True)
    stored = build_of(character)
    shown = preview.context["done"].verdict.created
    assert stored.ruleset.settled(stored).traits == shown.traits


def test_confirming_twice_makes_one_character(client):
    preview = client.post(PAGE, {"text": STAT_BLOCK})
    first = confirm(client, preview)
    second = confirm(client, preview)
    assert first.redirect_chain == second.redirect_chain
    assert Character.objects.count() == 1


def test_a_match_shows_in_the_preview_before_anything_is_saved(client):
    preview = client.post(PAGE, {"text": ODD})
    assert matches_in(preview) == {"skill:sabacc": "custom"}
    again = confirm(client, preview, "preview", **{"match:skill:sabacc": "skill:gambling"})
    assert "Gambling 4D" in again.text
    assert not Character.objects.exists()


def test_a_campaign_remembers_a_match_and_only_its_gm_changes_it():
    world = World()

    def bring(user, match):
        client = client_for(user)
        preview = client.post(PAGE, {"text": ODD, "campaign": world.campaign.pk})
        confirm(client, preview, **{"match:skill:sabacc": match})
        return matches_in(preview)["skill:sabacc"]

    assert bring(world.player, "skill:gambling") == "custom"
    assert bring(world.fellow, "skill:con") == "skill:gambling"
    assert bring(world.gm, "skill:bargain") == "skill:gambling"
    assert bring(world.player, "skill:bargain") == "skill:bargain"
    assert all(character.is_draft for character in world.campaign.characters.all())
    assert build_of(world.fellow.characters.get()).rank("skill:con") == 3


def test_a_custom_trait_reaches_a_campaign_only_through_its_gm():
    world = World()
    client = client_for(world.player)
    confirm(client, client.post(PAGE, {"text": ODD, "campaign": world.campaign.pk}))
    world.campaign.refresh_from_db()
    assert not world.campaign.characters.exists()
    assert not rules_of(world.campaign.rules_id).homebrew
    world.approve(AdvanceRequest.objects.get())
    assert build_of(world.campaign.characters.get()).rank("skill:custom-sabacc") == 3


def test_an_outsider_cannot_import_into_a_campaign():
    world = World()
    client = client_for(world.outsider)
    into = {"campaign": world.campaign.pk}
    assert client.post(PAGE, {"text": ODD} | into).context["form"].errors
    assert confirm(client, client.post(PAGE, {"text": ODD}), **into).status_code == 404
    assert not Character.objects.exists()


def test_our_own_file_comes_back_with_its_history():
    world = World()
    character = world.active()
    world.buy(character, {"skill:dodge": "0D+1"})
    file = export_character(Character.objects.get(pk=character.pk))
    client = client_for(world.outsider)
    confirm(client, client.post(PAGE, {"file": upload(json.dumps(file))}))
    twin = build_of(world.outsider.characters.get())
    assert (twin.traits, twin.balances) == (
        build_of(character).traits,
        build_of(character).balances,
    )


def test_a_portrait_is_kept_and_a_damaged_one_is_reported(client):
    picture = io.BytesIO()
    Image.new("RGB", (8, 8)).save(picture, "PNG")
    good = oggdude(Portrait=base64.b64encode(picture.getvalue()).decode())
    confirm(client, client.post(PAGE, {"file": upload(good)}))
    assert Character.objects.get().portrait_digest
    assert "The portrait is left out" in client.post(PAGE, {"text": oggdude(Portrait="AAAA")}).text


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ({}, "Choose a file or paste a sheet"),
        ({"file": b""}, "The file is empty"),
        ({"file": b"x", "text": "y"}, "both a file and pasted text"),
        ({"text": STAT_BLOCK[:140]}, "may be cut off"),
        ({"carried": "%%%", "do": "import"}, "The file is empty"),
        ({"carried": "AAAA", "do": "import"}, "damaged on its way back"),
    ],
)
def test_bad_input_names_its_cause_keeps_the_text_and_creates_nothing(client, data, cause):
    sent = {name: upload(value) if name == "file" else value for name, value in data.items()}
    page = client.post(PAGE, sent, follow=True).text
    assert cause in page
    assert data.get("text", "")[:4] in page
    assert not (User.objects.exists() or Character.objects.exists())


def test_previews_past_the_rate_limit_are_turned_away(client, monkeypatch):
    monkeypatch.setattr(imports, "READINGS", replace(imports.READINGS, most=1))
    assert [client.post(PAGE, {"text": ODD}).status_code for _ in range(2)] == [200, 429]


def test_a_sheets_words_stay_text(client):
    text = ODD.replace("Rhée", "Rhée <script>").replace("Sabacc", "<img src=x>")
    page = client.post(PAGE, {"text": text}).text
    assert "Rhée &lt;script&gt;" in page
    assert "<img src=x>" not in page


def send_data_set(world, data, **how):
    url = reverse("campaign-data-set", args=[world.campaign.pk])
    return client_for(world.gm).post(url, {"file": upload(data)}, **how)


def test_a_data_set_becomes_one_revision_of_the_rules_however_often_it_is_sent():
    world = World("eote")
    assert "9 entries are now in" in send_data_set(world, zipped(DATA_SET)).text
    assert "had all of this already" in send_data_set(world, zipped(DATA_SET)).text
    world.campaign.refresh_from_db()
    assert world.campaign.rules.number == 2
    assert rules_of(world.campaign.rules_id).content.find("species", "oggdude-marsh")
    assert world.campaign.matches == {"talent:oddkey": "talent:dodge"}


def test_a_data_set_streams_its_progress_and_then_its_report():
    headers = {"Accept": "application/x-ndjson", "Accept-Encoding": "gzip"}
    reply = send_data_set(World("eote"), zipped(DATA_SET), headers=headers)
    *progress, last = map(json.loads, reply.streaming_content)
    assert progress[-1] == {"done": 12, "total": 12}
    assert "Content-Encoding" not in reply
    assert "Marsher" in last["html"]


@pytest.mark.parametrize(
    ("game", "data", "cause"),
    [("eote", zipped(DATA_SET)[:900], "cut off"), ("d6", zipped(DATA_SET), "no data sets")],
    ids=["cut off", "another game"],
)
def test_a_refused_data_set_changes_nothing(game, data, cause):
    world = World(game)
    assert cause in send_data_set(world, data).text
    assert RulesRevision.objects.count() == 1

"""A species block, from the import page or the Homebrew tab into a table's rules."""

from django.test import Client
from django.urls import reverse

from characters.operations import characters
from characters.queries.rules_revisions import rules_of
from tests.rulesets.core.importing.craft import SPECIES
from tests.world import client_for

PAGE = "/import/homebrew/"


def species_of(owner):
    owner.refresh_from_db()
    return rules_of(owner.rules_id).content.find("species", "house-orrowin")


def saved(client, **sent):
    """Review the change, and save what the review carries."""
    review = client.post(PAGE, {"text": SPECIES, "do": "review"} | sent)
    seen = review.context["confirm"]["seen"].value()
    return client.post(PAGE, dict(review.context["carried"]) | {"do": "save", "seen": seen})


def test_the_import_page_sends_a_species_on_with_its_text_and_campaign(world):
    client = client_for(world.gm)
    sent = {"text": SPECIES, "campaign": world.campaign.pk}
    assert f'formaction="{PAGE}"' in client.post(reverse("import"), sent).text
    page = client.post(PAGE, sent)
    assert page.context["form"]["place"].value() == str(world.campaign.pk)
    assert "Marsh Eyes is only text" in page.text
    assert species_of(world.campaign) is None


def test_a_gm_adds_a_species_once_however_often_it_is_sent(world):
    client = client_for(world.gm)
    shelf = saved(client, place=world.campaign.pk)
    assert "Orrowin" in client.get(shelf.url).text
    assert species_of(world.campaign).dice == 13
    revision = world.campaign.rules_id
    again = client.post(PAGE, {"text": SPECIES, "do": "review", "place": world.campaign.pk})
    assert (again.url, species_of(world.campaign).dice) == (shelf.url, 13)
    assert world.campaign.rules_id == revision


def test_a_reassigned_part_is_saved_into_a_solo_characters_rules(world):
    solo = characters.create(world.player, world.game)
    client = client_for(world.player)
    sent = {"text": SPECIES.replace("Move:", "Pace:"), "place": solo.pk}
    parts = client.post(PAGE, sent).context["done"].account.parts
    pace = next(part.id for part in parts if "Pace" in part.text)
    assert "such as 2D/4D" in client.post(PAGE, sent | {"part": pace, "assign": "strength"}).text
    carrying = client.post(PAGE, sent | {"part": pace, "assign": "move"}).context["carrying"]
    saved(client, **sent, **dict(carrying))
    assert (species_of(solo).move, species_of(solo).max_move) == (8, 11)


def test_a_player_cannot_add_to_the_campaigns_rules_and_loses_no_text(world):
    sent = {"text": SPECIES, "place": world.campaign.pk, "seen": world.campaign.rules_id}
    page = client_for(world.player).post(PAGE, sent | {"do": "save"})
    assert "no longer change those rules" in page.text
    assert "Long Breath" in page.text
    assert species_of(world.campaign) is None


def test_a_stranger_sees_the_preview_and_is_told_what_it_needs(db):
    assert "Start one in another tab" in Client().post(PAGE, {"text": SPECIES}).text


def test_a_text_with_no_species_comes_back_with_the_reason(db):
    page = Client().post(PAGE, {"text": "Tall & shy"})
    assert "No species was found" in page.text
    assert "Tall &amp; shy" in page.text


def test_the_homebrew_tab_leads_to_it(world):
    page = client_for(world.gm).get(reverse("campaign-homebrew", args=[world.campaign.pk]))
    assert f"{PAGE}?place={world.campaign.pk}" in page.text

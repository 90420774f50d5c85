import json

import pytest
from django.test import Client
from django.urls import reverse

from characters.models import AdvanceRequest, Adversary, Character, Membership
from characters.models.encounter import tabletop_of
from characters.operations import adversaries, characters
from characters.queries.audit import audit
from characters.queries.rules_revisions import rules_of
from rulesets.core.forum import sheet_text
from tests.characters.views.importing.pages import PAGE, Page, pasted
from tests.rulesets.core.importing.samples import STAT_BLOCK, USH_SHEET, fari, oggdude
from tests.rulesets.making import draft
from tests.world import World, account, build_of, client_for

pytestmark = pytest.mark.django_db

VILLAIN = STAT_BLOCK.replace("Rhée Calloway", "Moff Quarrel").replace("Con 4D", "Sabacc 4D")
SHEETS = {"d6": STAT_BLOCK, "ush": USH_SHEET, "fate": json.dumps(fari()), "eote": oggdude()}


def ship_text():
    return sheet_text(draft("d6", {"ship:x-wing": 1}, kind="ship", name="Gull", as_is=True), "text")


def as_gm(world, text=VILLAIN, **more):
    return pasted(text, world.gm, world.campaign, **more)


def test_a_gm_must_choose_and_a_player_has_no_choice():
    world = World()
    page = as_gm(world)
    assert page.roles == ["npc", "adversary", "pregen", "own"]
    assert "Choose what to import it as." in page.confirm().text
    theirs = pasted(VILLAIN, world.player, world.campaign)
    assert (theirs.roles, "The stat line" in theirs.text) == ([], False)
    for role in ("npc", "adversary", "pregen", "party"):
        assert "Choose again." in theirs.confirm(role=role).text
    assert not (Character.objects.exists() or Adversary.objects.exists())


def test_the_librarys_link_suggests_an_adversary():
    assert as_gm(World(), role="adversary").form.fields["role"] == ["adversary"]


@pytest.mark.parametrize("game", SHEETS)
def test_an_npc_is_in_play_at_once_and_nobodys(game):
    world = World(game)
    sheet = as_gm(world, SHEETS[game]).confirm(role="npc", at_table="on")
    npc = world.campaign.characters.get()
    assert (npc.kind, npc.is_active, npc.owner) == ("npc", True, None)
    assert "ready for the table" in sheet.text
    assert client_for(world.player).get(npc.get_absolute_url()).status_code == 404
    assert not AdvanceRequest.objects.exists()
    assert audit() == (1, [])
    foes = tabletop_of(world.gm_access.campaign).encounter.foes
    assert [(foe.id, foe.hidden) for foe in foes] == [(str(npc.pk), True)]


def test_players_learn_of_an_npcs_homebrew_and_never_its_name():
    world = World()
    page = as_gm(world)
    assert "which players can read: Sabacc." in page.text
    page.confirm(role="npc", at_table="on")
    assert build_of(Character.objects.get()).rank("skill:custom-sabacc") == 3
    player = client_for(world.player)
    for route in ("campaign", "campaign-table", "campaign-rules", "campaign-rules-history"):
        reply = player.get(reverse(route, args=[world.campaign.pk]), follow=True)
        assert (reply.status_code, "Quarrel" in reply.text) == (200, False)


def test_an_npc_needs_a_name():
    world = World()
    assert "Give it a name first." in as_gm(world).confirm(role="npc", name="").text
    assert not Character.objects.exists()


def test_a_gm_who_has_stepped_down_since_the_preview_imports_no_npc():
    world = World()
    page = as_gm(world)
    Membership.objects.filter(user=world.gm).update(role="player")
    assert "nothing was imported" in page.confirm(role="npc").text
    assert not Character.objects.exists()


@pytest.mark.parametrize("text", [STAT_BLOCK, VILLAIN], ids=["a draft", "with homebrew"])
def test_a_character_for_a_player_can_be_handed_over(text):
    world = World()
    as_gm(world, text).confirm(role="pregen")
    assert world.campaign.characters.get().awaits_player


@pytest.mark.parametrize("game", SHEETS)
def test_an_adversary_is_the_stat_line_that_was_shown_and_changes_no_rules(game):
    world = World(game)
    page = as_gm(world, SHEETS[game])
    assert "What it loses or changes" in page.text
    library = page.confirm(role="adversary", name="Rival")
    assert "Rival is in your library now." in library.text
    shown = page.reply.context["roles"].abridged.foe
    stored = world.gm.adversaries.get().foe
    assert (stored.stats, stored.weapons) == (shown.stats, shown.weapons)
    assert not (Character.objects.exists() or rules_of(world.gm_access.campaign.rules_id).homebrew)


def test_an_adversary_is_added_once_and_a_namesake_is_numbered(monkeypatch):
    world = World()
    as_gm(world).confirm(role="adversary")
    assert "in your library already" in as_gm(world, key="2").confirm(role="adversary").text
    tougher = as_gm(world, VILLAIN.replace("STRENGTH 3D", "STRENGTH 4D"))
    monkeypatch.setattr(adversaries, "MAX_ADVERSARIES", 1)
    assert "Delete one first." in tougher.confirm(role="adversary").text
    monkeypatch.undo()
    assert "Moff Quarrel (2) is in your library now." in tougher.confirm(role="adversary").text


def test_a_players_ship_is_the_partys_unless_they_say_otherwise():
    world = World()
    pilot = world.active()
    world.active(owner=world.fellow, name="Another")
    page = pasted(ship_text(), world.player, world.campaign)
    assert page.roles == ["party", "piloted", "own"]
    assert list(page.reply.context["roles"].pilots) == [str(pilot.pk)]
    page.confirm()
    page.confirm(role="piloted", name="Mine")
    ships = world.campaign.characters.filter(kind="ship").order_by("name")
    assert [(ship.owner, ship.parent) for ship in ships] == [(None, None), (world.player, pilot)]


def test_an_npcs_ship_is_in_play_and_hidden_from_players():
    world = World()
    as_gm(world).confirm(role="npc")
    npc = Character.objects.get()
    as_gm(world, ship_text()).confirm(role="piloted")
    ship = npc.ships.get()
    assert (ship.is_active, ship.owner, ship.campaign) == (True, None, world.campaign)
    assert client_for(world.player).get(ship.get_absolute_url()).status_code == 404


def test_a_pilot_who_has_gone_since_the_preview_gets_no_ship():
    world = World()
    gone = world.active()
    world.active(name="Stays")
    page = pasted(ship_text(), world.player, world.campaign)
    characters.delete(world.access_to(gone))
    assert "Choose whose ship it is." in page.confirm(role="piloted", pilot=gone.pk).text
    assert not Character.objects.filter(kind="ship").exists()


def test_a_ship_outside_a_campaign_shares_its_pilots_rules():
    ana = account("ana")
    pilot = characters.create(ana, World().game)
    pasted(ship_text(), ana).confirm()
    assert pilot.ships.get().own_rules_id == pilot.own_rules_id


def test_an_enemy_ship_goes_to_the_library():
    world = World()
    as_gm(world, ship_text()).confirm(role="adversary")
    foe = world.gm.adversaries.get().foe
    assert (foe.name, foe.kind, foe["hull"]) == ("Gull", "ship", 12)


def test_a_stat_line_says_that_it_loses_what_was_kept_as_a_note():
    page = as_gm(World(), VILLAIN + "Special Abilities:\nRegeneration: heals a wound an hour.\n")
    lost = page.text.partition("What it loses or changes")[2].partition("</ul>")[0]
    assert "Regeneration: heals a wound an hour." in lost


def test_a_ships_scale_and_skill_are_previewed_by_name():
    block = (
        "Gull\nCraft: Light freighter\nScale: Starfighter\nSkill: Space transports\n"
        "Maneuverability: 1D\nSpace: 5\nHull: 4D+1\nShields: 1D+2\n"
    )
    sheet = pasted(block).sheet
    assert "Scale:</span> Starfighter" in sheet
    assert "Piloting skill:</span> Space Transports" in sheet
    assert "Hull:</span> 4D+1" in sheet


def test_after_back_a_new_guests_preview_is_sent_again_and_imports_nothing_more():
    client = Client(enforce_csrf_checks=True)
    sent = Page(client, client.get(PAGE)).form.fields | {"text": STAT_BLOCK}
    Page(client, client.post(PAGE, sent)).confirm()
    again = Page(client, client.post(PAGE, sent))
    assert "Preview · not saved yet" in again.text
    assert "You had already sent that" in again.confirm().text
    assert Character.objects.count() == 1

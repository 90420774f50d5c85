"""The Gear tab shows what is carried, and only the open item has forms."""

import re
from html import unescape

import pytest
from django.urls import reverse

from characters.operations import characters
from characters.operations.items import save_item
from characters.operations.sharing import set_link
from rulesets.core import Item
from rulesets.core.gear.changes import ItemChange
from tests.characters.views.sheet.gear_party import TUNED, Party, Tab, has, words_of
from tests.games import games_with_demos
from tests.rulesets import chaos
from tests.world import World, build_of, client_for

pytestmark = [pytest.mark.django_db, pytest.mark.any_database]
OF_AN_ITEM = {"gear-equip", "gear-drop", "gear-use"}


def test_a_changed_number_is_marked_for_the_whole_party_and_opens_its_working():
    party = Party(TUNED | {"note": "<b>Never</b> sold"})
    for user in (party.player, party.fellow):
        tab = Tab(party.rake, user)
        assert "Changed from the book: Damage 5D → 5D+2" in tab.words
        assert "<b>Never</b> sold" in tab.words
        assert "listed as 5D" in tab.working("5D+2")
    assert "How it got here" not in tab.working("4D")  # the pistol's, which is no Blaster skill


def test_numbers_that_the_rules_cannot_use_are_said_not_to_count():
    party = Party()
    party.rake.gear.filter(name="Blaster pistol").update(extras={"own": {"sparkle": 3}})
    assert "Its own numbers are not used. 'sparkle'" in Tab(party.rake).words


def test_a_change_that_waits_is_shown_beside_the_numbers_that_still_count():
    party = Party()
    tab = Tab(party.rake)
    pistol = build_of(party.rake).gear[0]
    knife = Item(name="Boot knife", kind="weapon", own={"damage": "3D", "skill": "melee-combat"})
    tuning = ItemChange(before=pistol, after=pistol.but(own={"damage": "6D"}))
    for change in (tuning, ItemChange(after=knife)):
        save_item(party.access_to(party.rake), change)
    tab.poll()
    assert re.search("Blaster pistol Damage 4D .* Waits for the GM: Damage 4D → 6D", tab.words)
    assert "Boot knife Not carried yet Waits for the GM" in tab.words
    assert "Waits for the GM" not in Tab(party.rake, party.fellow).words


def test_only_the_open_item_has_forms_and_it_stays_open_through_a_reply_and_a_poll():
    party = Party()
    assert not Tab(party.rake).actions & OF_AN_ITEM
    tab = Tab(party.rake, item="Blast vest")
    tab.post("gear-equip", item="Blast vest", equipped="1")
    assert "Blast vest is now worn." in tab.words
    party.award(party.rake, cp=1)
    assert tab.poll().status_code == 200
    assert set(re.findall(r'name="item" value="([^"]*)"', tab.html)) == {"Blast vest"}
    tab.post("gear-equip", item="Blast vest", equipped="0")
    assert "Blast vest is no longer worn." in tab.words


@pytest.mark.parametrize("price", ["40", "a lot"])
def test_with_no_scripts_a_press_leads_back_to_the_open_item(price):
    party = Party()
    tab = Tab(party.rake, item="Medpac")
    assert "Listed at 100 cr." in tab.words
    address = unescape(re.search(r'<form method="post" action="([^"]*/act/[^"]*)"', tab.html)[1])
    fields = {"action": "gear-drop", "item": "Medpac", "price": price, "quantity": 2}
    row = re.search(r'id="(\w+)" class="gear-row open"', tab.html)[1]
    assert tab.client.post(address, fields).url == f"{tab.address}#{row}"
    gear, credits = has(party.rake)
    assert (gear["Medpac"], credits) == ((1, 680) if price == "40" else (3, 600))


def test_an_item_that_has_gone_opens_nothing():
    tab = Tab(Party().rake, item="Thermal detonator", part="nowhere")
    assert "Medpac" in tab.words
    assert not tab.actions & OF_AN_ITEM


@pytest.mark.parametrize("opened", [{"item": "Medpac"}, {"part": "shop"}, {"part": "take"}])
def test_a_reader_gets_no_controls(opened):
    party = Party({"name": "Modified DL-44 (5D+1)"})
    tab = Tab(party.rake, party.fellow, **opened)
    assert "Medpac × 3" in tab.words
    assert tab.actions == set()
    assert "/gear/item/" not in tab.html


def test_a_link_shows_the_gear_and_nobody_else():
    party = Party(TUNED)
    Tab(party.rake).post("gear-give", target=party.kira.pk, item="Medpac", credits=5)
    set_link(party.access_to(party.rake), wanted=True)
    party.rake.refresh_from_db()
    url = reverse("shared-tab", args=[party.rake.share_token, "gear"])
    visitor = client_for(None)
    page = visitor.get(url).text
    assert "Changed from the book" in words_of(page)
    assert "Kira" not in page
    working = re.search(r'class="why" href="([^"]*)">5D\+2<', page)[1]
    assert "listed as 5D" in visitor.get(unescape(working)).text


def test_numbers_in_a_plain_name_lead_to_the_item_page():
    tab = Tab(Party({"name": "Modified DL-44 (5D+1)"}).rake)
    assert tab.words.count("Make its numbers count") == 1
    assert "gear/item/?name=Modified+DL-44+%285D%2B1%29" in tab.html


def test_three_hundred_items_are_paged_and_searched_and_the_open_one_is_always_there():
    party = Party(*({"name": f"Crate {number}"} for number in range(297)))
    assert len(Tab(party.rake).html) < 60_000
    assert "Crate 296" not in Tab(party.rake).words
    assert "Crate 296" in Tab(party.rake, **{"find.carried": "296"}).words
    assert "gear-drop" in Tab(party.rake, item="Crate 296").actions


def test_a_hold_shows_its_load_with_the_working_and_has_no_shop():
    world = World()
    ore = {"kind": "gear", "name": "Ore", "quantity": 3, "own": {"weight_kg": 50}}
    ship = world.active({"ship:x-wing": 1}, kind="ship", unowned=True, as_is=True, gear=[ore])
    tab = Tab(ship, world.player, part="shop")
    assert "Hold" in [one.label for one in tab.client.get(tab.url).context["tabs"]]
    assert "Cargo 150 of 110 kg 40 over" in tab.words
    assert "3 × 50 kg" in tab.working("150")
    assert "Shop" not in tab.words
    assert tab.post("gear-equip", item="Ore", equipped="1").status_code == 422
    tab.post("credits", way="gain", amount=70)
    assert has(ship) == ({"Ore": 3}, 70)


def test_the_dead_can_only_pass_things_on():
    party = Party()
    characters.set_status(party.access_to(party.rake), "dead")
    for user in (party.player, party.gm):
        tab = Tab(party.rake, user, item="Medpac")
        assert "gear-give" in tab.actions
        assert tab.actions <= {"gear-give", "undo-last"}
        assert not re.search(r'<fieldset id="panel"[^>]*disabled', tab.html)
        tab.post("gear-give", target=party.kira.pk, item="Medpac", credits=10)
    assert has(party.kira) == ({"Medpac": 2}, 20)
    tab.press("Undo: Rake gave")
    assert has(party.kira) == ({"Medpac": 1}, 10)


WITHOUT_CREDITS = [game for game in games_with_demos() if game.has_gear and not game.has_credits]


@pytest.mark.parametrize("game", WITHOUT_CREDITS, ids=lambda game: game.key)
def test_a_game_with_no_credits_has_gear_and_no_word_of_money(game):
    world = World(game.key)
    traits = chaos.demo_plans(game)[0]["characters"][0]["file"]["traits"]
    draft = world.draft(traits)
    step = client_for(world.player).get(f"{draft.get_absolute_url()}build/gear/")
    assert step.context["builder"].step.status == "Optional"
    assert "credit" not in words_of(step.text).lower()

    character = world.active(traits, as_is=True)
    Tab(character).post("gear-buy", name="Rope")
    for opened in ({"item": "Rope"}, {"part": "shop"}, {"part": "take"}):
        assert not re.search("credit|sell|price", Tab(character, **opened).words.lower())
    tab = Tab(character)
    assert tab.post("credits", way="gain", amount=5).status_code == 422
    assert tab.post("gear-drop", item="Rope", price=5).status_code == 422
    assert tab.post("gear-give", target="stash", credits=5).status_code == 422
    assert [item.name for item in build_of(character).gear] == ["Rope"]

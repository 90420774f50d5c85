"""Targets, options and quick rolls, as each game's first tab offers them."""

import pytest

from characters.models import Character
from characters.operations import campaigns, play, sharing
from tests.characters.views.sheet.phone import Phone, words_of
from tests.rulesets.fuzzer.offers import offers_in
from tests.tabletop import GAMES, LiveTable, fields_of
from tests.world import World, client_for

pytestmark = [pytest.mark.django_db, pytest.mark.any_database]


def add_foe(live_table, name, **fields):
    kind = live_table.game.encounter.kinds(live_table.game.rules())[0]
    live_table.move("add-foe", kind=kind.key, name=name, **fields)


def aim_of(reply):
    return reply.context["armoury"].aim()


def tiles_of(reply):
    return [tile.roll.name for tile in reply.context["roll_tiles"].tiles]


@pytest.mark.parametrize("game", GAMES)
def test_a_hidden_enemy_is_nowhere_on_a_players_sheet_and_odds_wait_for_the_gm(game):
    live_table = LiveTable(game)
    add_foe(live_table, "Sentry", note="Bribed")
    add_foe(live_table, "Lurker", hidden=1)
    live_table.move("start")
    phone = Phone(live_table.player, live_table.ansa)
    phone.address = "aim.target=2"
    for tab in phone.open().context["tabs"]:
        page = Phone(live_table.player, live_table.ansa, tab.key)
        page.address = phone.address
        html = page.open().text
        assert "Lurker" not in html
        assert "Bribed" not in html
    reply = phone.open()
    assert aim_of(reply).target.name == "Sentry"
    assert "% to hit" not in words_of(reply, "attacks")
    live_table.move("set-up", numbers_shown=1)
    assert "% to hit" in words_of(phone.open(), "attacks")


@pytest.mark.parametrize("game", GAMES)
def test_readers_and_shared_links_get_no_attacks_or_tiles(game):
    live_table = LiveTable(game)
    add_foe(live_table, "Sentry")
    live_table.move("start")
    sharing.set_link(live_table.access_to(live_table.ansa), wanted=True)
    live_table.ansa.refresh_from_db()
    by_link = client_for(None).get(f"/shared/{live_table.ansa.share_token}/")
    for reply in (by_link, Phone(live_table.fellow, live_table.ansa).open()):
        assert reply.status_code == 200
        for words in ("Sentry", "fight-attack", "fight-hit", "quick-rolls"):
            assert words not in reply.text


@pytest.mark.parametrize("game", GAMES)
def test_a_sheet_with_no_campaign_attacks_typed_numbers(game):
    live_table = LiveTable(game)
    campaigns.remove_member(live_table.gm_access, live_table.player.pk)
    phone = Phone(live_table.player, live_table.ansa)
    reply = phone.open()
    assert "Target’s numbers" in words_of(reply, "attacks")
    assert not reply.context["table_url"]
    offer = next(one for one in offers_in(reply.text) if one.action == "fight-attack")
    fields = offer.fixed | {"key": "a" * 32}
    reply = phone.press(fields.pop("action")[0], **fields)
    assert words_of(reply, "roll").startswith("Ansa attacked the target")


def test_an_npcs_sheet_aims_at_the_party_and_a_retired_one_is_in_no_fight():
    live_table = LiveTable("d6")
    vex = live_table.npc("Vex")
    live_table.move("add-npc", npc=vex.pk)
    live_table.move("start")
    reply = Phone(live_table.gm, vex).open()
    assert [one.name for one in aim_of(reply).targets] == ["Ansa", "Brin"]
    Character.objects.filter(pk=live_table.ansa.pk).update(status=Character.Status.RETIRED)
    reply = Phone(live_table.player, live_table.ansa).open()
    assert words_of(reply, "panel")
    assert [words_of(reply, part) for part in ("turn", "attacks", "incoming")] == [None] * 3


def test_the_chosen_target_outlasts_polls_and_gives_way_when_it_leaves():
    live_table = LiveTable("d6")
    add_foe(live_table, "Sentry")
    add_foe(live_table, "Officer")
    phone = Phone(live_table.player, live_table.ansa)
    assert aim_of(phone.poll()).target.name == "Sentry"
    phone.address = "aim.target=2"
    assert aim_of(phone.poll()).target.name == "Officer"
    assert "/play/skills/?aim.target=2" in phone.open().text
    live_table.move("remove-foe", foe="2")
    assert aim_of(phone.poll()).target.name == "Sentry"
    phone.address = "aim.target="
    assert aim_of(phone.poll()).target.id == ""


def test_an_option_that_cannot_be_read_stays_as_typed_and_gives_no_odds():
    world = World()
    phone = Phone(world.player, world.active())
    boxes = [one.field for one in aim_of(phone.open()).settings if not one.field.options]
    phone.address = f"aim.{boxes[0].name}=lots"
    reply = phone.poll()
    assert 'value="lots"' in reply.text
    assert aim_of(reply).problem
    assert "% to hit" not in words_of(reply, "attacks")


def test_without_scripts_a_button_puts_the_choice_in_the_address():
    live_table = LiveTable("d6")
    add_foe(live_table, "Sentry")
    phone = Phone(live_table.player, live_table.ansa)
    fields = {"action": "fight-attack", "attacker": live_table.ansa.pk, "target": "1", "aim": "1"}
    reply = phone.client.post(f"{phone.url}act/", fields)
    assert reply.url == f"{phone.url}?aim.target=1"
    assert not live_table.ansa.rolls.exists()


def test_a_roll_in_use_earns_a_tile_but_an_open_page_keeps_its_own():
    world = World()
    character = world.active()
    phone = Phone(world.player, character)
    first = phone.open()
    assert len(tiles_of(first)) == 6
    assert "Swimming" not in tiles_of(first)
    play.act(world.access_to(character), "roll", fields_of({"pool": "skill:swimming"}))
    phone.headers = {"X-Tiles": first.context["roll_tiles"].pin}
    assert tiles_of(phone.poll()) == tiles_of(first)
    assert tiles_of(phone.open()) == [*tiles_of(first)[:5], "Swimming"]
    phone.headers = {"X-Tiles": "tile=skill:gone"}
    assert "Swimming" in tiles_of(phone.poll())


@pytest.mark.parametrize(("words", "first"), [("swim", "Swimming"), ("4d+1", "4D+1")])
def test_the_search_box_finds_a_skill_or_reads_a_pool(words, first):
    world = World()
    phone = Phone(world.player, world.active())
    phone.address = f"find.roll={words.replace('+', '%2B')}"
    reply = phone.open()
    assert first in words_of(reply, "quick-rolls")
    tile = reply.context["roll_tiles"].tiles[0]
    assert phone.press(tile.roll.action, **tile.roll.fields)["X-Rolled"]


@pytest.mark.parametrize("game", GAMES)
def test_every_tile_rolls_or_leads_to_its_tab(game):
    live_table = LiveTable(game)
    phone = Phone(live_table.player, live_table.ansa)
    tiles = [one for one in offers_in(phone.open().text) if one.button["class"] == "roll-tile"]
    assert len(tiles) == 6
    for tile in tiles:
        fields = tile.fixed
        reply = phone.press(fields.pop("action")[0], **fields)
        assert reply.has_header("X-Rolled" if "data-roll" in tile.button else "X-Go")


@pytest.mark.parametrize(("game", "model"), [("d6", "ship:x-wing"), ("eote", "ship:yt-1300")])
def test_a_ship_tab_links_to_a_ship_only_for_those_who_may_see_it(game, model):
    live_table = LiveTable(game)
    ship = live_table.active({model: 1}, kind="ship", as_is=True, parent=live_table.ansa)
    link = f'href="{ship.get_absolute_url()}"'
    crewmate = Phone(live_table.fellow, live_table.brin, "ship")
    assert link in crewmate.open().text
    Character.objects.filter(pk=ship.pk).update(visibility=Character.Visibility.PRIVATE)
    assert link not in crewmate.open().text
    assert link in Phone(live_table.player, live_table.ansa, "ship").open().text

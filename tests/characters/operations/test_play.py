"""Actions at the table, as the app carries them out for any game."""

import pytest

from characters.models import Character, Roll
from characters.models.sql import companions
from characters.operations import play, undoing
from characters.queries.audit import audit
from rulesets.core import BadInput
from rulesets.core.play import Params
from tests.world import build_of, client_for


@pytest.fixture
def character_access(world):
    yield world.access_to(world.active())
    assert audit()[1] == []


def act(character_access, action, key="", **fields):
    return play.act(
        character_access, action, Params({name: str(v) for name, v in fields.items()}), key
    ).event


def test_a_retried_roll_is_the_same_roll(character_access):
    first, second = (act(character_access, "roll", "tap", pool="skill:blaster") for _ in range(2))
    assert first.roll == second.roll == Roll.objects.get()


def test_a_point_spent_on_a_roll_amends_it_and_undo_takes_both_back(character_access):
    roll = act(character_access, "roll", pool="skill:dodge", real="2 3 4").roll
    assert roll.real and "10" in roll.summary
    event = act(character_access, "spend-cp", roll=roll.pk, real="5")
    assert "15" in Roll.objects.get().summary
    assert build_of(character_access.character).balances["cp"] == 4
    for _ in range(2):
        play.undo_action(character_access, event.pk)
    assert Roll.objects.get().summary == roll.summary
    assert build_of(character_access.character).balances["cp"] == 5


def test_an_amended_roll_keeps_the_players_own_label(character_access):
    roll = act(
        character_access, "roll", pool="skill:dodge", real="2 3 4", label="Under the door"
    ).roll
    act(character_access, "spend-cp", roll=roll.pk, real="5")
    assert Roll.objects.get().label == "Under the door (Dodge)"


def test_gear_is_bought_through_the_ledger_and_undone_with_its_price(character_access):
    purse = build_of(character_access.character).balances["credits"]
    event = act(character_access, "gear-buy", ware="weapon:blaster-pistol")
    build = build_of(character_access.character)
    assert ([item.name.lower() for item in build.gear], build.balances["credits"]) == (
        ["blaster pistol"],
        purse - 500,
    )
    play.undo_action(character_access, event.pk)
    build = build_of(character_access.character)
    assert (build.gear, build.balances["credits"]) == ((), purse)


def test_the_ledger_alone_cannot_refund_gear_that_is_still_held(world, character_access):
    entry = act(character_access, "gear-buy", ware="weapon:blaster-pistol").entry
    with pytest.raises(BadInput, match="Gear changed hands"):
        undoing.undo(world.access_to(character_access.character, world.gm), entry.sequence)


def test_a_plain_roll_redraws_only_the_drawer_and_disturbs_no_other_sheet(world, character_access):
    client = client_for(world.player)
    watched = world.active().get_absolute_url()
    stamp = client.get(watched).context["stamp"]
    data = {"action": "roll", "pool": "skill:dodge", "real": "2 3 4"}
    url = f"{character_access.character.get_absolute_url()}play/skills/act/"
    reply = client.post(url, data, headers={"HX-Request": "true"}).content
    assert b'id="roll"' in reply and b"spend-cp" in reply and b'id="sheet"' not in reply
    assert client.get(watched, {"seen": stamp}).status_code == 204


def test_gear_that_cannot_be_paid_for_is_not_gained(character_access):
    with pytest.raises(BadInput, match="costs 5,000 credits"):
        act(character_access, "gear-buy", ware="weapon:e-web")
    assert build_of(character_access.character).gear == ()


def test_only_the_last_action_can_be_undone(character_access):
    first = act(character_access, "credits", way="gain", amount="1,000")
    second = act(character_access, "credits", way="set", amount=7)
    with pytest.raises(BadInput, match="Only the last"):
        play.undo_action(character_access, first.pk)
    assert build_of(character_access.character).balances["credits"] == 7
    play.undo_action(character_access, second.pk)
    assert play.last_action(character_access.character) == first


def test_a_gm_only_roll_is_hidden_from_the_rest_of_the_party(world, character_access):
    roll = act(character_access, "roll", pool="skill:con", label="Lying to Bram", gm_only=1).roll
    log = f"{character_access.character.get_absolute_url()}play/log/"
    for user, sees in ((world.player, True), (world.gm, True), (world.fellow, False)):
        client = client_for(user)
        assert (client.get(roll.get_absolute_url()).status_code == 200) == sees
        assert (b"Lying to Bram" in client.get(log).content) == sees


def test_a_label_stays_text_in_the_page_and_in_bbcode(world, character_access):
    roll = act(character_access, "roll", pool="skill:con", label="<b>[url=x]hi").roll
    page = client_for(world.player).get(roll.get_absolute_url()).content.decode()
    bbcode = page.split('id="bbcode"')[1]
    assert "<b>[url" not in page and "[url=x]" not in bbcode


def test_an_action_works_as_a_plain_post_and_the_poll_then_has_news(world, character_access):
    client = client_for(world.player)
    tab = f"{character_access.character.get_absolute_url()}play/gear/"
    stamp = client.get(tab).context["stamp"]
    assert client.get(tab, {"seen": stamp}).status_code == 204
    reply = client.post(f"{tab}act/", {"do": "action=credits&way=set&amount=12"})
    assert (reply.url, build_of(character_access.character).balances["credits"]) == (tab, 12)
    assert client.get(tab, {"seen": stamp}).status_code == 200


def test_a_party_is_its_players_and_ships_in_play_and_no_npcs(world, character_access):
    def ship(**fields):
        return world.active({"ship:yt-1300": 1}, kind="ship", unowned=True, **fields)

    mate = world.active()
    ours = ship()
    villain = world.active(kind="npc", unowned=True)
    theirs = ship(parent=villain)
    world.draft()
    assert companions(character_access.character) == [mate, ours]
    assert theirs in companions(villain)
    Character.objects.update(campaign=None)
    villain.refresh_from_db()
    assert companions(villain) == [theirs]

"""An attack on the sheets of those in it, in the small game of tests/skirmish.py."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from characters.models import LoggedAttack, Roll
from characters.operations import play, play_events
from characters.operations.encounter import undo_move
from rulesets.core import BadInput
from tests.characters.views.sheet.phone import Phone, words_of
from tests.tabletop import LiveTable, Loaded, fields_of
from tests.world import build_of, client_for

pytestmark = pytest.mark.any_database


@pytest.fixture
def phone(brawl):
    return Phone(brawl.player, brawl.ansa)


@pytest.fixture
def falls(monkeypatch):
    """`falls(3, 4)` decides the server's next dice."""
    return lambda *faces: monkeypatch.setattr(play_events, "DICE", Loaded(*faces))


def shoot(phone, brawl, **fields):
    return phone.press("fight-attack", attacker=brawl.ansa.pk, target=brawl.thug, **fields)


def test_one_press_shows_the_roll_the_damage_and_the_result(brawl, phone, falls):
    falls(3, 4, 5)
    reply = shoot(phone, brawl)
    assert reply["X-Rolled"]
    drawer = words_of(reply, "roll")
    assert drawer.startswith("Ansa attacked Thug (Gun) Hurt Attack 8")
    assert words_of(reply, "open-rolls") == "Attack Damage"
    assert reply.context["drawer"].roll.label == "Damage"
    assert brawl.wounds() == 4


def test_an_enemys_numbers_reach_a_player_only_when_the_gm_shows_them(brawl, phone, falls):
    brawl.move("edit-foe", foe=brawl.thug, armour=73)
    falls(3, 4, 5)
    replies = [shoot(phone, brawl), Phone(brawl.player, brawl.ansa, "log").open()]
    replies += [phone.client.get(roll.get_absolute_url()) for roll in Roll.objects.all()]
    assert "Armour hidden" in words_of(replies[0], "roll")
    for reply in replies[1:]:
        assert "73" not in words_of(reply, "main").split()
    assert "73" not in words_of(replies[0], "roll").split()
    brawl.move("set-up", numbers_shown=1)
    phone.address = f"attack={LoggedAttack.objects.get().pk}"
    assert "Armour 73" in words_of(phone.open(), "roll")


@pytest.mark.parametrize("tab", ["play", "log"])
def test_an_attack_waits_on_every_tab_of_its_target_and_on_no_other_sheet(brawl, tab):
    brawl.attack(brawl.thug, brawl.ansa, 4, 4)
    waiting = words_of(Phone(brawl.player, brawl.ansa, tab).open(), "incoming")
    assert waiting.startswith("Thug attacked Ansa (Gun) Attack 8 Dodge")
    assert words_of(Phone(brawl.fellow, brawl.brin, tab).open(), "incoming") == ""
    assert words_of(Phone(brawl.fellow, brawl.ansa, tab).open(), "incoming") is None


def test_an_attack_arrives_by_poll_outlasts_the_scene_and_shows_its_result(brawl, phone, falls):
    seen = phone.open().context["stamp"]
    assert phone.poll(seen).status_code == 204
    logged = brawl.attack(brawl.thug, brawl.ansa, 4, 4)
    assert "Dodge" in words_of(phone.poll(seen), "incoming")
    brawl.move("group", name="calm")
    assert "Dodge" in words_of(phone.poll(seen), "incoming")
    falls(6, 6)
    reply = phone.press("fight-answer", attack=logged.pk, question="defence", choice="dodge")
    assert words_of(reply, "incoming") == ""
    assert words_of(reply, "open-standing") == "Miss Attack 8 Needed 12"


def test_an_attack_on_the_partys_ship_waits_on_all_its_crew(brawl):
    ship = brawl.active({}, name="Kestrel", kind="ship", unowned=True, as_is=True)
    brawl.attack(brawl.thug, ship, 4, 4)
    for user, sheet in (
        (brawl.player, brawl.ansa),
        (brawl.fellow, brawl.brin),
        (brawl.player, ship),
    ):
        assert "Thug attacked Kestrel (Gun)" in words_of(Phone(user, sheet).open(), "incoming")


def test_hits_that_needed_no_answer_are_announced_until_the_player_acts(brawl, phone):
    brawl.act(brawl.ansa, "strain", to=9)
    brawl.attack(brawl.thug, brawl.ansa, 1, 1)
    brawl.attack(brawl.thug, brawl.ansa, 4, 4, 2, weapon="bomb")
    reply = phone.poll()
    assert words_of(reply, "incoming") == "Thug attacked Ansa (Gun): Miss"
    assert words_of(reply, "last-action") == "Thug attacked Ansa (Bomb): Hurt. Undo"
    assert words_of(phone.press("strain", to=0), "incoming") == ""


def test_an_open_drawer_follows_the_gms_nod_and_keeps_to_its_roll(brawl, phone, falls):
    brawl.move("set-up", nod=1)
    falls(3, 4, 5)
    reply = shoot(phone, brawl)
    assert words_of(reply, "open-standing") == "A hit, which waits for the GM"
    assert "waits for the GM" in words_of(reply, "incoming")
    logged = LoggedAttack.objects.get()
    brawl.press(brawl.gm, "nod", attack=logged.pk)
    assert words_of(phone.poll(), "roll") is None
    phone.headers = {"X-Drawer": f"attack={logged.pk}&roll={logged.rolls['attack']}"}
    reply = phone.poll(reply.context["stamp"])
    assert words_of(reply, "open-standing").startswith("Hurt")
    assert reply.context["drawer"].roll.label == "Attack"


def test_a_point_spent_in_the_drawer_overturns_the_verdict_there_and_in_the_log(
    brawl, phone, falls
):
    falls(2, 2, 5)
    assert words_of(shoot(phone, brawl), "open-standing").startswith("Miss")
    reply = phone.press("push", roll=Roll.objects.get().pk)
    assert words_of(reply, "open-standing").startswith("Hurt Attack 7")
    log = words_of(Phone(brawl.player, brawl.ansa, "log").open(), "panel")
    assert log.startswith("Ansa attacked Thug (Gun) : Hurt")
    assert "Miss" not in log


def test_an_undone_attack_is_struck_on_its_permalink_and_in_the_log(brawl, phone, falls):
    falls(3, 4, 5)
    shoot(phone, brawl)
    assert phone.press("fight-undo", attack=LoggedAttack.objects.get().pk)["X-Undone"]
    assert brawl.wounds() == 0
    for user in (brawl.player, brawl.fellow):
        permalink = client_for(user).get(Roll.objects.first().get_absolute_url())
        assert "Undone" in words_of(permalink, "open-standing")
        assert "attack undone" in permalink.text
        assert "entry undone" in Phone(user, brawl.ansa, "log").open().text


def test_a_reader_sees_an_attack_but_no_buttons_and_never_a_secret_one(brawl):
    shown = brawl.attack(brawl.ansa, brawl.thug, 1, 1)
    secret = brawl.attack(brawl.ansa, brawl.thug, 1, 1, weapon="bomb", gm_only=1)
    reader = Phone(brawl.fellow, brawl.ansa, "log")
    assert "Bomb" not in words_of(reader.open(), "panel")
    reader.address = f"attack={shown.pk}"
    assert "Miss" in words_of(reader.open(), "roll")
    assert "fight-undo" not in reader.open().text
    for asked in (secret.pk, 999, "x", "9" * 30):
        reader.address = f"attack={asked}"
        assert reader.open().status_code == 404
    own = Phone(brawl.fellow, brawl.brin)
    own.headers = {"X-Drawer": f"attack={secret.pk}"}
    assert words_of(own.poll(), "roll") is None


def test_the_banner_follows_the_table_and_done_ends_a_turn(brawl, phone):
    assert words_of(phone.open(), "turn") is None
    seen = phone.open().context["stamp"]
    brawl.move("sit-out", who=brawl.brin.pk, out=1)
    brawl.move("start")
    reply = phone.poll(seen)
    assert words_of(reply, "turn") == "Your turn Round 1 Done"
    assert 'data-every="2"' in reply.text
    assert words_of(Phone(brawl.fellow, brawl.brin, "log").open(), "turn") == (
        "Ansa acts Round 1 · You sit out"
    )
    reply = phone.press("done", who=brawl.ansa.pk, round=1)
    assert words_of(reply, "turn") == "Thug acts Round 1 · You are done"
    assert phone.press("done", who=brawl.ansa.pk, round=1).status_code == 422


def test_it_all_works_alone_and_with_no_scripts(brawl, falls):
    alone = brawl.alone("Oda")
    phone = Phone(brawl.player, alone)
    fields = {"action": "fight-hit", "target": alone.pk, "total": 9, "damage": 2, "key": "a" * 32}
    reply = phone.client.post(f"{phone.url}act/", fields, follow=True)
    assert "An attack on Oda" in words_of(reply, "roll")
    assert "Stand" in words_of(phone.open(), "incoming")
    fields = {"action": "fight-answer", "attack": LoggedAttack.objects.get().pk, "choice": "stand"}
    reply = phone.client.post(f"{phone.url}act/", fields | {"key": "b" * 32}, follow=True)
    assert words_of(reply, "open-standing").startswith("Hurt")
    assert brawl.strain(alone) == 2
    assert phone.press("done", who=alone.pk).status_code == 422


def test_with_no_fight_a_sheet_reads_nobody_else(brawl, phone):
    brawl.move("remove-foe", foe=brawl.thug)
    with CaptureQueriesContext(connection) as queries:
        phone.open()
    assert not [query for query in queries if brawl.brin.pk.hex in query["sql"].replace("-", "")]


def test_an_attack_that_the_player_ended_with_a_point_is_never_news(brawl, phone, falls):
    logged = brawl.attack(brawl.thug, brawl.ansa, 4, 4)
    falls(3, 3, 2)
    phone.press("fight-answer", attack=logged.pk, question="defence", choice="dodge")
    phone.press("push", roll=brawl.ansa.rolls.get().pk)
    play.act(brawl.access_to(brawl.ansa, brawl.gm), "strain", fields_of({"to": 5}))
    assert words_of(phone.poll(), "incoming") == ""


def test_only_an_attack_on_the_sheet_is_reported_in_red(brawl, phone, falls):
    brawl.move("set-up", nod=1)
    falls(3, 4, 5)
    shoot(phone, brawl)
    brawl.press(brawl.gm, "nod", attack=LoggedAttack.objects.get().pk)
    assert 'class="last"' in phone.poll().text
    brawl.act(brawl.ansa, "strain", to=9)
    brawl.attack(brawl.thug, brawl.ansa, 1, 1)
    assert 'class="last news"' in phone.poll().text


def test_only_the_table_undoes_what_its_clock_did_to_a_sheet(db):
    table = LiveTable("ush")
    sheet = table.access_to(table.ansa)
    table.move("start")
    for action, fields in [
        ("switch", {"weapon": "lightsabre"}),
        ("ready", {"schtick": "forward-guard"}),
        ("tap", {"schtick": "forward-guard"}),
    ]:
        play.act(sheet, action, fields_of(fields))
    table.move("next-round")
    bar = words_of(Phone(table.player, table.ansa).open(), "last-action")
    assert bar == "Ended the turn. Spent: Forward Guard."
    with pytest.raises(BadInput, match="undone there"):
        play.undo_action(sheet, play.last_action(table.ansa).pk)
    undo_move(table.gm_access, table.screen().stored.moves)
    assert build_of(table.ansa).play["tapped"] == ["forward-guard"]


def test_the_banner_tells_of_a_refresh_turn_for_that_turn_only(db):
    table = LiveTable("ush")
    table.move("start", party=6, foes=1, dice=Loaded(5))
    phone = Phone(table.player, table.ansa)
    phone.open()
    table.move("draw", dice=Loaded(1))
    assert "Turn 1 · Refresh" in words_of(phone.poll(), "turn")
    table.move("next-round", dice=Loaded(6, 1, 5))
    assert "Refresh" not in words_of(phone.poll(), "turn")


def test_an_attack_is_signed_by_its_player_after_the_gms_nod(brawl):
    brawl.move("set-up", nod=1)
    logged = brawl.attack(brawl.ansa, brawl.thug, 4, 4, 3)
    brawl.press(brawl.gm, "nod", attack=logged.pk)
    log = words_of(Phone(brawl.player, brawl.ansa, "log").open(), "panel")
    assert f"{brawl.player} ·" in log
    assert f"{brawl.gm} ·" not in log

"""A keyed call takes effect once, and its key serves no other call."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest
from django.db import connection

from characters.models import Character, KeyedCall
from characters.operations import account_deletion, ledger
from tests.characters.api.test_calls import post
from tests.world import World, api_client, build_of

DODGE = {"skill:dodge": "0D+1"}
CON = {"skill:con": "0D+1"}
AWARD = ("awards", {"amounts": {"cp": 1}})
GRANT = ("grants", {"changes": DODGE, "reason": ""})
SPEND = ("spends", {"amounts": {"cp": 1}})
REQUEST = ("requests", {"changes": DODGE})
ROLL = ("rolls", {"fields": {"pool": "skill:dodge"}})
SWITCH = ("rolls", {"action": "switch", "fields": {"actions": 2}})

# A call, and another that must not get by with its key.
RECORDED = [
    (AWARD, ("awards", {"amounts": {"cp": 2}})),
    (AWARD, ("awards", {"amounts": {"cp": 1}, "bonus": True})),
    (AWARD, ("awards", {"amounts": {"cp": 1}, "reason": "Daring"})),
    (("awards", {"amounts": {"cp": 1, "credits": 1}}), AWARD),
    (AWARD, SPEND),
    (SPEND, GRANT),
    (SPEND, ("spends", {"amounts": {"cp": 2}})),
    (GRANT, ("grants", {"changes": CON, "reason": ""})),
    (REQUEST, ("requests", {"changes": CON})),
    (REQUEST, ("requests", {"changes": DODGE, "note": "Please"})),
    (REQUEST, ("requests", {"changes": DODGE, "flags": {"used": False}})),
]
ACTIONS = [
    (ROLL, ("rolls", {"fields": {"pool": "skill:con"}})),
    (ROLL, SWITCH),
    (SWITCH, ROLL),
    (SWITCH, ("rolls", {"action": "switch", "fields": {"actions": 3}})),
]


def send(client, character, call, key="k"):
    path, body = call
    return post(client, f"characters/{character.pk}/{path}", body | {"key": key})


def state_of(character):
    stored = Character.objects.get(pk=character.pk)
    counts = [rows.count() for rows in (stored.entries, stored.requests, stored.events)]
    return stored.play, stored.revision, counts


@pytest.mark.parametrize(("call", "other"), RECORDED + ACTIONS)
def test_a_key_repeats_its_own_call_and_refuses_another(world, call, other):
    gm = api_client(world.gm)
    tessa = world.active()
    first = send(gm, tessa, call)
    done = state_of(tessa)
    refused = send(gm, tessa, other)
    again = send(gm, tessa, call)
    assert first.status_code == 200 and "Idempotent-Replayed" not in first
    assert refused.status_code == 409 and "did nothing" in refused.json()["error"]
    assert again.json() == first.json() and again["Idempotent-Replayed"] == "true"
    assert state_of(tessa) == done


def test_a_late_repeat_of_an_unlogged_action_does_not_undo_a_newer_one(world):
    player = api_client(world.player)
    tessa = world.active()
    first = send(player, tessa, SWITCH).json()
    newer = send(player, tessa, ACTIONS[-1][1], key="newer").json()
    assert not tessa.events.exists() and newer["play"] != first["play"]
    assert send(player, tessa, SWITCH).json() == first
    assert state_of(tessa)[0] == newer["play"]


def test_a_repeat_may_be_written_differently(world):
    gm = api_client(world.gm)
    tessa = world.active()
    first = send(gm, tessa, ("awards", {"amounts": {"cp": 1, "credits": 1}}))
    again = send(
        gm, tessa, ("awards", {"bonus": False, "amounts": {"credits": 1, "cp": 1}}), key=" k "
    )
    assert again.json() == first.json()


def test_one_key_serves_each_character_and_each_set_of_calls(world):
    player = api_client(world.player)
    for character in (world.active(), world.active(name="Bram")):
        for call in (SPEND, REQUEST, ROLL):
            assert send(player, character, call).status_code == 200
        assert build_of(character).balances["cp"] == 5 - 1 - 3
        assert character.rolls.count() == 1


def test_another_users_call_is_a_different_call(world):
    tessa = world.active()
    secret = ("rolls", {"fields": {"pool": "skill:dodge", "gm_only": True}})
    send(api_client(world.gm), tessa, secret)
    assert send(api_client(world.player), tessa, secret).status_code == 409
    assert send(api_client(world.outsider), tessa, secret).status_code == 404


def test_a_refused_call_leaves_its_key_free_and_no_key_is_no_promise(world):
    player = api_client(world.player)
    tessa = world.active()
    assert send(player, tessa, ("spends", {"amounts": {"cp": 99}})).status_code == 422
    for key in ("k", "", "", " "):
        send(player, tessa, SPEND, key)
    assert build_of(tessa).balances["cp"] == 5 - 4
    assert KeyedCall.objects.count() == 1


@pytest.mark.parametrize(("call", "other"), RECORDED)
def test_an_older_key_is_compared_with_what_it_did(world, call, other):
    gm = api_client(world.gm)
    tessa = world.active()
    first = send(gm, tessa, call)
    KeyedCall.objects.all().delete()  # which leaves what the first release stored
    done = state_of(tessa)
    assert send(gm, tessa, other).status_code == 409
    assert send(gm, tessa, call).json() == first.json()
    assert state_of(tessa) == done


def test_an_older_milestone_is_known_by_its_name(db):
    fate = World("fate")
    hero = fate.draft({})
    ledger.open_ledger(hero, build_of(hero))
    entry = ledger.award(fate.access_to(hero, fate.gm), {}, "significant", key="k")
    gm = api_client(fate.gm)
    assert send(gm, hero, ("awards", {"milestone": "major"})).status_code == 409
    again = send(gm, hero, ("awards", {"milestone": "significant"}))
    assert again.json()["sequence"] == entry.sequence


def test_an_older_key_of_a_roll_is_refused_and_never_rolls_again(world):
    player = api_client(world.player)
    tessa = world.active()
    send(player, tessa, ROLL)
    KeyedCall.objects.all().delete()
    reply = send(player, tessa, ROLL)
    assert reply.status_code == 409 and "took effect" in reply.json()["error"]
    assert tessa.rolls.count() == 1


def test_stored_replies_go_with_the_account_that_they_name(world):
    send(api_client(world.player), world.active(), SPEND)
    account_deletion.delete_account(world.player)
    assert not KeyedCall.objects.exists()


def test_of_calls_that_race_with_one_key_one_takes_effect(transactional_db):
    world = World()
    start = Barrier(4)
    tessa = world.active()

    def award(client, points):
        try:
            start.wait()
            return send(client, tessa, ("awards", {"amounts": {"cp": points}}))
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        replies = list(pool.map(award, [api_client(world.gm) for _ in range(4)], [1, 1, 2, 2]))
    assert sorted(reply.status_code for reply in replies) == [200, 200, 409, 409]
    (given,) = {reply.json()["amounts"]["cp"] for reply in replies if reply.status_code == 200}
    assert build_of(tessa).balances["cp"] == 5 + given

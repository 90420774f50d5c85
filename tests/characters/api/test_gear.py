"""Listing and editing gear through the API."""

import pytest
from django.urls import reverse

from characters.models import AdvanceRequest
from characters.operations.approvals import stamp_of
from tests.characters.operations.gear.test_items import HEAVY, Rake
from tests.world import api_client, build_of


@pytest.fixture
def rake(world):
    return Rake(world)


def call(rake, route, body=None, user=None):
    client = api_client(user or rake.world.player)
    url = reverse(f"api:{route}", args=[rake.character.pk])
    if body is None:
        return client.get(url)
    return client.post(url, body, content_type="application/json")


def test_the_list_has_effective_numbers_and_marks(rake):
    rake.save(HEAVY, {"damage": "5D+1"}, user=rake.world.gm)
    heavy, _, flask = call(rake, "gear").json()["items"]
    assert (heavy["numbers"]["damage"], heavy["numbers"]["long"]) == ("5D+1", 50)
    assert heavy["marks"] == [
        {"field": "damage", "label": "Damage", "before": "5D", "after": "5D+1"}
    ]
    assert (flask["base"], flask["numbers"], flask["marks"]) == ("", {}, [])


def test_an_edit_waits_under_the_same_policy_and_only_editors_see_that(rake):
    saved = call(rake, "gear-edit", {"item": HEAVY, "numbers": {"damage": "6D"}}).json()
    assert saved["items"][0]["numbers"]["damage"] == "5D"
    assert [one["request"] for one in saved["waiting"]] == [saved["request"]]
    assert call(rake, "gear", user=rake.world.fellow).json()["waiting"] == []
    asked = AdvanceRequest.objects.get(pk=saved["request"])
    approve = reverse("api:approve", args=[asked.pk])
    body = {"stamp": stamp_of(asked)}
    decided = api_client(rake.world.gm).post(approve, body, content_type="application/json").json()
    assert (decided["kind"], decided["status"], decided["item"]) == ("gear", "approved", HEAVY)
    assert rake.gear[HEAVY].own == {"damage": "6D"}


def test_an_edit_leaves_the_numbers_that_it_does_not_name_and_null_clears_one(rake):
    rake.allow()
    call(rake, "gear-edit", {"item": HEAVY, "numbers": {"damage": "6D", "ammo": 5}})
    call(rake, "gear-edit", {"item": HEAVY, "name": "Lucky", "numbers": {"damage": None}})
    assert rake.gear["Lucky"].own == {"ammo": 5}


def test_a_keyed_call_takes_effect_once_and_its_key_serves_no_other(rake):
    body = {"name": "Flask", "quantity": 2, "key": "one"}
    first = call(rake, "gear", body)
    assert call(rake, "gear", body).json() == first.json()
    assert rake.gear["Flask"].quantity == 3
    assert call(rake, "gear-remove", {"item": "Flask", "key": "one"}).status_code == 409


def test_removing_with_a_price_sells(rake):
    call(rake, "gear-remove", {"item": "Blaster pistol", "quantity": 2, "price": 100})
    assert rake.gear["Blaster pistol"].quantity == 1
    assert build_of(rake.character).balances["credits"] == 200


def test_a_draft_adds_at_the_listed_price_and_removes(world):
    rake = Rake(world, world.draft())
    added = call(rake, "gear", {"base": "weapon:blaster-pistol"}).json()
    assert (added["name"], added["items"][0]["price"]) == ("Blaster pistol", 500)
    assert call(rake, "gear-remove", {"item": "Blaster pistol"}).json()["items"] == []


@pytest.mark.parametrize(
    ("route", "body", "words"),
    [
        ("gear", {}, "name"),
        ("gear", {"name": "A", "base": "vehicle"}, "no numbers for gear of this kind"),
        ("gear", {"name": "A", "numbers": {"damage": "3D"}}, "no numbers for gear of this kind"),
        ("gear", {"name": "A", "price": 5}, "Only a draft"),
        ("gear-edit", {"item": "Hat", "name": "Cap"}, "no longer has"),
        ("gear-edit", {"item": HEAVY, "numbers": {"damage": "x"}}, "not a die code"),
        ("gear-edit", {"item": HEAVY, "numbers": {"price": 1}}, "not one of its numbers"),
        ("gear-edit", {"item": HEAVY, "note": "A", "quantity": 2}, "only 1"),
        ("gear-remove", {"item": "Flask", "quantity": 2}, "from 1 to 1"),
    ],
)
def test_what_cannot_be_done_is_refused_and_changes_nothing(rake, route, body, words):
    before = rake.gear
    reply = call(rake, route, body)
    assert reply.status_code == 422
    assert words in reply.json()["error"]
    assert rake.gear == before


@pytest.mark.parametrize(
    ("numbers", "message"),
    [
        ({"ammo": -1}, "ammo: Enter a whole number from 0 to 10,000."),
        ({"ammo": 10**12}, "ammo: Enter a whole number from 0 to 10,000."),
        ({"long": 1.5}, "long: Enter a whole number from 0 to 100,000."),
        ({"short": 30}, "short: The ranges must run from short to long."),
        ({"damage": "99D"}, "damage: 99D is too many dice. The limit is 30D."),
        ({"energy": "perhaps"}, "energy: Give true or false."),
        ({"blast_radius": [-1]}, "blast_radius: Enter a whole number from 0 to 100,000."),
        ({"blast_radius": [1] * 5}, "blast_radius: Give a list of at most 4."),
    ],
)
def test_a_number_out_of_range_is_refused_in_the_pages_words(rake, numbers, message):
    reply = call(rake, "gear-edit", {"item": HEAVY, "numbers": numbers})
    assert reply.status_code in (400, 422)
    assert message in reply.json().values()

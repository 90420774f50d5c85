"""Moving things, awarding items and reading the stash through the API."""

import pytest

from characters.operations import campaigns
from characters.queries.audit import audit
from rulesets.core.gear.moves import STASH
from tests.characters.views.stash.crew import MEDPAC, Crew, id_of
from tests.world import api_client, build_of


@pytest.fixture
def crew(db):
    crew = Crew("d6")
    crew.stock(crew.ansa, MEDPAC.but(quantity=3), credits=100)
    yield crew
    assert audit()[1] == []


def post(user, path, body=None):
    return api_client(user).post(f"/api/v1/{path}", body or {}, content_type="application/json")


def get(user, path):
    return api_client(user).get(f"/api/v1/{path}").json()


def transfers_of(character):
    return f"characters/{character.pk}/transfers"


def test_a_gift_takes_effect_once_for_its_key_and_reads_the_same_in_the_list(crew):
    body = {"to": id_of(crew.brin), "item": "Medpac", "quantity": 2, "key": "one"}
    first = post(crew.player, transfers_of(crew.ansa), body)
    again = post(crew.player, transfers_of(crew.ansa), body)
    assert again.json() == first.json() and again["Idempotent-Replayed"] == "true"
    assert first.json()["moves"] == [
        {"from": id_of(crew.ansa), "to": body["to"], "item": "Medpac", "quantity": 2, "credits": 0}
    ]
    assert post(crew.player, transfers_of(crew.ansa), body | {"quantity": 1}).status_code == 409
    assert crew.has(crew.brin) == ({"Medpac": 2}, 0)
    assert get(crew.player, transfers_of(crew.brin)) == [first.json()]


def test_one_key_serves_once_on_each_character(crew):
    crew.stock(crew.brin, credits=5)
    for character in (crew.ansa, crew.brin):
        post(crew.gm, transfers_of(character), {"to": STASH, "credits": 5, "key": "tithe"})
    assert crew.has() == ({}, 10)


def test_things_go_through_the_stash_and_a_hold(crew):
    ship = crew.ship()
    post(crew.player, transfers_of(crew.ansa), {"to": STASH, "item": "Medpac", "credits": 30})
    stash = get(crew.fellow, f"campaigns/{crew.campaign.pk}/stash")
    assert ([item["name"] for item in stash["items"]], stash["credits"]) == (["Medpac"], 30)
    post(crew.fellow, transfers_of(ship), {"from": STASH, "item": "Medpac"})
    taken = post(crew.fellow, transfers_of(crew.brin), {"from": id_of(ship), "item": "Medpac"})
    assert taken.json()["moves"][0]["from"] == id_of(ship)
    assert (crew.has(crew.brin), crew.has()) == (({"Medpac": 1}, 0), ({}, 30))


@pytest.mark.parametrize(
    "body",
    [
        {"item": "Medpac"},
        {"to": STASH},
        {"to": "outside", "item": "Medpac"},
        {"from": "outside", "credits": 5},
        {"to": STASH, "from": STASH, "credits": 5},
        {"to": STASH, "item": "Medpac", "quantity": 0},
        {"to": STASH, "item": "Medpac", "quantity": 4},
        {"to": STASH, "item": "Medpac", "credits": 101},
        {"to": STASH, "item": "Comlink"},
    ],
)
def test_a_bad_transfer_is_refused_in_a_sentence(crew, body):
    reply = post(crew.gm, transfers_of(crew.ansa), body)
    assert reply.status_code == 422 and reply.json()["error"]
    assert crew.has(crew.ansa) == ({"Medpac": 3}, 100)


def test_a_player_cannot_take_from_anothers_sheet(crew):
    body = {"from": id_of(crew.ansa), "credits": 1}
    assert post(crew.fellow, transfers_of(crew.brin), body).status_code == 403


def test_a_transfer_is_undone_by_its_id_or_by_either_entry(crew):
    gift = crew.give(crew.player, crew.ansa, crew.brin, credits=40)
    assert post(crew.fellow, f"{transfers_of(crew.brin)}/{gift.pk}/undo").status_code == 403
    assert post(crew.player, f"{transfers_of(crew.ansa)}/{gift.pk}/undo").json()["undone"]
    crew.give(crew.player, crew.ansa, crew.brin, item="Medpac")
    entry = get(crew.gm, f"characters/{crew.brin.pk}/ledger")[0]
    assert (entry["items"], entry["transfer"]) == ({"Medpac": 1}, id_of(crew.latest))
    undone = post(crew.gm, f"characters/{crew.brin.pk}/ledger/{entry['sequence']}/undo").json()
    assert undone["message"].endswith("1 × Medpac went back from Brin to Ansa.")
    assert crew.has(crew.ansa) == ({"Medpac": 3}, 100)


def test_a_player_is_not_listed_an_npcs_transfers(crew):
    secret = crew.stock(crew.npc("Greedo"), credits=9)
    path = f"campaigns/{crew.campaign.pk}/transfers"
    assert [len(get(user, path)) for user in (crew.gm, crew.player)] == [2, 1]
    assert post(crew.player, f"{path}/{secret.pk}/undo").status_code == 404


def test_an_award_gives_its_items_once_or_gives_nothing(crew):
    path = f"characters/{crew.brin.pk}/awards"
    tuned = {"base": "weapon:blaster-pistol", "numbers": {"damage": "4D+1"}}
    before = build_of(crew.brin).balances["cp"]
    for bad in ({"base": "gear:nothing"}, {}, {"name": "Idol", "numbers": {"damage": "4D"}}):
        assert post(crew.gm, path, {"amounts": {"cp": 3}, "items": [bad]}).status_code == 422
    body = {"amounts": {"cp": 3}, "items": [tuned, {"name": "Idol", "quantity": 2}], "key": "k"}
    assert post(crew.gm, path, body).json() == post(crew.gm, path, body).json()
    assert crew.has(crew.brin)[0] == {"Blaster pistol": 1, "Idol": 2}
    assert list(build_of(crew.brin).gear[0].own) == ["damage"]
    assert build_of(crew.brin).balances["cp"] == before + 3


def test_the_owner_of_a_character_with_no_campaign_awards_items_and_undoes_that(crew):
    campaigns.remove_member(crew.gm_access, crew.fellow.pk)
    path = f"characters/{crew.brin.pk}"
    entry = post(crew.fellow, f"{path}/awards", {"items": [{"base": "gear:medpac"}]}).json()
    assert (entry["kind"], entry["items"]) == ("gear", {"Medpac": 1})
    post(crew.fellow, f"{path}/ledger/{entry['sequence']}/undo")
    assert crew.has(crew.brin) == ({}, 0)

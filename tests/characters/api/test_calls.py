import pytest
from django.urls import reverse

from characters.models import ApiToken, Character
from characters.operations import campaigns
from tests.world import SMUGGLER, api_client, build_of, client_for

FILE = {"format": 1, "ruleset": "d6", "name": "Tessa Vane", "traits": SMUGGLER}


def post(client, path, body=None):
    return client.post(f"/api/v1/{path}", body or {}, content_type="application/json")


def test_a_program_builds_asks_and_approves(world):
    player = api_client(world.player)
    gm = api_client(world.gm)
    made = post(player, f"characters?campaign={world.campaign.pk}", FILE)
    assert (made.status_code, made.json()["values"]["skill:blaster"]["shown"]) == (201, "5D+1")
    tessa = f"characters/{made.json()['id']}"
    sent = post(player, f"{tessa}/submit", {"note": "Ready"}).json()
    post(gm, f"requests/{sent['id']}/approve", {"stamp": sent["stamp"]})
    for _ in range(2):
        post(gm, f"{tessa}/awards", {"amounts": {"cp": 4}, "key": "first evening"})

    wish = {"changes": [["skill:blaster", "2D+1"]], "flags": {"used": False}}
    quote = post(player, f"{tessa}/quotes", wish).json()
    assert (quote["paid"], quote["training_days"]) == ({"cp": 5}, 5)
    post(player, f"{tessa}/requests", wish | {"stamp": quote["stamp"]})
    (waiting,) = gm.get(f"/api/v1/campaigns/{world.campaign.pk}/requests").json()
    approved = post(gm, f"requests/{waiting['id']}/approve", {"stamp": waiting["stamp"]}).json()

    assert approved["status"] == "approved"
    assert player.get(f"/api/v1/{tessa}").json()["balances"]["cp"] == 4
    assert player.get(f"/api/v1/{tessa}/ledger").json()[0]["ranks"] == [
        ["skill:blaster", "2D", "2D+1"]
    ]


def test_a_refusal_names_its_problems(world):
    wish = {"changes": {"attribute:strength": "3D+1"}}
    reply = post(api_client(world.player), f"characters/{world.active().pk}/requests", wish)
    assert (reply.status_code, reply.json()["problems"][0]["code"]) == (422, "cannot-afford")


def test_a_draft_edit_is_all_or_nothing(world):
    draft = world.draft()
    edit = {"traits": {"skill:dodge": "1D", "skill:knitting": "1D"}}
    assert post(api_client(world.player), f"characters/{draft.pk}/draft", edit).status_code == 422
    assert build_of(draft).rank("skill:dodge") == 0


def test_rolls_and_odds(world):
    client = api_client(world.player)
    fields = {"pool": "skill:dodge", "real": "2 3 4"}
    roll = post(client, f"characters/{world.active().pk}/rolls", {"fields": fields}).json()["roll"]
    assert roll["real"] and "10" in roll["summary"]
    odds = client.get("/api/v1/odds/d6", {"pool": "2D", "difficulty": 5, "wild_one": "drop"})
    assert odds.json() == {"success": pytest.approx(0.75)}


@pytest.mark.parametrize(
    ("body", "cause"),
    [('{"format": 1, "rul', "cut off"), ("[" * 9000, "nests"), (FILE | {"name": "a\0"}, "NUL")],
    ids=["truncated", "deep", "nul"],
)
def test_a_bad_body_names_its_cause_and_creates_nothing(world, body, cause):
    reply = post(api_client(world.player), "characters", body)
    assert reply.status_code == 400 and cause in reply.json()["error"]
    assert not Character.objects.exists()


def test_a_token_is_shown_once_and_can_be_revoked(world, client):
    browser = client_for(world.player)
    token = browser.post(reverse("tokens"), {"name": "Dice bot"}).context["fresh"]
    bearer = {"Authorization": f"Bearer {token}"}
    assert token.encode() not in browser.get(reverse("tokens")).content
    assert browser.get("/api/v1/characters").status_code == 401  # a cookie is not enough
    client_for(world.fellow).post(reverse("revoke-token", args=[ApiToken.objects.get().pk]))
    assert client.get("/api/v1/characters", headers=bearer).status_code == 200
    browser.post(reverse("revoke-token", args=[ApiToken.objects.get().pk]))
    assert client.get("/api/v1/characters", headers=bearer).status_code == 401


def test_the_docs_list_every_operation_of_the_openapi_document(db, client):
    page = client.get(reverse("api-docs")).content.decode()
    paths = client.get("/api/v1/openapi.json").json()["paths"]
    assert len(paths) > 15 and all(path in page for path in paths)


def test_every_list_honours_limit_and_offset(world):
    player = api_client(world.player)
    for name in ("Ossa", "Bram", "Tessa"):
        character = world.active(name=name)
        world.ask(character, {"skill:dodge": "0D+1"})
        post(player, "campaigns", {"name": name, "ruleset": "d6"})
    sheet = f"characters/{character.pk}"
    for _ in range(3):
        world.award(character, cp=1)
        post(player, f"{sheet}/rolls", {"fields": {"pool": "skill:dodge"}})
    queue = f"campaigns/{world.campaign.pk}/requests"
    for path in ("characters", "campaigns", queue, f"{sheet}/ledger", f"{sheet}/rolls"):
        url = f"/api/v1/{path}"
        whole = player.get(url).json()
        assert len(whole) >= 3
        assert player.get(url, {"limit": 2}).json() == whole[:2]
        assert player.get(url, {"offset": 1}).json() == whole[1:]
        assert player.get(url, {"limit": 1, "offset": 1}).json() == whole[1:2]
        assert player.get(url, {"limit": 0}).status_code == 422


def test_without_a_limit_all_campaigns_are_listed(world):
    for number in range(101):
        campaigns.create_campaign(world.outsider, f"Table {number}", world.game.rules())
    for query in ({}, {"limit": 1000}):
        assert len(api_client(world.outsider).get("/api/v1/campaigns", query).json()) == 101


def test_sending_the_partys_ship_again_does_not_show_a_crewmates_note(world):
    ship = world.draft({}, unowned=True, kind="ship")
    sent = {"note": "I owe Jabba", "ask_waiver": True}
    first = post(api_client(world.player), f"characters/{ship.pk}/submit", sent).json()
    again = post(api_client(world.fellow), f"characters/{ship.pk}/submit", {"note": "Hi"}).json()
    assert (first["note"], again["id"], again["note"]) == ("I owe Jabba", first["id"], "")

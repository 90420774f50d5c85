"""The table through the API, at a D6 campaign. Tessa has Blaster 5D+1 and Strength 3D."""

import pytest

from characters.models import LoggedAttack
from characters.operations import sharing
from characters.operations.encounter import move
from rulesets.core.play import Params
from tests.fixtures.fights import leave_things_waiting, start_a_fight
from tests.tabletop import GAMES, LiveTable
from tests.world import World, api_client, build_of

JSON = "application/json"
PISTOL = {"key": "weapon:blaster-pistol", "name": "Blaster pistol", "equipped": True}


class Caller:
    def __init__(self, world, user):
        self.client = api_client(user)
        self.table = f"/api/v1/campaigns/{world.campaign.pk}/table"

    def get(self, path="", **query):
        return self.client.get(self.table + path, query)

    def post(self, path, **body):
        return self.client.post(self.table + path, body | {"key": body.get("key", "")}, JSON)


class Fighting(World):
    """The Guard, whose key is "1", is in view. The Lurker is not."""

    def __init__(self):
        super().__init__()
        self.tessa = self.active(gear=[PISTOL])
        self.who = str(self.tessa.pk)
        self.move("add-foe", kind="person", name="Guard", strength="2D+2", note="Takes bribes")
        self.move("add-foe", kind="person", name="Lurker", hidden="1")
        self.as_gm, self.as_player, self.as_fellow = (
            Caller(self, user) for user in (self.gm, self.player, self.fellow)
        )

    def move(self, action, **fields):
        move(self.gm_access, action, Params(fields))

    def guard(self):
        return self.as_gm.get().json()["combatants"][1]


@pytest.fixture
def world(db):
    return Fighting()


def test_a_player_reads_the_table_without_what_is_hidden(world):
    world.move("start")
    reply = world.as_player.get()
    table = reply.json()
    tessa, guard = table["combatants"]
    assert (table["round"], {place["who"] for place in table["order"]}) == (1, {"party", "foes"})
    assert (tessa["yours"], guard["yours"]) == (True, False)
    assert (guard["name"], guard["condition"], guard["figures"]) == ("Guard", None, [])
    (offers,) = table["offers"]
    pistol = offers["weapons"][0]
    assert (offers["targets"], pistol["pool"]["shown"], pistol["chance"]) == (["1"], "5D+1", None)
    assert "Lurker" not in reply.text
    assert "bribes" not in reply.text
    assert "Lurker" in world.as_gm.get().text


def test_an_enemys_numbers_and_the_odds_come_once_the_gm_shows_them(world):
    world.move("set-up", numbers_shown="1")
    table = world.as_player.get().json()
    assert "2D+2" in [figure["shown"] for figure in table["combatants"][1]["figures"]]
    assert 0 < table["offers"][0]["weapons"][0]["chance"] < 1


def test_a_private_sheet_is_only_named(world):
    sharing.set_visibility(world.access_to(world.tessa), "private")
    tessa = world.as_fellow.get().json()["combatants"][0]
    assert (tessa["condition"], tessa["down"], tessa["figures"]) == (None, None, [])


def test_a_hidden_target_is_refused_as_one_that_is_not_there(world):
    for ask in (
        lambda target: world.as_player.get("/offers", attacker=world.who, target=target),
        lambda target: world.as_player.get("/hits", target=target),
        lambda target: world.as_player.post("/attacks", attacker=world.who, target=target),
    ):
        hidden, missing = ask("2"), ask("99")
        assert (hidden.status_code, hidden.json()) == (422, missing.json())


def test_an_attack_with_real_dice_is_answered_nodded_and_undone(world):
    world.move("set-up", nod="1", real_dice="1")
    unhurt = world.guard()
    attack = world.as_player.post("/attacks", attacker=world.who, target="1", real="20").json()
    at = f"/attacks/{attack['id']}"
    assert (attack["stage"], attack["waits_for"]) == ("answer", world.who)
    (waiting,) = world.as_player.get().json()["attacks"]
    assert waiting["question"]["choices"][0]["pool"]["shown"] == "4D"
    rolled = world.as_player.post(f"{at}/answer", question=waiting["question"]["key"], real="14")
    assert (rolled.json()["waits_for"], rolled.json()["question"]) == ("1", None)
    assert world.as_gm.post(f"{at}/answer", real="8").json()["stage"] == "nod"
    assert world.guard() == unhurt

    # Damage of 14 against 8 is 6 over, which wounds.
    done = world.as_gm.post(f"{at}/nod").json()
    assert (done["stage"], done["hurt"], world.guard()["condition"]) == ("done", True, "Wounded")
    seen = world.as_fellow.get(at).json()
    assert "8" not in [row["shown"] for row in seen["rows"]]
    assert (seen["rolls"], len(world.as_player.get(at).json()["rolls"])) == ({}, 2)
    undone = world.as_player.post(f"{at}/undo").json()
    assert (undone["stage"], undone["verdict"], world.guard()) == ("undone", "", unhurt)


def test_an_attack_by_hand_takes_the_fields_that_the_table_lists(world):
    names = [field["name"] for field in world.as_player.get("/hits", target=world.who).json()]
    assert "damage" in names
    hit = world.as_player.post("/hits", target=world.who, fields={"damage": 16}, own_dice=True)
    world.as_player.post(f"/attacks/{hit.json()['id']}/answer", real="10")
    assert world.game.play.glance(build_of(world.tessa)).health == "Wounded"


def test_a_key_replays_its_call_and_refuses_another(world):
    body = {"attacker": "1", "target": world.who, "key": "one"}
    first, again = (world.as_gm.post("/attacks", **body) for _ in range(2))
    assert (again.json(), again["Idempotent-Replayed"]) == (first.json(), "true")
    assert world.as_player.post("/attacks", **body).status_code == 409
    second = world.as_gm.post("/attacks", **body | {"key": "two"}).json()
    assert world.as_gm.post(f"/attacks/{first.json()['id']}/undo", key="three").status_code == 200
    assert world.as_gm.post(f"/attacks/{second['id']}/undo", key="three").status_code == 409
    assert LoggedAttack.objects.filter(undone_at=None).count() == 1


def test_a_secret_attack_is_not_there_for_the_other_players(world):
    body = {"attacker": "1", "target": world.who, "real": "30", "gm_only": True}
    at = f"/attacks/{world.as_gm.post('/attacks', **body).json()['id']}"
    assert world.as_player.get(at).json()["question"]
    assert world.as_fellow.get(at).status_code == 404
    assert world.as_fellow.post(f"{at}/answer").status_code == 404
    assert world.as_fellow.get().json()["attacks"] == world.as_fellow.get("/attacks").json() == []
    assert len(world.as_gm.get("/attacks").json()) == 1


def test_a_roll_is_called_for_answered_and_closed(world):
    assert ["skill:sneak", "Sneak"] in world.as_gm.get().json()["skills"]
    made = world.as_gm.post("/calls", skill="skill:sneak", difficulty=11, note="Hush").json()
    ((tessa,),) = (call["sheets"] for call in world.as_player.get().json()["calls"])
    assert (tessa["pool"]["shown"], tessa["may_roll"]) == ("3D", True)
    at = f"/calls/{made['id']}"
    (tessa,) = world.as_player.post(f"{at}/answer", who=world.who, real="11").json()["sheets"]
    assert (tessa["succeeded"], tessa["roll"]["real"]) == (True, True)
    assert world.as_player.post(f"{at}/answer", who=world.who).status_code == 422
    assert world.as_gm.post(f"{at}/close").json()["open"] is False
    assert world.as_player.get().json()["calls"] == []
    assert world.as_gm.post("/calls", skill="skill:sneak", who=[]).status_code == 422


@pytest.mark.parametrize("game", GAMES)
def test_every_games_table_is_read_in_the_middle_of_a_fight(db, game):
    table = LiveTable(game)
    start_a_fight(table.gm_access)
    leave_things_waiting(table.gm_access)
    told, known = (Caller(table, user).get().json() for user in (table.fellow, table.gm))
    assert [len(told[part]) for part in ("attacks", "calls")] == [1, 1]
    assert {weapon["chance"] for weapon in told["offers"][0]["weapons"]} == {None}
    assert not any(one["figures"] for one in told["combatants"] if one["side"] == "foes")
    assert all(one["figures"] for one in known["combatants"])
    assert known["attacks"][0]["question"]["choices"]


def test_a_rolls_data_leaves_out_the_hidden_defence_that_it_met(db):
    table = LiveTable("ush")
    seen = []
    for defence in (20, 27):  # each takes every die
        table.move("group", name="end-fight")  # there is one attack in a turn
        table.move("add-foe", kind="named", name="Officer", defence=defence)
        target = table.screen().encounter.foes[-1].id
        caller = Caller(table, table.player)
        attack = caller.post("/attacks", attacker=str(table.ansa.pk), target=target, label="Oi")
        roll = caller.client.get(f"/api/v1/rolls/{attack.json()['rolls']['attack']}").json()
        roll["data"].pop("state")
        seen.append([roll[name] for name in ("label", "summary", "detail", "data")])
    assert seen[0] == seen[1]
    assert seen[0][0].startswith("Oi (")


def test_a_refusal_lists_its_rules_and_only_a_gm_may_overrule_them(db):
    table = LiveTable("ush")
    table.move("add-foe", kind="named", name="Officer", defence=1)
    table.move("start")
    player, gm = (Caller(table, user) for user in (table.player, table.gm))
    attack = {"attacker": str(table.ansa.pk), "target": table.screen().encounter.foes[-1].id}
    assert player.post("/attacks", **attack).status_code == 200
    refusal = player.post("/attacks", **attack)
    assert (refusal.status_code, refusal.json()["rules"]) == (422, ["One attack a turn"])
    attack["fields"] = {"overrule": refusal.json()["rules"]}
    assert player.post("/attacks", **attack).json() == {"error": "Only the GM can overrule a rule."}
    reply = gm.post("/attacks", **attack)
    assert reply.status_code == 200, reply.text
    rows = reply.json()["rows"]
    assert (rows[-1]["label"], rows[-1]["note"]) == ("Overruled", "One attack a turn")
    assert LoggedAttack.objects.count() == 2

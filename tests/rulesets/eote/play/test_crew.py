from contextlib import suppress
from random import Random

import pytest

from rulesets.core import BadInput
from rulesets.eote.hardware import CrewAction
from rulesets.eote.play.actions import crew
from tests.rulesets.eote.scenes import EOTE, Table, person, ship

FIRE = {"kind": "crew", "subject": "fire", "skill": "gunnery", "weapon": "medium-laser-cannon"}
FLY = {"kind": "skill", "subject": "piloting-space", "difficulty": 2}


def aboard(model="yt-1300-light-freighter", traits=(), **play):
    stations = ("pilot", "gunner", "engineer")
    people = {s: person(traits, name=s, play={"station": s}) for s in stations}
    return Table(ship=ship(model, **play), **people)


def attempt(table, who, key, skill, real, **rest):
    return table.do(
        who, "roll", kind="crew", subject=key, skill=skill, real=real, new_turn=1, boosts=4, **rest
    )


def defenses(table):
    return {zone: value.shown for zone, value, _ in table.panel("ship", "ship")["zones"]}


@pytest.mark.parametrize(
    ("target", "dice"), [(7, 1), (6, 1), (5, 2), (3, 2), (2, 3), (1, 4), (0, 5)]
)
def test_silhouettes_set_gunnery_difficulty(target, dice):
    table = aboard()
    table.do("gunner", "ship-enemy", silhouette=target)
    assert table.pool("gunner", **FIRE) == "ygg" + "p" * dice


@pytest.mark.parametrize(("enemy", "dice"), [(4, 1), (3, 2), (5, 3), (6, 4), (9, 4)])
def test_speeds_set_the_difficulty_of_gaining_the_advantage(enemy, dice):
    assert crew.advantage_difficulty(4, enemy) == dice


@pytest.mark.parametrize(("hull", "dice"), [(10, 1), (11, 2), (22, 2), (23, 3)])
def test_damage_sets_the_difficulty_of_damage_control(hull, dice):
    pool = aboard(hull=hull).pool(
        "engineer", kind="crew", subject="damage-control-hull", skill="mechanics"
    )
    assert pool == "gg" + "p" * dice


def test_hull_repair_is_tried_once_an_encounter_by_any_means():
    table = aboard(hull=10, strain=5, traits={"talent:solid-repairs": 1})
    attempt(table, "engineer", "damage-control-hull", "mechanics", "1f")
    with pytest.raises(BadInput, match="one attempt"):
        attempt(table, "gunner", "manual-repairs", "athletics", "3s")
    attempt(table, "engineer", "damage-control-systems", "mechanics", "2s")
    table.do("ship", "end-encounter")
    attempt(table, "gunner", "manual-repairs", "athletics", "3s")
    assert (table.play("ship")["hull"], table.play("ship")["strain"]) == (10 - 2 - 1, 3)


def test_punch_it_costs_a_system_strain_for_each_point_of_speed():
    table = aboard(speed=1)
    table.do("pilot", "crew", subject="punch-it")
    assert (table.play("ship")["speed"], table.play("ship")["strain"]) == (3, 2)
    with pytest.raises(BadInput, match="top speed"):
        table.do("pilot", "crew", subject="accelerate")


@pytest.mark.parametrize(
    ("who", "key", "why"),
    [
        ("gunner", "accelerate", "pilot's station"),
        ("pilot", "evasive-maneuvers", "speed 3"),
        ("pilot", "jamming", "needs a check"),
    ],
)
def test_a_crew_action_says_why_it_cannot_be_taken(who, key, why):
    with pytest.raises(BadInput, match=why):
        aboard(speed=2).do(who, "crew", subject=key)


@pytest.mark.parametrize(
    ("speed", "bands"), [(1, ["long", "medium"]), (4, ["medium", "short"]), (5, ["short", "close"])]
)
def test_speed_sets_how_far_each_maneuver_flies(speed, bands):
    table, seen = aboard("tie-ln-starfighter", speed=speed, enemy={"range": "long"}), []
    for _ in bands:
        table.do("pilot", "crew", subject="fly-closer")
        seen.append(table.play("ship")["enemy"]["range"])
    assert seen == bands


def test_a_weapon_cannot_fire_past_its_range():
    with pytest.raises(BadInput, match="close range"):
        aboard(enemy={"range": "short"}).do("gunner", "roll", **FIRE)


def test_evasion_hampers_gunners_for_a_round_unless_the_pilot_has_the_advantage():
    table, fire = aboard("firespray-patrol-craft", speed=4), FIRE | {"weapon": "auto-blaster"}
    table.do("pilot", "crew", subject="evasive-maneuvers")
    table.do("pilot", "ship-enemy", evading=1)
    assert table.pool("gunner", **fire) == "yggrr"
    attempt(table, "pilot", "gain-the-advantage", "piloting-space", "1s")
    seen = []
    for _ in range(2):
        table.do("ship", "ship-round")
        table.do("pilot", "ship-enemy", evading=1)
        seen.append(table.pool("gunner", **fire))
    assert seen == ["yggpp", "yggrp"]


def test_staying_on_target_upgrades_the_gunners():
    table = aboard(speed=3)
    table.do("pilot", "crew", subject="stay-on-target")
    assert table.pool("gunner", **FIRE) == "yygpp"


def test_a_copilots_successes_wait_on_the_pilots_next_piloting_check():
    table = aboard()
    attempt(table, "gunner", "copilot", "piloting-space", "2s")
    table.do("gunner", "roll", **FLY)
    assert table.pool("pilot", **FLY, difficulty_upgrades=2) == "yygppk"
    table.do("pilot", "roll")
    assert table.pool("pilot", **FLY, difficulty_upgrades=2) == "yygrrk"


def test_fire_discipline_boosts_one_shot_each_for_different_crew():
    table = aboard()
    attempt(table, "engineer", "fire-discipline", "leadership", "3s 3a")
    table.do("engineer", "spend", buy="extra")
    assert table.pool("gunner", **FIRE) == "yggbpp"
    results = table.do("gunner", "roll", real="2s").roll.data["results"]
    assert results[1:] == [
        "6 hull trauma after armour 2.",
        "Fire Discipline: each hit also deals 1 system strain.",
    ]
    assert (table.pool("gunner", **FIRE), table.pool("pilot", **FIRE)) == ("yggpp", "yggbpp")


def test_shields_are_angled_and_boosted_until_the_engineers_turns_run_out():
    table = aboard()
    table.do("gunner", "crew", subject="angle-the-deflector-shields", source="fore", target="aft")
    attempt(table, "engineer", "boost-shields", "mechanics", "2s", zone="aft")
    table.do("engineer", "turn", step="new")
    assert (defenses(table), table.play("ship")["strain"]) == ({"fore": 0, "aft": 3}, 1)
    table.do("engineer", "turn", step="new")
    assert defenses(table) == {"fore": 0, "aft": 2}
    with pytest.raises(BadInput):
        table.do(
            "pilot", "crew", subject="angle-the-deflector-shields", source="fore", target="aft"
        )


def test_jamming_is_one_harder_for_every_two_further_successes():
    roll = attempt(aboard(), "gunner", "jamming", "computers", "3s").roll
    assert "difficulty 3" in roll.data["results"][0]


def test_slicing_lowers_the_enemys_defense():
    table = aboard(enemy={"defense": 2})
    attempt(table, "engineer", "slice-enemys-systems", "computers", "1s")
    assert table.pool("gunner", **FIRE) == "yggppk"


def test_there_is_one_pilots_chair():
    table = aboard()
    table.do("gunner", "station", station="pilot")
    assert [table.play(who)["station"] for who in ("pilot", "gunner")] == ["crew", "pilot"]


def test_every_crew_action_is_a_button_at_some_station():
    table = aboard(traits={"talent:full-throttle": 1, "talent:full-throttle-improved": 1})
    duties = [d for who in ("pilot", "engineer") for d in table.panel(who, "ship")["duties"]]
    buttons = {button["action"].key for _, listed in duties for button in listed}
    assert buttons == set(EOTE.stock.of(CrewAction))


@pytest.mark.parametrize("seed", range(3))
def test_any_run_of_taps_is_refused_or_leaves_sheets_that_open(seed):
    random, table = Random(seed), aboard(traits={"talent:dodge": 2, "talent:natural-pilot": 1})
    keys = [*EOTE.stock.of(CrewAction), "cool", "unarmed", "boost", "strain", "recover", "extra"]
    fields = {
        "kind": ["crew", "crew", "skill", "weapon", "free", "power", "recovery"],
        "subject": keys,
        "buy": keys[-4:],
        "skill": ["gunnery", "mechanics", "computers", "piloting-space"],
        "weapon": ["medium-laser-cannon"],
        "talent": ["dodge", "natural-pilot"],
        "step": ["new", "maneuver", "aim", "trade"],
        "track": ["wounds", "strain", "hull"],
        "way": ["hit", "heal", "set", "pay", "gain"],
        "amount": [0, 7, 9999, "x"],
        "entry": ["obligation:debt", "obligation:oath"],
        "station": ["pilot", "gunner", "none"],
        "target": ["aft", "port"],
        "ability": [2],
        "new_turn": [1],
    }
    for _ in range(300):
        who, action = random.choice(list(table.builds)), random.choice(list(EOTE.play.actions))
        sent = {name: random.choice(v) for name, v in fields.items() if random.random() < 0.9}
        with suppress(BadInput):
            table.do(who, action, **sent)
        EOTE.play.validate(table.builds[who])
        assert table.panel(who, random.choice(EOTE.play.tabs(table.builds[who])).key)
        assert not table.roll or EOTE.play.show_roll(table.roll, table.scene(who))


def test_improved_full_throttle_is_a_maneuver_that_lifts_top_speed_for_cunning_rounds():
    table = aboard(speed=3, traits={"talent:full-throttle-improved": 1})
    attempt(table, "pilot", "full-throttle-improved", "piloting-space", "1s")
    assert (table.play("pilot")["strain"], table.play("pilot")["turn"]["acted"]) == (1, False)
    table.do("pilot", "crew", subject="accelerate")
    speeds = []
    for _ in range(2):
        table.do("ship", "ship-round")
        speeds.append(table.play("ship")["speed"])
    assert speeds == [4, 3]

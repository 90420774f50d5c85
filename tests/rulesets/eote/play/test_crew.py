from contextlib import suppress
from random import Random

import pytest

from rulesets.core import BadInput
from rulesets.eote.models.ships import CrewAction
from rulesets.eote.play import crew
from tests.rulesets.eote.scenes import EOTE, Party, person, ship

FIRE = {"kind": "crew", "subject": "fire", "skill": "gunnery", "weapon": "medium-laser-cannon"}
FLY = {"kind": "skill", "subject": "piloting-space", "difficulty": 2}


def aboard(model="yt-1300-light-freighter", traits=(), **play):
    stations = ("pilot", "gunner", "engineer")
    people = {
        s: person(traits, ["equipment:tool-kit"], name=s, play={"station": s}) for s in stations
    }
    return Party(ship=ship(model, **play), **people)


def attempt(party, who, key, skill, real, **rest):
    return party.as_(who).do(
        "roll", kind="crew", subject=key, skill=skill, real=real, new_turn=1, boosts=4, **rest
    )


def defenses(party):
    return {zone.name: zone.defense.shown for zone in party.as_("ship").panel("ship").zones}


@pytest.mark.parametrize(
    ("target", "dice"), [(7, 1), (6, 1), (5, 2), (3, 2), (2, 3), (1, 4), (0, 5)]
)
def test_silhouettes_set_gunnery_difficulty(target, dice):
    party = aboard()
    party.as_("gunner").do("ship-enemy", silhouette=target)
    assert party.as_("gunner").pool(**FIRE) == "ygg" + "p" * dice


@pytest.mark.parametrize(("enemy", "dice"), [(4, 1), (3, 2), (5, 3), (6, 4), (9, 4)])
def test_speeds_set_the_difficulty_of_gaining_the_advantage(enemy, dice):
    assert crew.advantage_difficulty(4, enemy) == dice


@pytest.mark.parametrize(("hull", "dice"), [(10, 1), (11, 2), (22, 2), (23, 3)])
def test_damage_sets_the_difficulty_of_damage_control(hull, dice):
    pool = (
        aboard(hull=hull)
        .as_("engineer")
        .pool(kind="crew", subject="damage-control-hull", skill="mechanics")
    )
    assert pool == "gg" + "p" * dice


def test_hull_repair_is_tried_once_an_encounter_by_any_means():
    party = aboard(hull=10, strain=5, traits={"talent:solid-repairs": 1})
    attempt(party, "engineer", "damage-control-hull", "mechanics", "1f")
    with pytest.raises(BadInput, match="one attempt"):
        attempt(party, "gunner", "manual-repairs", "athletics", "3s")
    attempt(party, "engineer", "damage-control-systems", "mechanics", "2s")
    party.as_("ship").do("end-encounter")
    attempt(party, "gunner", "manual-repairs", "athletics", "3s")
    assert (party.state_of("ship")["hull"], party.state_of("ship")["strain"]) == (10 - 2 - 1, 3)


def test_punch_it_costs_a_system_strain_for_each_point_of_speed():
    party = aboard(speed=1)
    party.as_("pilot").do("crew", subject="punch-it")
    assert (party.state_of("ship")["speed"], party.state_of("ship")["strain"]) == (3, 2)
    with pytest.raises(BadInput, match="top speed"):
        party.as_("pilot").do("crew", subject="accelerate")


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
        aboard(speed=2).as_(who).do("crew", subject=key)


@pytest.mark.parametrize(
    ("speed", "bands"), [(1, ["long", "medium"]), (4, ["medium", "short"]), (5, ["short", "close"])]
)
def test_speed_sets_how_far_each_maneuver_flies(speed, bands):
    party = aboard("tie-ln-starfighter", speed=speed, enemy={"range": "long"})
    seen = []
    for _ in bands:
        party.as_("pilot").do("crew", subject="fly-closer")
        seen.append(party.state_of("ship")["enemy"]["range"])
    assert seen == bands


def test_a_weapon_cannot_fire_past_its_range():
    with pytest.raises(BadInput, match="close range"):
        aboard(enemy={"range": "short"}).as_("gunner").do("roll", **FIRE)


def test_evasion_hampers_gunners_for_a_round_unless_the_pilot_has_the_advantage():
    party = aboard("firespray-patrol-craft", speed=4)
    fire = FIRE | {"weapon": "auto-blaster"}
    party.as_("pilot").do("crew", subject="evasive-maneuvers")
    party.as_("pilot").do("ship-enemy", evading=1)
    assert party.as_("gunner").pool(**fire) == "yggrr"
    attempt(party, "pilot", "gain-the-advantage", "piloting-space", "1s")
    seen = []
    for _ in range(2):
        party.as_("ship").do("ship-round")
        party.as_("pilot").do("ship-enemy", evading=1)
        seen.append(party.as_("gunner").pool(**fire))
    assert seen == ["yggpp", "yggrp"]


def test_staying_on_target_upgrades_the_gunners():
    party = aboard(speed=3)
    party.as_("pilot").do("crew", subject="stay-on-target")
    assert party.as_("gunner").pool(**FIRE) == "yygpp"


def test_a_copilots_successes_wait_on_the_pilots_next_piloting_check():
    party = aboard()
    attempt(party, "gunner", "copilot", "piloting-space", "2s")
    party.as_("gunner").do("roll", **FLY)
    assert party.as_("pilot").pool(**FLY, difficulty_upgrades=2) == "yygppk"
    party.as_("pilot").do("roll")
    assert party.as_("pilot").pool(**FLY, difficulty_upgrades=2) == "yygrrk"


def test_fire_discipline_boosts_one_shot_each_for_different_crew():
    party = aboard()
    attempt(party, "engineer", "fire-discipline", "leadership", "3s 3a")
    party.as_("engineer").do("spend", buy="extra")
    assert party.as_("gunner").pool(**FIRE) == "yggbpp"
    results = party.as_("gunner").do("roll", real="2s").roll.data["results"]
    assert results[1:] == [
        "6 hull trauma after armour 2.",
        "Fire Discipline: each hit also deals 1 system strain.",
    ]
    assert (party.as_("gunner").pool(**FIRE), party.as_("pilot").pool(**FIRE)) == (
        "yggpp",
        "yggbpp",
    )


def test_shields_are_angled_and_boosted_until_the_engineers_turns_run_out():
    party = aboard()
    party.as_("gunner").do(
        "crew", subject="angle-the-deflector-shields", source="fore", target="aft"
    )
    attempt(party, "engineer", "boost-shields", "mechanics", "2s", zone="aft")
    party.as_("engineer").do("turn", step="new")
    assert (defenses(party), party.state_of("ship")["strain"]) == ({"fore": 0, "aft": 3}, 1)
    party.as_("engineer").do("turn", step="new")
    assert defenses(party) == {"fore": 0, "aft": 2}
    with pytest.raises(BadInput):
        party.as_("pilot").do(
            "crew", subject="angle-the-deflector-shields", source="fore", target="aft"
        )


def test_jamming_is_one_harder_for_every_two_further_successes():
    roll = attempt(aboard(), "gunner", "jamming", "computers", "3s").roll
    assert "Computers at Hard" in roll.data["results"][0]


def test_slicing_lowers_the_enemys_defense():
    party = aboard(enemy={"defense": 2})
    attempt(party, "engineer", "slice-enemys-systems", "computers", "1s")
    assert party.as_("gunner").pool(**FIRE) == "yggppk"


def test_there_is_one_pilots_chair():
    party = aboard()
    party.as_("gunner").do("station", station="pilot")
    assert [party.state_of(who)["station"] for who in ("pilot", "gunner")] == ["crew", "pilot"]


def test_every_crew_action_with_no_target_is_a_button_at_some_station():
    traits = {"talent:full-throttle": 1, "talent:full-throttle-improved": 1}
    party = aboard(
        traits=traits,
        effects=[{"kind": "jammed"}, {"kind": "held"}],
        criticals=[{"key": "jostled"}],
    )
    duties = [d for who in ("pilot", "engineer") for d in party.as_(who).panel("ship").duties]
    buttons = {button.action.key for _, listed in duties for button in listed}
    aimed = {"fire", "gain-the-advantage", "jamming", "scan-the-enemy", "slice-enemys-systems"}
    assert buttons == set(EOTE.stock.of(CrewAction)) - aimed - {"brilliant-evasion"}


@pytest.mark.parametrize("seed", range(3))
def test_any_run_of_taps_is_refused_or_leaves_sheets_that_open(seed):
    random = Random(seed)
    party = aboard(traits={"talent:dodge": 2, "talent:natural-pilot": 1})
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
        who = random.choice(list(party.builds))
        action = random.choice(list(EOTE.play.actions))
        sent = {name: random.choice(v) for name, v in fields.items() if random.random() < 0.9}
        with suppress(BadInput):
            party.as_(who).do(action, **sent)
        EOTE.play.validate(party.builds[who])
        assert party.as_(who).panel(random.choice(EOTE.play.tabs(party.builds[who])).key)
        assert not party.roll or EOTE.play.show_roll(party.roll, party.as_(who).scene)


def test_improved_full_throttle_is_a_maneuver_that_lifts_top_speed_for_cunning_rounds():
    party = aboard(speed=3, traits={"talent:full-throttle-improved": 1})
    attempt(party, "pilot", "full-throttle-improved", "piloting-space", "1s")
    assert (party.state_of("pilot")["strain"], party.state_of("pilot")["turn"]["acted"]) == (
        1,
        False,
    )
    party.as_("pilot").do("crew", subject="accelerate")
    speeds = []
    for _ in range(2):
        party.as_("ship").do("ship-round")
        speeds.append(party.state_of("ship")["speed"])
    assert speeds == [4, 3]

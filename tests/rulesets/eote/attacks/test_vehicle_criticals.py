"""The freighter has defense 1 fore and aft, armour 3, speed 3, and thresholds of 22 and 15."""

import pytest

from rulesets.core import BadInput
from rulesets.eote.play.ship_damage import critical_at
from tests.rulesets.eote.scenes import (
    EOTE,
    armed,
    dogfight,
    health_of,
    play_of,
    pool_of,
    rules_against,
)

TABLE = (
    "9 Mechanical Stress 1; 18 Jostled 1; 27 Losing Power to Shields 1; 36 Knocked Off Course 1; "
    "45 Tailspin 1; 54 Component Hit 1; 63 Shields Failing 2; 72 Navicomputer Failure 2; "
    "81 Power Fluctuations 2; 90 Shields Down 3; 99 Engine Damaged 3; 108 Shield Overload 3; "
    "117 Engines Down 3; 126 Major System Failure 3; 133 Major Hull Breach 4; "
    "138 Destabilized 4; 144 Fire! 4; 153 Breaking Up 4; 400 Vaporized 5"
)
WAYFARER = "wayfarer-class-medium-freighter"  # 1 fore, port and starboard, and 2 aft
REPAIR = {"kind": "crew", "subject": "repair-a-critical-hit", "skill": "mechanics", "boosts": 2}


def damaged(key, model="yt-1300-light-freighter", zone="fore", **play):
    arena = dogfight((), model, **play)
    arena.move("start")
    arena.do("ship", "ship-critical-add", critical=key, zone=zone)
    return arena


def damaged_enemy(total, **stats):
    """The enemy is "2"."""
    arena = dogfight()
    arena.add("ship", **stats)
    arena.move("start")
    arena.move("critical", foe="2", real=1, bonus=total - 1)
    return arena


def figure(arena, key):
    return EOTE.play.explain(arena.fight.scene("ship"), f"ship-derived:{key}").shown


def test_each_total_is_read_on_the_table():
    low = 1
    for row in TABLE.split("; "):
        high, *name, severity = row.split()
        for total in (low, int(high)):
            found = critical_at(EOTE.stock, total)
            assert (found.name, found.severity) == (" ".join(name), int(severity))
        low = int(high) + 1


def test_two_unrepaired_criticals_make_a_75_an_engine_damaged():
    arena = dogfight(speed=3, criticals=[{"key": "component-hit"}] * 2)
    arena.attack("1", "ship", real="1s 3a")
    assert arena.answer("critical", real=75).verdict == "4 hull trauma; Engine Damaged (Hard)"
    assert (figure(arena, "speed"), play_of(arena, "ship").speed) == (2, 2)
    arena.undo()
    assert (figure(arena, "speed"), play_of(arena, "ship").speed) == (3, 3)


def test_a_gunners_critical_lands_on_an_enemy_ship_with_ten_for_a_further_activation():
    arena = dogfight()
    enemy = arena.add("ship", threshold=20, defense=1)
    arena.attack("gunner", enemy, real="1s 6a")
    arena.amend("attack", "spend", buy="critical", real=15)
    attack = arena.amend("attack", "spend", buy="critical")
    assert attack.verdict == "5 hull trauma; Losing Power to Shields (Easy)"
    assert (pool_of(arena, "gunner", enemy), arena.foe(enemy)["criticals"]) == ("yggpp", 1)


def test_vicious_adds_nothing_against_a_vehicle():
    arena = dogfight()
    arena.attack(armed(arena, damage=40, vicious=3), "ship", real="1s 3a")
    assert arena.answer("critical", real=5).verdict.endswith("Mechanical Stress (Easy)")


def test_against_typed_numbers_the_critical_is_named():
    arena = dogfight()
    roll = arena.attack("gunner", weapon="fire:gunnery:medium-laser-cannon", real="1s 3a").declared
    note = arena.do("gunner", "spend", roll=roll.roll, buy="critical", real=75, earlier=2).note
    assert "Critical 95 (d100 75 + 20): Engine Damaged (Hard)" in note


def test_it_is_the_zone_that_the_attack_named_that_loses_power():
    arena = dogfight()
    arena.attack("1", "ship", real="1s 3a", zone=4)
    arena.answer("critical", real=20)
    assert (figure(arena, "fore-defense"), figure(arena, "aft-defense")) == (1, 0)


@pytest.mark.parametrize(
    ("key", "zones", "strain"),
    [
        ("losing-power-to-shields", [0, 1, 1, 2], 0),
        ("shields-failing", [0, 0, 0, 1], 0),
        ("shields-down", [0, 0, 0, 1], 0),
        ("shield-overload", [0, 0, 0, 0], 2),
        ("fire", [1, 1, 1, 2], 2),
    ],
)
def test_shield_criticals_lower_the_zones(key, zones, strain):
    arena = damaged(key, WAYFARER)
    names = ("fore", "port", "starboard", "aft")
    assert [figure(arena, f"{zone}-defense") for zone in names] == zones
    assert (play_of(arena, "ship").strain, figure(arena, "armor")) == (strain, 4)


@pytest.mark.parametrize(
    ("key", "total", "strain", "armour"),
    [
        ("losing-power-to-shields", 19, 1, 2),
        ("shields-failing", 55, 2, 2),
        ("shields-down", 82, 4, 2),
        ("shield-overload", 100, 2, 1),
    ],
)
def test_a_ship_with_no_shields_suffers_otherwise(key, total, strain, armour):
    arena = damaged(key, "tie-ln-starfighter")
    assert (play_of(arena, "ship").strain, figure(arena, "armor")) == (strain, armour)
    arena = damaged_enemy(total, soak=2, threshold=20)
    arena.attack("gunner", "2", real="1s")
    assert (arena.foe("2")["strain"], arena.foe("2")["wounds"]) == (strain, 7 - armour)


def test_a_jostled_crew_take_a_strain_and_a_setback_for_a_round():
    arena = damaged("jostled")
    assert [play_of(arena, who).strain for who in ("pilot", "gunner")] == [1, 1]
    assert pool_of(arena, "gunner", "1") == "yggppk"
    arena.move("next-round")
    assert pool_of(arena, "gunner", "1") == "yggpp"


def test_a_tailspin_lasts_through_the_next_turn_of_a_pilot_who_has_acted():
    arena = dogfight()
    arena.move("start")
    arena.do("pilot", "turn", step="action")
    arena.do("ship", "ship-critical-add", critical="tailspin")
    arena.move("next-round")
    assert pool_of(arena, "gunner", "1") == "yggppkk"
    with pytest.raises(BadInput, match="Immobilized"):
        arena.do("pilot", "crew", subject="accelerate")
    arena.move("next-round")
    assert pool_of(arena, "gunner", "1") == "yggpp"


@pytest.mark.parametrize(("total", "pool"), [(10, "yggppkk"), (37, "yggppkkk")])
def test_a_jostled_or_spinning_enemy_shoots_worse_for_a_round(total, pool):
    arena = damaged_enemy(total)
    assert pool_of(arena, "2", "ship") == pool
    arena.move("next-round")
    assert pool_of(arena, "2", "ship") == "yggppk"


@pytest.mark.parametrize(
    ("key", "action", "rule"),
    [
        ("knocked-off-course", "accelerate", "Knocked Off Course"),
        ("power-fluctuations", "punch-it", "Power Fluctuations"),
    ],
)
def test_a_critical_forbids_a_maneuver_unless_the_gm_allows_it(key, action, rule):
    arena = damaged(key)
    with pytest.raises(BadInput, match=rule):
        arena.do("pilot", "crew", subject=action)
    with arena.overruling(rule):
        arena.do("pilot", "crew", subject=action)
    assert play_of(arena, "ship").speed


def test_with_its_engines_down_a_ship_stops_and_cannot_maneuver():
    arena = damaged("engines-down", speed=3, effects=[{"kind": "evading", "rounds": 1}])
    assert (play_of(arena, "ship").speed, pool_of(arena, "1", "ship")) == (0, "yggppk")
    arena = damaged_enemy(109)
    assert "Engines Down" in rules_against(arena, "2", "ship", "ploy/fly-away")


def test_engine_damage_never_takes_the_last_point_of_speed():
    arena = dogfight(criticals=[{"key": "engine-damaged"}] * 5)
    assert figure(arena, "speed") == 1


def test_a_destabilized_ship_has_half_its_thresholds_until_it_is_repaired():
    arena = damaged("destabilized", hull=12)
    assert EOTE.encounter.standing(arena.builds["ship"]).health == (
        "Disabled, 12/11 hull, 0/8 strain, 1 critical"
    )
    arena = damaged_enemy(134, threshold=20, strain_limit=14)
    assert health_of(arena, "2") == "0/10 hull trauma, 0/7 strain, 1 critical (destabilized)"
    arena.move("heal", foe="2", subject="destabilized")
    assert health_of(arena, "2") == "0/20 hull trauma, 0/14 strain"


def test_a_ship_that_is_breaking_up_is_destroyed_as_the_next_round_ends():
    arena = damaged("breaking-up")
    arena.move("critical", foe="1", real=100, bonus=45)
    seen = []
    for _ in range(2):
        arena.move("next-round")
        bodies = (arena.builds["ship"], arena.foe("1"))
        seen.append([arena.fight.glance(body).tone for body in bodies])
    assert seen == [["hurt", "hurt"], ["down", "down"]]


def test_a_repair_is_as_hard_as_the_severity_and_an_overload_must_wait():
    arena = damaged("shield-overload")
    arena.do("gunner", "station", station="engineer")
    with pytest.raises(BadInput, match="until this encounter is over"):
        arena.do("gunner", "roll", **REPAIR, weapon="shield-overload", real="1s")
    arena.move("group", name="end-encounter")
    roll = arena.do("gunner", "roll", **REPAIR, weapon="shield-overload", real="1s").roll
    assert (roll.detail, figure(arena, "fore-defense")) == ("ggbbppp: S", 1)

"""Slicing, scanning, jamming, spoofing and range, between the freighter and enemy ships."""

from dataclasses import replace

import pytest

from rulesets.core import BadInput
from tests.rulesets.arena import Arena
from tests.rulesets.eote.scenes import (
    EOTE,
    armed,
    dogfight,
    health_of,
    person,
    play_of,
    pool_of,
    rules_against,
    ship,
)

SLICE = "ploy/slice-enemys-systems:computers"
SCAN = "ploy/scan-the-enemy:perception"
JAM = "ploy/jamming:computers"
CANNON = "fire:gunnery:medium-laser-cannon"


def against_a_gunship(**stats):
    """It is "2", and has the round's last slot."""
    arena = dogfight(speed=3)
    weapons = {"weapon-0-name": "Laser", "weapon-1-name": "Ion gun", "weapon-1-damage": 5}
    arena.add("ship", name="Gunship", defense=2, threshold=20, **weapons, **stats)
    arena.move("start")
    for who in ("pilot", "gunner"):
        arena.move("score", who=who, successes=9)
    return arena


def try_it(arena, ploy, real, *buying, target="2"):
    arena.attack("pilot", target, weapon=ploy, real=real, boosts=3, upgrades=1)
    for key in buying:
        arena.amend("attack", "spend", buy=key)
    return arena.last


@pytest.mark.parametrize(
    ("gunner_has_acted", "setbacks"), [(False, [1, 1, 2, 2]), (True, [1, 1, 1, 2])]
)
def test_slicing_takes_a_defense_off_that_ship_for_a_round_a_success(gunner_has_acted, setbacks):
    arena = against_a_gunship()
    other = arena.add("ship", defense=2)
    if gunner_has_acted:
        arena.do("gunner", "turn", step="action")
    assert pool_of(arena, "pilot", "2", SLICE) == "ggppp"
    assert not try_it(arena, SLICE, "2s").is_attack
    assert pool_of(arena, "gunner", other).count("k") == 2
    seen = []
    for _ in setbacks:
        seen.append(pool_of(arena, "gunner", "2").count("k"))
        arena.move("next-round")
    assert seen == setbacks


def test_a_slicers_advantage_deals_strain_and_a_triumph_disables_a_weapon_for_a_round():
    arena = against_a_gunship()
    try_it(arena, SLICE, "1r 4a", "extra", "extra", "feat")
    assert health_of(arena, "2") == (
        "0/20 hull trauma, 2/8 strain, Laser down (1 round), sliced (1 round)"
    )
    assert [rules_against(arena, "2", "ship", key) for key in "01"] == [["A disabled weapon"], []]
    arena.move("next-round")
    assert health_of(arena, "2") == "0/20 hull trauma, 2/8 strain"


def test_what_is_bought_late_on_a_slice_is_timed_from_the_slice():
    arena = against_a_gunship()
    sliced = try_it(arena, SLICE, "1s 1r")
    arena.do("gunner", "turn", step="action")
    arena.attack("2", "ship", weapon="0", real="0")
    arena.last = sliced
    arena.amend("attack", "spend", buy="feat")
    seen = []
    for _ in range(3):
        seen.append(health_of(arena, "2").removeprefix("0/20 hull trauma, 0/8 strain"))
        arena.move("next-round")
    assert seen == [", Laser down (1 round), sliced (2 rounds)", ", sliced (1 round)", ""]


def test_a_slice_is_not_renewed_by_a_purchase_in_a_later_round():
    arena = against_a_gunship()
    try_it(arena, SLICE, "2s 3a")
    arena.move("next-round")
    arena.amend("attack", "spend", buy="recover")
    with pytest.raises(BadInput, match="Play has moved on"):
        arena.amend("attack", "spend", buy="extra")
    assert health_of(arena, "2") == "0/20 hull trauma, 0/8 strain, sliced (1 round)"


def test_a_failed_slice_changes_nothing():
    arena = against_a_gunship()
    assert try_it(arena, SLICE, "1f").verdict == "It does not work"
    assert health_of(arena, "2") == "0/20 hull trauma, 0/8 strain"


def test_an_enemy_slices_one_zone_and_one_gun_of_the_partys_ship():
    arena = dogfight((), "wayfarer-class-medium-freighter")
    arena.attack("1", "ship", weapon="ploy/slice-enemys-systems", real="1r 2a")
    arena.answer("extra")
    arena.answer("feat")
    assert (pool_of(arena, "1", "ship", zone=4), play_of(arena, "ship").strain) == ("yggpk", 1)
    assert pool_of(arena, "1", "ship", zone=1) == "yggpk"
    assert rules_against(arena, "gunner", "1") == ["A disabled weapon"]
    arena.do("ship", "ship-round")
    assert (pool_of(arena, "1", "ship"), rules_against(arena, "gunner", "1")) == ("yggpkk", [])


def test_a_ship_with_two_of_a_gun_still_fires_with_one_down():
    arena = dogfight(effects=[{"kind": "weapon-down", "item": "medium-laser-cannon"}])
    assert rules_against(arena, "gunner", "1") == []


def test_a_slice_of_typed_numbers_stays_on_the_crews_own_ship():
    arena = dogfight()
    try_it(arena, SLICE, "1s", target="")
    assert pool_of(arena, "gunner", weapon=CANNON, defense=2) == "yggppk"


def told_to_players(attack):
    return {row.label: row.shown for row in attack.rows if row.tells != "2"}


def test_a_scan_gives_away_weapons_and_thresholds_and_two_advantage_the_damage():
    arena = against_a_gunship()
    arena.move("set-up", numbers_shown=0)
    arena.hit("2", amount=9)
    attack = try_it(arena, SCAN, "1s 2a")
    assert "Laser: Damage 6, critical 3. Ion gun: Damage 5" in attack.rows[1].note
    told = told_to_players(attack)
    assert (told["Hull trauma threshold"], told["System strain threshold"]) == ("20", "8")
    assert "Hull trauma now" not in told
    told = told_to_players(arena.amend("attack", "spend", buy="extra"))
    assert (told["Hull trauma now"], told["System strain now"]) == ("7", "0")


def test_a_failed_scan_gives_nothing_away():
    assert list(told_to_players(try_it(against_a_gunship(), SCAN, "1f 2a"))) == ["Roll"]


@pytest.mark.parametrize(("real", "dice"), [("1s", 2), ("2s", 2), ("3s", 3), ("5s", 4)])
def test_a_jammed_enemy_must_pass_computers_to_use_its_comms(real, dice):
    arena = against_a_gunship()
    try_it(arena, JAM, real)
    forms = {form.button: form for form in EOTE.encounter.forms(arena.fight.rules, arena.foe("2"))}
    assert forms["Use Comms"].pool == "ygg" + "p" * dice
    arena.move("crew", foe="2", subject="use-comms", real="1s")
    assert arena.fight.lines[-1].text.endswith("The message gets through.")


def test_each_advantage_jams_one_more_ship():
    arena = against_a_gunship()
    third = arena.add("ship")
    try_it(arena, JAM, "1s 3a", "extra")
    assert [choice.key for choice in arena.question.choices] == ["1", third]
    arena.answer(third)
    assert [foe["jammed"] for foe in arena.fight.foes] == [0, 2, 2]
    arena.amend("attack", "spend", buy="extra")
    assert [foe["jammed"] for foe in arena.fight.foes] == [2, 2, 2]
    assert arena.amend("attack", "spend", buy="extra").stage == "done"


def test_a_jammed_crew_roll_to_use_comms_until_the_encounter_ends():
    arena = dogfight()
    arena.attack("1", "ship", weapon="ploy/jamming", real="3s")
    comms = {"kind": "crew", "subject": "use-comms", "skill": "computers", "real": "1s"}
    assert arena.do("gunner", "roll", **comms).roll.detail == "ggppp: S"
    arena.move("group", name="end-encounter")
    with pytest.raises(BadInput, match="Nobody is jamming"):
        arena.do("gunner", "roll", **comms)


# Incoming fire


@pytest.mark.parametrize(
    ("key", "from_a_ship", "from_a_rifle"),
    [("evasive-maneuvers", "yggrpk", "ggrk"), ("stay-on-target", "yygppk", "ygpk")],
)
def test_how_the_ship_flies_changes_every_attack_on_it(key, from_a_ship, from_a_rifle):
    arena = dogfight(speed=3)
    rival = arena.add("rival", rating=2, skill=0)
    arena.do("pilot", "crew", subject=key)
    assert (pool_of(arena, "1", "ship"), pool_of(arena, rival, "ship")) == (
        from_a_ship,
        from_a_rifle,
    )


def test_spoofing_upgrades_guided_weapons_alone_until_the_spoofers_next_turn():
    arena = dogfight()
    bomber = armed(arena, "ship", guided=1)
    spoof = {"kind": "crew", "subject": "spoof-missiles", "skill": "computers", "real": "1s 2a"}
    arena.do("gunner", "spend", roll=arena.do("gunner", "roll", **spoof).roll, buy="extra")
    assert (pool_of(arena, bomber, "ship"), pool_of(arena, "1", "ship")) == ("yyyyrrk", "yggppk")
    arena.do("gunner", "turn", step="new")
    assert pool_of(arena, bomber, "ship") == "yyyyppk"


def test_an_enemy_spoofs_until_its_next_turn():
    arena = against_a_gunship()
    bomber = armed(arena, "ship", guided=1)
    arena.move("crew", foe="2", subject="spoof-missiles", real="1s 2a")
    arena.move("next-round")
    assert pool_of(arena, bomber, "2") == "yyyyrrkk"
    arena.attack("2", "ship", real="1f")
    assert pool_of(arena, bomber, "2") == "yyyyppkk"


def test_an_enemys_fire_discipline_gives_a_boost_and_strain_until_its_next_turn():
    arena = against_a_gunship()
    arena.move("crew", foe="2", subject="fire-discipline", real="1s 3a")
    assert pool_of(arena, "2", "ship") == "yggbppk"
    assert arena.attack("2", "ship", real="1s").verdict == "4 hull trauma and 1 system strain"
    arena.move("next-round")
    assert arena.attack("2", "ship", real="1s").verdict == "4 hull trauma"


@pytest.mark.parametrize(("stats", "rule"), [({"speed": 2}, "The speed"), ({}, "A disabled ship")])
def test_an_enemy_that_is_slow_or_disabled_cannot_evade(stats, rule):
    arena = against_a_gunship(**stats)
    if not stats:
        arena.hit("2", amount=30)
    with pytest.raises(BadInput, match=rule):
        arena.move("fly", foe="2", way="evading")


# Range


def test_each_enemy_ship_has_its_own_range_which_limits_the_guns_of_both():
    arena = dogfight(speed=3)
    near = armed(arena, "ship", reach=1)
    assert arena.attack("pilot", near, weapon="ploy/fly-away").verdict == "At short range"
    assert [rules_against(arena, "gunner", who) for who in ("1", near)] == [
        [],
        ["A weapon’s range"],
    ]
    assert rules_against(arena, near, "ship") == ["A weapon’s range"]
    arena.attack(near, "ship", weapon="ploy/fly-closer")
    assert rules_against(arena, near, "ship") == rules_against(arena, "gunner", near) == []
    assert play_of(arena, "pilot").turn.maneuvers == 1


def test_flying_with_no_target_moves_every_range_and_the_encounters_end_forgets_them():
    arena = dogfight(speed=3, enemy={"range": "short"})
    arena.move("range", foe="1", range=3)
    arena.do("pilot", "crew", subject="fly-closer")
    state = play_of(arena, "ship")
    assert (state.range_to("1"), state.range_to("2")) == ("medium", "close")
    arena.move("group", name="end-encounter")
    assert play_of(arena, "ship").distances == {}


def test_a_hidden_ship_is_never_listed_on_the_partys():
    arena = dogfight()
    with pytest.raises(BadInput, match="Reveal"):
        arena.move("range", foe=arena.add("ship", hidden=1), range=3)


def test_two_ships_with_sheets_agree_on_the_range_and_a_second_maneuver_costs_strain():
    arena = Arena(
        ship=ship(),
        me=person(play={"station": "pilot"}),
        npc=replace(person(play={"station": "pilot"}), kind="npc"),
        tie=ship("tie-ln-starfighter", speed=5),
        pilots={"tie": "npc"},
    )
    arena.move("add-npc", npc="npc")
    for _ in range(2):
        arena.attack("npc", "ship", weapon="ploy/fly-away")
    assert (
        play_of(arena, "ship").range_to("tie") == play_of(arena, "tie").range_to("ship") == "long"
    )
    assert play_of(arena, "npc").strain == 2


def test_jamming_one_more_says_so_if_there_is_no_other_ship():
    attack = try_it(dogfight(), JAM, "1s 1a", "extra", target="1")
    assert told_to_players(attack)["Further ships to jam"]

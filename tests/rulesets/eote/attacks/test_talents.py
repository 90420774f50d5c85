"""Talents and qualities in a fight. The pilot has Agility 3, 2 in all else, and soak 2."""

import pytest

from rulesets.core import BadInput
from tests.rulesets.arena import Arena
from tests.rulesets.eote.attacks.test_conditions import brawl, inflict
from tests.rulesets.eote.scenes import (
    EOTE,
    armed,
    dogfight,
    person,
    play_of,
    pool_of,
    rules_against,
    skirmish,
)
from tests.rulesets.making import verdict

TIRADE = "talent:scathing-tirade"


def against_a_nemesis(traits=(), carrying=("weapon:blaster-pistol",)):
    arena = skirmish(traits, carrying)
    arena.add("nemesis", soak=3, threshold=30, strain_limit=30, rating=2, skill=0)
    return arena


def harm_of(arena, foe="1"):
    return arena.foe(foe)["wounds"], arena.foe(foe)["strain"]


def using(talent):
    return {f"use-talent-{talent}": 1}


def on_offer(arena):
    shown = EOTE.play.show_roll(arena.last.declared.roll, None)
    return [offer.spend.key for offer in shown.offers]


def test_stunning_blow_deals_strain_past_soak_and_each_triumph_staggers_for_a_round():
    traits = {"talent:stunning-blow": 1, "talent:stunning-blow-improved": 1, "skill:melee": 2}
    arena = against_a_nemesis(traits, ["weapon:combat-knife"])  # Brawn + 1
    arena.attack("me", "1", real="2r")
    assert harm_of(arena) == (2, 0)
    assert "talent:stunning-blow-improved" not in on_offer(arena)
    arena.attack("me", "1", real="2r", **using("stunning-blow"))
    for _ in range(2):
        arena.amend("attack", "spend", buy="talent:stunning-blow-improved")
    assert harm_of(arena) == (2, 2)
    assert arena.foe("1")["staggered"] == 2


def test_pressure_point_adds_medicine_and_ignores_soak_but_only_unarmed():
    arena = against_a_nemesis({"talent:pressure-point": 1, "skill:medicine": 2})
    arena.attack("me", "1", weapon="unarmed", real="1s", **using("pressure-point"))
    assert harm_of(arena) == (0, 2 + 1 + 2)
    arena.attack("me", "1", real="1s", **using("pressure-point"))
    assert harm_of(arena) == (6 + 1 - 3, 5)


def test_a_crippling_wound_costs_a_strain_for_each_move_until_the_encounter_ends():
    arena = against_a_nemesis({"talent:crippling-blow": 1})
    arena.move("start")
    arena.attack("me", "1", real="1s", **using("crippling-blow"))
    for _ in range(2):
        arena.move("next-round")
        arena.move("hit", foe="1", moves=1)
    assert harm_of(arena) == (4, 2)
    arena.do("me", "condition-add", kind="hobbled")
    arena.do("me", "turn", step="move")
    assert play_of(arena, "me").strain == 1
    arena.do("me", "end-encounter")
    assert not play_of(arena, "me").conditions


def test_a_crippling_blow_that_does_not_wound_leaves_nothing():
    arena = against_a_nemesis({"talent:crippling-blow": 1})
    arena.attack("me", "1", weapon="unarmed", real="1s", **using("crippling-blow"))
    assert not arena.foe("1")["hobbled"]


def test_true_aim_is_a_maneuver_that_aims_and_upgrades():
    arena = against_a_nemesis({"talent:true-aim": 2})
    assert pool_of(arena, "me", "1", **using("true-aim")) == "yygbp"
    arena.attack("me", "1", real="1s", **using("true-aim"))
    assert play_of(arena, "me").turn.maneuvers == 1


@pytest.mark.parametrize(("options", "total"), [({}, 5), (using("hunter"), 25)])
def test_hunter_adds_to_a_critical_only_on_a_beast(options, total):
    arena = against_a_nemesis({"talent:hunter": 2})
    arena.attack("me", "1", real="1s 3a", **options)
    arena.amend("attack", "spend", buy="critical", real="5")
    assert [row.shown for row in arena.last.rows if row.label == "Critical"] == [str(total)]


def test_a_strong_arm_throws_to_medium_range():
    for traits, is_short in (({}, True), ({"talent:strong-arm": 1}, False)):
        arena = against_a_nemesis(traits, ["weapon:frag-grenade"])
        assert ("reach" in arena.offers("me", "1", range=2)["frag-grenade"].hint) == is_short


def test_a_grenade_must_be_drawn_again_unless_the_throw_is_undone():
    arena = against_a_nemesis(carrying=["weapon:frag-grenade"])
    (grenade,) = arena.builds["me"].gear
    arena.builds["me"] = arena.builds["me"].but(gear=(grenade.but(quantity=4),))
    arena.attack("me", "1", real="0")
    arena.undo()
    assert rules_against(arena, "me", "1") == []
    arena.attack("me", "1", real="0")
    assert rules_against(arena, "me", "1") == ["Out of ammunition"]
    with arena.overruling("Out of ammunition"):
        arena.attack("me", "1", real="0")
    arena.do("me", "effect-end", kind="dry", item="frag-grenade", maneuver=1)
    assert play_of(arena, "me").turn.maneuvers == 1
    assert rules_against(arena, "me", "1") == []


def test_a_despair_empties_a_weapon_unless_there_is_a_spare_clip():
    arena = against_a_nemesis()
    arena.attack("me", "1", real="1d", difficulty_upgrades=1)
    arena.amend("attack", "spend", buy="empty")
    assert rules_against(arena, "me", "1") == ["Out of ammunition"]
    arena = against_a_nemesis({"talent:spare-clip": 1})
    arena.attack("me", "1", real="1d", difficulty_upgrades=1)
    assert "empty" not in on_offer(arena)
    assert "jinx" in on_offer(arena)


def test_body_guard_upgrades_attacks_on_the_ally_until_the_guards_next_turn():
    arena = against_a_nemesis({"talent:body-guard": 2})
    arena.move("start")
    arena.do("me", "talent-use", talent="body-guard", ranks=2, ally="pal")
    assert play_of(arena, "me").strain == 2
    assert (pool_of(arena, "1", "pal"), pool_of(arena, "1", "me")) == ("ggrp", "ggp")
    arena.move("next-round")
    assert pool_of(arena, "1", "pal") == "ggrp"
    arena.do("me", "turn", step="maneuver")
    assert pool_of(arena, "1", "pal") == "ggp"


def test_a_guard_who_is_down_guards_nobody():
    arena = against_a_nemesis({"talent:body-guard": 1})
    arena.do("me", "talent-use", talent="body-guard", ally="pal")
    arena.do("me", "harm", track="wounds", way="set", amount=13)
    assert pool_of(arena, "1", "pal") == "ggp"


def test_a_tirade_reaches_an_enemy_for_each_success_and_advantage_adds_strain():
    traits = {TIRADE: 1, f"{TIRADE}-improved": 1, "skill:coercion": 2}
    arena = against_a_nemesis(traits)
    arena.add("rival")
    arena.add("rival")
    assert TIRADE not in arena.offers("me", "1")
    assert str(arena.offers("me", "1", weapon=TIRADE)[TIRADE].pool.shown) == "yypp"
    arena.attack("me", "1", weapon=TIRADE, real="2s 1a", **{"berate-2": 1, "berate-3": 1})
    arena.amend("attack", "spend", buy="taunt")
    arena.answer("2")
    assert [harm_of(arena, foe) for foe in "123"] == [(0, 1), (2, 0), (0, 0)]
    assert [arena.foe(foe)["berated"] for foe in "123"] == [2, 2, 0]
    assert pool_of(arena, "1", "me") == "ggpk"
    arena.undo()
    assert harm_of(arena, "2") == (0, 0)


def test_a_supreme_tirade_is_a_maneuver_for_a_strain_and_reaches_each_minion():
    arena = skirmish({TIRADE: 1, f"{TIRADE}-supreme": 1})
    arena.add("minions", count=2)
    arena.attack("me", "1", weapon=TIRADE, real="3s", **using("scathing-tirade-supreme"))
    state = play_of(arena, "me")
    assert (state.strain, state.turn.maneuvers, state.turn.acted) == (1, 1, False)
    assert harm_of(arena) == (2, 0)


def test_an_npcs_tirade_strains_a_sheet_and_one_with_no_target_changes_nothing():
    arena = Arena(me=person(), boss=person({TIRADE: 1}, kind="npc", name="Boss"))
    arena.move("add-npc", npc="boss")
    arena.attack("boss", "me", weapon=TIRADE, real="1s")
    assert play_of(arena, "me").strain == 1
    assert "2 successes" in arena.attack("boss", weapon=TIRADE, real="2s").verdict


def test_rapid_reaction_adds_its_strain_in_successes_to_initiative():
    scores = []
    for ranks in (0, 2):
        arena = against_a_nemesis({"talent:rapid-reaction": 2})
        if ranks:
            arena.do("me", "talent-use", talent="rapid-reaction", ranks=ranks)
        arena.move("start")
        scores += [place.score[0] for place in arena.fight.encounter.order if place.who == "me"]
    assert scores[1] == scores[0] + 2


def test_a_later_purchase_does_not_lengthen_a_condition_once_the_target_has_acted():
    arena = brawl()
    first = inflict(arena, "quality:disorient")
    arena.attack("1", "pal", real="0")
    arena.last = first
    arena.amend("attack", "spend", buy="recover")
    arena.amend("attack", "spend", buy="hinder")
    assert arena.foe("1")["disoriented"] == 2


def test_a_program_can_begin_a_new_turn_with_its_roll_in_an_encounter():
    arena = brawl()
    arena.do("me", "turn", step="action")
    assert arena.do("me", "roll", kind="weapon", subject="unarmed", new_turn=1).roll
    with pytest.raises(BadInput, match="already acted"):
        arena.do("me", "roll", kind="weapon", subject="unarmed")


def test_a_stat_line_breaks_free_with_a_check():
    arena = brawl()
    inflict(arena, "quality:ensnare")
    arena.move("end-effect", foe="1", effect="immobilized", check=1, real="3f")
    assert arena.foe("1")["immobilized"]
    arena.move("end-effect", foe="1", effect="immobilized", check=1, real="1s")
    assert not arena.foe("1")["immobilized"]


@pytest.mark.parametrize(("d10", "pool", "wounds"), [("3", "yyyyp", 4), ("4", "yyygp", 3)])
def test_a_horrific_injury_lowers_a_stat_line_until_it_is_healed(d10, pool, wounds):
    arena = skirmish()
    armed(arena)  # soak 4
    arena.move("critical", foe="1", bonus=10, real="96")
    arena.move("critical", foe="1", lowers="horrific-injury", real=d10)
    assert pool_of(arena, "1", "me") == pool
    arena.attack("me", "1", real="1s")
    assert harm_of(arena) == (wounds, 0)
    with pytest.raises(BadInput):
        arena.move("critical", foe="1", lowers="horrific-injury")
    arena.move("heal", foe="1", subject="horrific-injury")
    assert pool_of(arena, "1", "me") == "yyyyp"


def launcher(arena, **qualities):
    weapon = {"name": "Launcher", "critical": 0, **qualities}
    return arena.add("ship", **{f"weapon-0-{name}": value for name, value in weapon.items()})


def test_a_guided_weapon_that_misses_rolls_its_rating_as_silhouette_0():
    arena = dogfight()
    arena.attack(launcher(arena, damage=6, guided=3), "ship", real="3a")
    arena.answer("quality:guided", own_dice=1)
    assert str(arena.question.choices[0].pool.shown) == "gggpk"
    arena.answer("roll", real="2s")
    assert arena.last.hit
    assert play_of(arena, "ship").hull == 6 + 2 - 3


def test_a_tractor_beam_holds_a_sheets_ship_until_its_pilot_breaks_free():
    arena = dogfight(speed=3)
    arena.attack(launcher(arena, damage=0, tractor=3), "ship", real="1s")
    with pytest.raises(BadInput, match="breaks free"):
        arena.do("pilot", "crew", subject="evasive-maneuvers")
    check = {"kind": "crew", "subject": "break-free", "skill": "piloting-space"}
    assert arena.do("pilot", "roll", real="1s", **check).roll.detail.startswith("yygpppk")
    arena.do("pilot", "crew", subject="evasive-maneuvers")


def test_a_held_stat_line_has_no_maneuvers_until_it_breaks_free():
    arena = dogfight()
    arena.attack(launcher(arena, damage=0, tractor=2), "1", real="1s")
    with pytest.raises(BadInput, match="breaks free"):
        arena.move("fly", foe="1", way="evading")
    arena.move("crew", foe="1", subject="break-free", real="1s")
    arena.move("fly", foe="1", way="evading")


def test_a_ship_that_has_left_loses_its_range():
    arena = dogfight()
    other = arena.add("ship")
    arena.move("start")
    for foe in ("1", other):
        arena.move("range", foe=foe, range=2)
    arena.move("remove-foe", foe="1")
    assert list(play_of(arena, "ship").distances) == [other]


def test_a_stat_line_runs_out_of_limited_ammo_until_it_reloads():
    arena = skirmish()
    armed(arena, ammo=2)
    for _ in range(2):
        assert rules_against(arena, "1", "me") == []
        arena.attack("1", "me", real="0")
    assert rules_against(arena, "1", "me") == ["Out of ammunition"]
    arena.move("end-effect", foe="1", effect="fired:0")
    assert rules_against(arena, "1", "me") == []


def test_a_ships_gun_counts_its_shots_and_waits_its_slow_firing_rounds():
    tube = {"key": "hb-tube", "name": "Tube", "qualities": {"limited-ammo": 2, "slow-firing": 1}}
    homebrew = [{"kind": "ship-weapon", "entry": tube}]
    traits = {"ship:yt-1300-light-freighter": 1, "ship-weapon:hb-tube": 1}
    ship = verdict("eote", traits, kind="ship", name="Moth", homebrew=homebrew).build
    arena = Arena(ship=ship, me=person(play={"station": "gunner"}, homebrew=homebrew))
    arena.add("ship")
    arena.move("start")
    gun = "fire:gunnery:hb-tube"
    seen = []
    for _ in range(5):
        seen.append(rules_against(arena, "me", "1", gun))
        if not seen[-1]:
            arena.attack("me", "1", weapon=gun, real="0")
        arena.move("next-round")
    empty = "Out of ammunition"
    assert seen == [[], ["Slow-Firing"], [], [empty, "Slow-Firing"], [empty]]

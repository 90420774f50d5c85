"""Attacks through the real referee. Real dice are typed as their sum."""

from dataclasses import replace
from itertools import combinations, product
from random import Random

import pytest

from characters.presenters.aim import aim_of
from rulesets.core import BadInput, match_ups
from rulesets.core.encounter import Rated
from rulesets.core.participants import (
    attack_rules,
    best_attack,
    bout_between,
    glance_at,
    participants,
)
from rulesets.fate import RULESET
from rulesets.fate.play import invokes
from rulesets.fate.play.absorbing import Box, Defender, Slot, ways
from rulesets.fate.play.state import state_of
from tests.rulesets.arena import Arena, every_fall
from tests.rulesets.driver import params_of
from tests.rulesets.fate.scenes import CAPTAIN, JEDI, SPY, after, extra

# Ansa shoots at +3 and dodges at +1, and has three physical boxes and four mental ones.
SHOOT = "skill:shoot"
ATHLETICS = "skill:athletics"
GUNS = "extra-skill:starship/guns"
SHIP = "ansa/starship"


def sheet(traits, name, kind="player", **rest):
    return replace(after(traits, as_is=True, **rest).build, name=name, kind=kind)


def arena_of(traits=CAPTAIN, *, npc=None, shown=True, **rest):
    builds = {"ansa": sheet(traits, "Ansa", **rest)}
    if npc:
        builds["vex"] = sheet(npc, "Vex", "npc")
    arena = Arena(**builds)
    arena.move("set-up", real_dice=1, numbers_shown=int(shown))
    if npc:
        arena.move("add-npc", npc="vex")
    return arena


def officer(arena, **stats):
    usual = {"skill": 4, "defend": 2, "boxes": 2, "slots": 2}
    return arena.add("supporting", name="Officer", **(usual | stats))


def state(arena, who="ansa"):
    return state_of(arena.builds[who])


def free_invokes(arena, who="ansa"):
    aspects = invokes.every_aspect(arena.builds[who], state(arena, who)).values()
    return [aspect.text for aspect in aspects if aspect.free_to_use]


def labels(arena):
    return [choice.label for choice in arena.question.choices]


def choose(arena, label, **fields):
    (choice,) = [one for one in arena.question.choices if one.label == label]
    return arena.answer(choice.key, **fields)


def shoot(arena, foe, ours, theirs, **fields):
    arena.attack("ansa", foe, weapon=SHOOT, real=ours, **fields)
    return arena.answer(real=theirs)


def shot_at(arena, foe, theirs, ours, **fields):
    arena.attack(foe, "ansa", real=theirs, **fields)
    return arena.answer(ATHLETICS, real=ours)


# Absorbing


def test_the_lightest_way_to_absorb_agrees_with_trying_every_one():
    random = Random(3)
    for _ in range(200):
        sizes = [size for size in (1, 2, 3, 4) if random.random() < 0.6]
        severities = [n for n in (2, 2, 4, 6, 8) if random.random() < 0.6]
        shifts = random.randint(1, 16)
        slots = [Slot(str(place), "", n) for place, n in enumerate(severities)]
        found = ways(Defender([Box(size) for size in sizes], slots), shifts)
        costs = [
            (sum(taken), box)
            for count in range(len(severities) + 1)
            for taken in combinations(severities, count)
            for box in (0, *sizes)
            if sum(taken) + box >= shifts
        ]
        offered = [(sum(way.severities), way.box_size) for way in found]
        assert offered[:1] == sorted(costs)[:1]
        assert set(offered) <= set(costs)


# A sheet attacks


def test_a_shot_at_a_stat_line_takes_one_tap():
    arena = arena_of()
    arena.move("set-up", real_dice=0)
    foe = officer(arena, defend=20)
    assert arena.attack("ansa", foe, weapon=SHOOT).stage == "done"


def test_the_shifts_are_the_attack_less_the_defence_plus_the_weapon():
    arena = arena_of()
    foe = officer(arena)
    attack = shoot(arena, foe, "+1", "0", weapon_value=2)
    assert attack.verdict == "A hit of 4 shifts: box 2 and a mild consequence"
    assert (arena.foe(foe)["box_2"], arena.foe(foe)["mild"]) == (1, 1)
    assert free_invokes(arena) == ["Officer’s mild consequence"]
    arena.undo()
    assert (arena.fight.glance(arena.foe(foe)).health, free_invokes(arena)) == ("Unhurt", [])


def test_a_roll_in_an_attack_claims_no_verdict():
    arena = arena_of()
    roll = shoot(arena, officer(arena), "-4", "0").declared.roll
    assert (roll.summary, roll.detail) == ("Poor (−1)", "[−4] Shoot +3")


def test_a_tie_gives_the_attacker_a_boost_unless_a_weapon_makes_it_a_hit():
    arena = arena_of()
    foe = officer(arena)
    assert shoot(arena, foe, "-1", "0").verdict == "A tie, and a boost for Ansa"
    assert shoot(arena, foe, "-1", "0", weapon_value=1).verdict == "A hit of 1 shift: box 1"
    assert free_invokes(arena) == ["An opening on Officer"]


def test_a_boost_serves_a_later_roll_and_never_the_one_that_won_it():
    arena = arena_of()
    foe = officer(arena)
    shoot(arena, foe, "-1", "0")
    with pytest.raises(BadInput, match="no free invoke"):
        arena.amend("attack", "invoke", aspect="An opening on Officer", free=1)
    shoot(arena, foe, "-1", "0")
    attack = arena.amend("attack", "invoke", aspect="An opening on Officer", free=1)
    assert attack.verdict == "A hit of 2 shifts: box 2"
    assert free_invokes(arena) == []  # the first is spent, and the second tie is no more


def test_with_style_the_attacker_may_trade_a_shift_for_a_boost():
    arena = arena_of()
    foe = officer(arena)
    shoot(arena, foe, "+2", "0")
    assert labels(arena) == ["Hit for 3", "Hit for 2, and gain a boost"]
    assert arena.answer("boost").verdict == "A hit of 2 shifts: box 2, and a boost for Ansa"


def test_a_shift_that_would_be_wasted_becomes_a_boost_unasked():
    arena = arena_of()
    foe = arena.add("mob", count=1, skill=1)
    attack = shoot(arena, foe, "+2", "0")
    assert attack.verdict == "A hit of 3 shifts: all taken out, and a boost for Ansa"


def test_a_stat_line_that_defends_with_style_spends_its_boost_on_its_next_attack():
    arena = arena_of()
    foe = officer(arena)
    assert shoot(arena, foe, "-4", "0").verdict == "Defended with style, and a boost for Officer"
    assert arena.offers(foe, "ansa")["0"].pool.shown == "+6"
    arena.attack(foe, "ansa")
    assert arena.offers(foe, "ansa")["0"].pool.shown == "+4"


def test_only_a_hit_waits_for_the_gms_nod():
    arena = arena_of()
    foe = officer(arena)
    arena.move("set-up", nod=1)
    arena.fight.as_gm = False
    assert shoot(arena, foe, "-4", "0").stage == "done"
    assert (shoot(arena, foe, "0", "0").stage, arena.foe(foe)["box_1"]) == ("nod", 0)
    assert (arena.nod().stage, arena.foe(foe)["box_1"]) == ("done", 1)


def test_a_mob_defends_with_teamwork_and_spare_shifts_carry_on():
    arena = arena_of()
    foe = arena.add("mob", count=3, skill=2)  # Fair, and +2 for two helpers
    attack = shoot(arena, foe, "+3", "0", weapon_value=1)
    assert attack.verdict == "A hit of 3 shifts: 1 taken out, and the next ticks box 1"


def test_a_listed_skill_defends_when_it_suits_the_attack():
    arena = arena_of()
    foe = officer(arena)
    arena.foe(foe).skills = [Rated(name="Will", stats={"rating": 5})]
    pools = []
    for skill in ("skill:provoke", SHOOT):
        arena.attack("ansa", foe, weapon=skill)
        pools.append(arena.question.choices[0].pool.shown)
    assert pools == ["+5", "+2"]


def test_the_rollers_switches_play_no_part_in_an_attack():
    arena = arena_of(CAPTAIN | {"skill:fight": 2})
    arena.do("ansa", "roller", skill=SHOOT, modifier=4, sabers=1, against=8)
    offers = arena.offers("ansa")
    assert (offers[SHOOT].pool.shown, offers["skill:fight"].pool.shown) == ("+3", "+2")


def test_against_a_trained_lightsaber_fight_is_rolled_as_lightsaber():
    arena = arena_of(CAPTAIN | {"skill:fight": 3}, npc=JEDI)
    assert arena.offers("ansa", "vex")["skill:fight"].pool.shown == "0"
    arena.attack("vex", "ansa", weapon="extra-skill:force/lightsaber")
    assert labels(arena) == ["Athletics", "Lightsaber", "Another skill"]


# A sheet is attacked


def test_the_defender_chooses_a_skill_knowing_its_odds():
    arena = arena_of(JEDI)
    arena.attack(officer(arena), "ansa", real="-2")  # a total of +2
    choices = {one.label: one.chance for one in arena.question.choices}
    assert choices == {
        "Alter": pytest.approx(50 / 81),  # +2 needs 0 or better
        "Control": pytest.approx(50 / 81),
        "Athletics": pytest.approx(31 / 81),
        "Lightsaber": pytest.approx(31 / 81),
        "Another skill": None,
    }
    assert arena.answer("other", skill="skill:drive", real="-1").verdict == "A miss"


def test_the_defender_chooses_how_to_absorb_and_writes_the_consequence():
    arena = arena_of()
    shot_at(arena, officer(arena), "+2", "0")
    assert labels(arena) == [
        "Box 3 and a mild consequence",
        "Box 1 and a moderate consequence",
        "A mild consequence and a moderate consequence",
        "A severe consequence",
        "Be taken out",
    ]
    with pytest.raises(BadInput, match="Write the consequence"):
        arena.answer()
    arena.answer(words="Scorched arm")
    assert state(arena).stress == {"physical": (3,)}
    held = state(arena).consequences["self/mild"]
    assert (held.text, held.free) == ("Scorched arm", 1)


def test_an_invoke_after_absorbing_takes_the_marks_back_and_asks_again():
    arena = arena_of()
    arena.do("ansa", "add-aspect", text="Cover", invokes=2)
    shot_at(arena, officer(arena), "+2", "0")
    arena.answer(words="Scorched arm")
    arena.amend("defend", "invoke", aspect="Cover", free=1)
    assert (state(arena).stress, state(arena).consequences) == ({}, {})
    assert arena.question.title == "Absorb 3 shifts of physical stress"
    assert arena.question.rows[-1].note == "Scorched arm"
    choose(arena, "Box 3")
    arena.amend("defend", "invoke", aspect="Never runs", reroll=1, real="+3")
    assert arena.last.verdict == "A tie, and a boost for Officer"
    assert (state(arena).stress, state(arena).fate_points) == ({}, 2)


def test_defending_with_style_gives_a_boost_that_goes_with_the_scene():
    arena = arena_of()
    shot_at(arena, officer(arena), "-4", "+2")
    assert free_invokes(arena) == ["An opening on Officer"]
    arena.do("ansa", "end-scene")
    assert free_invokes(arena) == []


def test_a_mental_attack_is_met_with_will_and_marks_mental_stress():
    arena = arena_of()
    arena.attack(officer(arena), "ansa", threat=3, real="0")
    arena.answer("skill:will", real="0")
    choose(arena, "Box 1")
    assert state(arena).stress == {"mental": (1,)}


def test_a_running_force_defence_counts_by_itself():
    arena = arena_of(play={"lasting": [{"name": "Shield", "defence": 4}]})
    assert shot_at(arena, officer(arena), "0", "0").verdict == "A miss"


def test_a_waiting_attack_outlasts_the_scene_and_uses_the_boxes_that_are_then_free():
    arena = arena_of(play={"stress": {"physical": [1, 2, 3]}})
    foe = officer(arena)
    arena.move("start")
    shot_at(arena, foe, "-2", "0")
    assert labels(arena) == ["A mild consequence", "Be taken out"]
    arena.move("group", name="end-scene")
    assert choose(arena, "Box 1").verdict == "A hit of 1 shift: box 1"


def test_an_attack_on_someone_who_has_since_been_taken_out_does_nothing():
    arena = arena_of()
    waiting = shot_at(arena, officer(arena), "0", "0")
    arena.hit("ansa", shifts=30)
    assert state(arena).taken_out == ("self",)
    arena.last = waiting
    assert (arena.answer().verdict, state(arena).stress) == ("Ansa is already taken out", {})


def test_a_consequence_dealt_to_an_npc_has_one_free_invoke_which_is_the_attackers():
    arena = arena_of(npc=CAPTAIN)
    shoot(arena, "vex", "0", "0")
    choose(arena, "A mild consequence", words="Limping")
    assert free_invokes(arena) == ["Limping"]
    assert state(arena, "vex").consequences["self/mild"].free == 0


# Ships and other extras


def test_a_hit_on_a_ship_asks_its_pilot_and_marks_only_the_ship():
    arena = arena_of()
    tie = arena.add("ship", skill=2)
    arena.attack(tie, SHIP, real="0")
    assert (arena.question.who, labels(arena)) == ("ansa", ["Maneuver (Starship)"])
    arena.answer(real="0")
    choose(arena, "Box 2")
    assert state(arena).stress == {"extra:starship": (2,)}
    everyone = participants(arena.fight)
    glances = [glance_at(arena.fight, everyone[key]).health for key in ("ansa", SHIP)]
    assert glances == ["Unhurt", "Stressed"]


def test_a_ships_guns_bypass_the_stress_of_people_but_not_of_ships():
    arena = arena_of()
    results = []
    for foe in (officer(arena, defend=0), arena.add("ship", defend=0)):
        arena.attack("ansa", foe, weapon=GUNS, real="0")
        results.append(arena.answer(real="0").verdict)
    assert results == ["A hit of 1 shift: a mild consequence", "A hit of 1 shift: box 1"]
    arena.hit("ansa", shifts=1, threat=4)
    assert labels(arena) == ["A mild consequence", "Be taken out", "Box 1"]
    assert "stunt" in arena.question.choices[-1].hint


def test_in_a_match_up_a_captain_fights_in_person_and_the_ship_with_its_guns():
    arena = arena_of(CAPTAIN | {GUNS: 6})
    foe = officer(arena)
    best = [best_attack(bout_between(arena.fight, key, foe))[0].key for key in ("ansa", SHIP)]
    assert best == [SHOOT, GUNS]


def test_match_ups_cross_scales_only_for_an_enemy_ships_guns():
    arena = arena_of(CAPTAIN | extra("spies", slicers=2))
    thugs, tie = arena.add("mob"), arena.add("ship")
    everyone = participants(arena.fight)
    paired = {
        (one, other)
        for ours, theirs in product(("ansa", SHIP, "ansa/spies"), (thugs, tie))
        for one, other in ((ours, theirs), (theirs, ours))
        if match_ups.best(arena.fight, everyone[one], everyone[other])
    }
    assert paired == {("ansa", thugs), (thugs, "ansa"), (SHIP, tie), (tie, SHIP), (tie, "ansa")}


def test_a_crewmate_fires_the_ships_guns_at_its_rating_and_invokes_with_their_own_points():
    arena = Arena(ansa=sheet(CAPTAIN | {GUNS: 2}, "Ansa"), tesh=sheet(JEDI, "Tesh"))
    arena.move("set-up", real_dice=1, numbers_shown=1)
    tie = arena.add("ship", defend=2)
    guns = f"ansa/{GUNS}"
    assert guns not in arena.offers("tesh", officer(arena))
    assert arena.attack("tesh", tie, weapon=guns, real="-1").weapon == "Guns of Ansa’s Starship"
    assert arena.answer(real="0").verdict == "A miss"
    assert arena.amend("attack", "invoke", aspect="Calm").verdict == "A hit of 1 shift: box 1"
    assert (state(arena, "tesh").fate_points, arena.builds["ansa"].play) == (2, {})
    arena.hit(SHIP, shifts=30)
    assert arena.offers("tesh", tie)[guns].refusal
    arena.move("sit-out", who="ansa", out=1)
    assert guns not in arena.offers("tesh", tie)


@pytest.mark.parametrize(("target", "first"), [("ship", GUNS), ("mob", SHOOT)])
def test_the_play_tab_leads_with_the_ships_guns_only_against_a_ship(target, first):
    arena = arena_of()
    aim = aim_of(arena.fight, "ansa", params_of({"target": arena.add(target)}), aboard=False)
    assert aim.offers[0].key == first


def test_spies_can_pay_for_a_defence_with_stress_after_absorbing_the_hit():
    arena = arena_of(SPY | extra("spies", resources=2, **{"internal-affairs": 1}))
    arena.hit("ansa/spies", total=5)
    arena.answer("extra-skill:spies/resources", real="0")
    choose(arena, "Box 3")
    arena.amend("defend", "fund", track="extra:spies", box=2)
    with pytest.raises(BadInput, match="already ticked"):
        arena.amend("defend", "fund", track="extra:spies", box=2)
    choose(arena, "Box 1")
    assert state(arena).stress == {"extra:spies": (1, 2)}
    assert arena.amend("defend", "fund", track="extra:spies", box=3).verdict == "A miss"
    assert state(arena).stress == {"extra:spies": (2, 3)}
    arena.undo()
    assert state(arena).stress == {}


def test_consequences_of_one_severity_are_counted():
    milds = [Slot("a", "Mild", 2), Slot("b", "Mild", 2)]
    assert ways(Defender([Box(1)], milds), 5)[0].text == "box 1 and 2 mild consequences"


def test_a_ship_that_is_taken_out_cannot_fire():
    arena = arena_of(play={"taken_out": ["extra:starship"]})
    with pytest.raises(BadInput, match="taken out"):
        arena.attack("ansa", weapon=GUNS)


def test_only_spies_can_strike_a_spy_network():
    arena = arena_of(CAPTAIN | extra("spies", slicers=2), npc=SPY | {"stunt:backup-base": 1})
    assert list(arena.offers("ansa", "vex/spies")) == [
        "extra-skill:spies/slicers",
        "extra-skill:spies/infiltrators",
    ]
    arena.attack("ansa", "vex/spies", real="+1")
    arena.answer(real="0")
    choose(arena, "The backup base’s box 1")
    assert state(arena, "vex").stress == {"extra:spies/backup": (1,)}


# Typed numbers


def test_with_no_defence_typed_an_attack_claims_only_its_total():
    arena = arena_of()
    attack = arena.attack("ansa", weapon=SHOOT, real="+1")
    assert (attack.verdict, attack.hit) == ("An attack of Great (+4)", False)
    attack = arena.attack("ansa", weapon=SHOOT, defence=1, opposed=1, real="+1 / +1")
    assert (attack.verdict, attack.hit) == ("A hit of 2 shifts", True)


@pytest.mark.parametrize("fields", [{}, {"total": 3, "shifts": 2}])
def test_a_typed_hit_has_a_total_or_shifts(fields):
    with pytest.raises(BadInput, match="either"):
        arena_of().hit("ansa", **fields)


@pytest.mark.parametrize("shifts", range(1, 11))
def test_a_hit_marks_the_same_by_every_route(shifts):
    rolled, typed, released = arena_of(), arena_of(), arena_of()
    foes = [officer(arena, skill=shifts + 1) for arena in (rolled, typed, released)]
    shot_at(rolled, foes[0], "0", "0")
    rolled.finish()
    typed.hit("ansa", shifts=shifts)
    typed.finish()
    released.do("ansa", "hit", track="physical", shifts=shifts)
    for hit in RULESET.play.panel(released.fight.scene("ansa"), "play").hits:
        released.do("ansa", "absorb", hit=hit.key, way=hit.ways[0].key, words="Some words")
    assert state(rolled) == state(typed) == state(released)

    shoot(rolled, foes[0], "-1", "0", weapon_value=shifts)
    typed.hit(foes[1], shifts=shifts)
    released.move("hit", foe=foes[2], shifts=shifts)
    assert rolled.foe(foes[0]) == typed.foe(foes[1]) == released.foe(foes[2])


# Secrets and odds


def test_a_player_reads_the_same_whatever_a_secret_enemys_numbers_are():
    def read(rating, dice, boxes):
        arena = arena_of(shown=False)
        foe = officer(arena, skill=rating, defend=rating, boxes=boxes)
        arena.foe(foe).stats["box_1"] = boxes - 2
        arena.fight.as_gm = False
        seen = [arena.offers("ansa", foe)]
        attack = shoot(arena, foe, "0", dice)
        seen += [attack.verdict, [row for row in attack.rows if not row.tells]]
        arena.attack(foe, "ansa", real=dice)
        question = arena.question
        return [*seen, question.title, question.choices, [r for r in question.rows if not r.tells]]

    assert read(4, "-2", boxes=2) == read(1, "+1", boxes=3)


@pytest.mark.parametrize(("attacker", "target"), [("ansa", "1"), ("1", "ansa"), ("1", SHIP)])
def test_the_chance_to_hurt_agrees_with_every_fall_of_the_dice(attacker, target):
    """One side's dice are tried one by one, and the other's by their nine sums."""
    arena = arena_of()
    foe = officer(arena, skill=1, defend=3)
    arena.foe(foe).weapons = [Rated(name="Rifle", stats={"weapon": 1})]
    arena.move("set-up", real_dice=0)
    builds, stats = arena.builds, arena.foe(foe).stats
    bout = bout_between(arena.fight, attacker, target)
    offer = next(iter(arena.offers(attacker, target).values()))
    claimed = attack_rules(arena.fight).chance_to_hurt(bout, offer)

    def hurts(total, dice):
        arena.fight.builds, arena.foe(foe).stats, arena.dice = builds, stats, dice
        arena.attack(attacker, target, real=total)
        return arena.finish().hurt

    counts = dict(zip(range(-4, 5), (1, 4, 10, 16, 19, 16, 10, 4, 1), strict=True))
    counted = sum(
        count / 81 * every_fall(lambda dice, total=total: hurts(total, dice))[True]
        for total, count in counts.items()
    )
    assert claimed == pytest.approx(counted)


def test_every_stock_adversary_can_attack_and_be_attacked():
    stock = RULESET.encounter.adversaries(RULESET.rules())
    assert (len(stock), [foe.kind for foe in stock].count("ship")) == (12, 3)
    for foe in stock:
        arena = arena_of()
        arena.fight.encounter.foes.append(foe)
        arena.attack(foe.id, "ansa")
        assert arena.finish().verdict
        assert len(RULESET.encounter.figures(arena.fight, foe, foe.id)) == 3
        for form in RULESET.encounter.forms(RULESET.rules(), foe):
            arena.move(form.action, foe=foe.id, real="0", **form.fixed)
            assert form.pool in arena.fight.lines[-1].text
        arena.hit(foe.id, shifts=99)
        assert arena.fight.glance(foe).tone == "down"

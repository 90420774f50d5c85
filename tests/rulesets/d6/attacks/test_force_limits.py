"""Where the Force attribute's powers stop: whom they cover, for how long, and at what price."""

import pytest

from rulesets.core import BadInput
from tests.rulesets.d6.attacks.test_force_attribute import (
    OFFICER,
    TROOPER,
    aim,
    at_work,
    cast,
    code,
    stat_pool,
    table,
)
from tests.rulesets.d6.scenes import D6Arena, adept, jedi, person

PISTOL = "weapon:blaster-pistol"


def shots(arena):
    return [arena.offers("hero", who)[PISTOL].pool.shown for who in (TROOPER, OFFICER)]


def with_a_villain(*powers):
    arena = table(villain=jedi(powers=powers, kind="npc").build)
    arena.npc("villain")
    return arena


@pytest.mark.parametrize(("extra", "other"), [(0, "3D"), (1, "3D+2")])
def test_combat_sense_covers_only_as_many_foes_as_it_was_rolled_for(extra, other):
    arena = table("danger-sense")
    cast(arena, "danger-sense", 13 + 3 * extra, use="combat-sense", targets=extra)
    arena.attack("hero", TROOPER, weapon=PISTOL, real=5)
    assert shots(arena) == ["3D+2", other]
    arena.do("hero", "effect-set", effect="danger-sense/combat-sense", foes=0)
    assert shots(arena) == ["3D+2", "3D+2"]


def test_combat_sense_helps_a_dodge_only_against_its_foe():
    arena = table("danger-sense")
    cast(arena, "danger-sense", 13, use="combat-sense")
    arena.attack(OFFICER, "hero", real=10)
    assert arena.pools["dodge"] == "2D+2"
    arena.answer("dodge", real=12)
    arena.move("next-round")
    arena.attack(TROOPER, "hero", real=10)
    assert arena.pools["dodge"] == "2D"


def test_classic_combat_sense_is_on_one_foe_too():
    arena = D6Arena(hero=adept(["combat-sense"], gear=[PISTOL]))
    arena.add("person")
    arena.add("person")
    arena.do("hero", "plan-set", power="combat-sense", on=1)
    arena.do("hero", "plan-raise")
    arena.attack("hero", TROOPER, weapon=PISTOL, real=5)
    assert shots(arena) == ["5D", "3D"]


def test_hibernation_without_its_force_point_saves_nobody():
    arena = table("hibernation-trance", friend=person(play={"wound": "mortally-wounded"}))
    fields = {"use": "hibernate", "on_another": 1, "allies": "friend"}
    with pytest.raises(BadInput, match="Too badly hurt"):
        cast(arena, "hibernation-trance", 18, **fields)
    with arena.overruling("Too badly hurt"):
        cast(arena, "hibernation-trance", 18, **fields)
    arena.move("next-round")
    assert arena.state("friend").dying == 1


def test_in_a_trance_only_the_roll_to_leave_it_is_allowed_and_then_force_rolls_gain_six():
    arena = table(
        "concentration", "telekinesis", villain=jedi(powers=["affect-mind"], kind="npc").build
    )
    arena.npc("villain")
    cast(arena, "concentration", 13, use="enter-trance")
    with pytest.raises(BadInput, match="Trance"):
        arena.attack("hero", TROOPER, weapon=PISTOL, real=10)
    with pytest.raises(BadInput, match="Trance"):
        cast(arena, "telekinesis", 10)
    cast(arena, "concentration", 18, use="leave-trance")
    arena.do("villain", "power-set", power="affect-mind")
    arena.attack("villain", "hero", weapon="power:affect-mind", real=20)
    assert arena.pools == {"roll": "3D +6"}


def test_reduce_injury_is_for_damage_from_the_round_before():
    arena = table("control-pain")
    fields = {"use": "reduce-incapacitated", "on_another": 1, "allies": "friend"}
    arena.do("friend", "set", wound="incapacitated")
    arena.move("next-round")
    cast(arena, "control-pain", 12, **fields)
    arena.move("next-round")
    with pytest.raises(BadInput, match="Too late"):
        cast(arena, "control-pain", 13, **fields)
    arena.do("friend", "set", wound="mortally-wounded")
    cast(arena, "control-pain", 18, **fields | {"use": "reduce-mortal"})
    assert arena.state("friend").wound == "wounded"


def test_remove_fatigue_on_an_ally_ends_at_two_failed_days_running():
    arena = table("rejuvenate")
    cast(arena, "rejuvenate", 13, use="remove-fatigue", on_another=1, allies="friend")
    arena.do("hero", "stun")
    for total in (12, 13, 12):
        arena.do("friend", "roll", pool="daily:stamina", real=total)
    assert len(at_work(arena, "friend")) == 1
    last = arena.do("friend", "roll", pool="daily:stamina", real=12)
    assert at_work(arena, "friend") == []
    arena.do("friend", "spend-cp", roll=last.roll, real=1)
    assert len(at_work(arena, "friend")) == 1


def test_each_parried_bolt_can_be_redirected():
    arena = table("lightsaber-control")
    cast(arena, "lightsaber-control", 13, keep_up=1)
    arena.attack(TROOPER, "hero", real=12)
    arena.answer("lightsaber", real=13)
    arena.attack(OFFICER, "hero", real=10)
    bolts = [key for key in arena.offers("hero", OFFICER) if key.startswith("caught:")]
    codes = [
        arena.attack("hero", OFFICER, weapon=key, real=2).declared.roll.data["code"]
        for key in bolts
    ]
    assert codes == ["2D", "1D"]


def test_affect_mind_that_is_not_kept_up_lasts_a_round_beside_one_that_is():
    arena = table("affect-mind")
    weapon = aim(arena, "affect-mind", "perception")
    arena.attack("hero", TROOPER, real=3 + 5 + 6, keep_up=1, **weapon)
    arena.attack("hero", OFFICER, real=3 + 5 + 6, **weapon)
    arena.attack("hero", OFFICER, real=3 + 5 + 6, adjusts=1, **weapon)
    arena.move("next-round")
    assert (shots(arena), stat_pool(arena, OFFICER)) == (["4D", "3D"], "2D")


def test_a_push_with_nothing_to_hit_offers_no_dark_side_point():
    arena = table("telekinesis")
    attack = arena.attack("hero", real=8, clear=1, **aim(arena, "telekinesis", "push"))
    assert attack.declared.roll.data["follow"] == []


def test_battle_meditation_helps_a_stat_lines_skills_of_3d_or_less_until_it_drops():
    arena = with_a_villain("battle-meditation")
    arena.foe(TROOPER).stats |= {"attack": 9}
    cast(arena, "battle-meditation", 13, "villain", use="20", allies="villain", keep_up=1)
    for who in (TROOPER, OFFICER):
        arena.attack("villain", who, weapon="gift")

    def blasters():
        return [arena.offers(who, "hero")["0"].pool.shown for who in (TROOPER, OFFICER)]

    assert blasters() == ["4D", "4D"]
    arena.attack("hero", OFFICER, weapon=PISTOL, real=15)
    assert arena.pools["dodge"] == "3D"  # 3D and 1D, less 1D for reacting
    arena.answer("dodge", real=16)
    arena.do("villain", "effect-end", effect="battle-meditation")
    arena.move("next-round")
    assert blasters() == ["3D", "4D"]


def test_an_npc_reduces_a_stat_lines_injury_to_a_wound():
    arena = with_a_villain("control-pain")
    arena.foe(TROOPER).stats |= {"level": 4, "dying": 1}
    cast(arena, "control-pain", 18, "villain", use="reduce-mortal", on_another=1)
    arena.attack("villain", TROOPER, weapon="gift")
    assert (arena.health(TROOPER), code(arena, "villain", "derived:force-points")) == ("Wounded", 1)


def offered_to_the_trooper(arena):
    offer = arena.offers("villain", TROOPER, weapon="gift")["gift"]
    return [breach.rule for breach in offer.breaches]


@pytest.mark.parametrize(("rounds", "rules"), [(0, []), (1, []), (2, ["Too late"])])
def test_reduce_injury_reaches_back_one_round_on_a_stat_line(rounds, rules):
    arena = with_a_villain("control-pain")
    arena.foe(TROOPER).stats |= {"level": 3}
    for _ in range(rounds):
        arena.move("next-round")
    cast(arena, "control-pain", 18, "villain", use="reduce-mortal", on_another=1)
    assert offered_to_the_trooper(arena) == rules


def test_a_new_injury_to_a_stat_line_can_be_reduced_however_old_the_last_was():
    arena = with_a_villain("control-pain")
    arena.foe(TROOPER).stats |= {"level": 3, "injury_age": 2}
    arena.move("hit", foe=TROOPER, damage=19, resisted=5)
    cast(arena, "control-pain", 18, "villain", use="reduce-mortal", on_another=1)
    assert (arena.health(TROOPER), offered_to_the_trooper(arena)) == ("Mortally wounded", [])


def test_hibernation_keeps_a_mortally_wounded_stat_line_alive():
    arena = with_a_villain("hibernation-trance")
    cast(arena, "hibernation-trance", 18, "villain", use="save")
    assert offered_to_the_trooper(arena) == ["Hibernation Trance"]
    arena.foe(TROOPER).stats |= {"level": 4, "dying": 12}  # 2D could not pass the next roll
    arena.attack("villain", TROOPER, weapon="gift")
    arena.move("next-round")
    assert arena.health(TROOPER) == "Mortally wounded, stable"


def test_an_npc_wakes_a_stat_line():
    arena = D6Arena(villain=adept(["return-another-to-consciousness"], kind="npc"))
    arena.npc("villain")
    trooper = arena.add("person")
    arena.foe(trooper).stats |= {"stuns_taken": 2}
    assert arena.health(trooper) == "Knocked out"
    arena.do("villain", "plan-set", power="return-another-to-consciousness", on=1)
    arena.do("villain", "plan-raise")
    arena.attack("villain", trooper, weapon="gift")
    assert arena.health(trooper) == "Healthy"


def test_with_the_gms_leave_a_cp_undoes_a_death_or_a_fall():
    hero = jedi(
        play={
            "wound": "mortally-wounded",
            "dying": 5,
            "dying_due": True,
            "dark_side_points_gained": 2,
        }
    )
    hero.do("dying-roll", real=4)
    assert hero.state.wound == "dead"
    with hero.overruling("No CP on this roll"):
        hero.do("spend-cp", roll=hero.roll, real=1)
    hero.do("dark-side", real=2)
    assert hero.state.turned
    with hero.overruling("No CP on this roll"):
        hero.do("spend-cp", roll=hero.roll, real=1)
    assert (hero.state.wound, hero.state.turned, hero.cp) == ("mortally-wounded", False, 3)

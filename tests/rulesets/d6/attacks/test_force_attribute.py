"""The Force attribute's powers on allies, on targets and as a defence, with typed dice."""

import pytest

from rulesets.core import BadInput
from rulesets.d6.play import PLAY
from rulesets.d6.rules.dice import chance
from tests.rulesets.d6.scenes import D6Arena, adept, jedi, person

TROOPER = "1"
OFFICER = "2"
LIGHTNING = 6  # a sort of weapon


def table(*powers, friend=None, force="3D", **others):
    """The hero rolls 4D in each power. The trooper has Strength 2D and Perception 2D."""
    hero = jedi(force, powers, gear=["weapon:lightsaber", "weapon:blaster-pistol"]).build
    arena = D6Arena(hero=hero, friend=friend or person(name="Finn"), **others)
    arena.add("person", name="Trooper")
    arena.add("person", name="Officer")
    arena.move("start")
    return arena


def code(arena, who, pool):
    return PLAY.explain(arena.fight.scene(who), pool).shown


def cast(arena, power, real, who="hero", **fields):
    return arena.do(who, "power-use", power=power, real=real, **fields)


def aim(arena, power, use, **fields):
    arena.do("hero", "power-set", power=power, use=use, **fields)
    return {"weapon": f"power:{power}"}


def at_work(arena, who):
    return [effect.name for effect in arena.state(who).effects]


def stat_pool(arena, who):
    return arena.fight.game.forms(arena.fight.rules, arena.foe(who))[0].pool


def test_inspire_adds_a_die_to_resisting_and_healing_while_it_is_kept_up():
    arena = table("battle-meditation")
    cast(arena, "battle-meditation", 8, use="inspire", allies="friend", keep_up=1)
    arena.move("next-round")
    pools = ("resist:energy", "rest:strength", "skill:con")
    assert [code(arena, "friend", pool) for pool in pools] == ["4D"] * 3
    assert code(arena, "hero", "skill:con") == "3D"
    arena.do("friend", "situation", situation="inspired", on=1)
    assert code(arena, "friend", "resist:energy") == "4D"


@pytest.mark.parametrize(
    ("action", "fields"),
    [("stun", {}), ("set", {"wound": "wounded"}), ("resist", {"damage": 15, "real": 10})],
)
def test_however_its_user_is_hurt_a_power_kept_on_an_ally_ends(action, fields):
    arena = table("battle-meditation")
    cast(arena, "battle-meditation", 8, use="inspire", allies="friend", keep_up=1)
    arena.do("hero", action, **fields)
    assert code(arena, "friend", "resist:energy") == "3D"


def test_battle_meditation_helps_three_skills_of_3d_or_less_and_a_new_roll_replaces_it():
    arena = table("battle-meditation", friend=person({"skill:dodge": "0D+1"}))
    skills = {"skill-0": "skill:blaster", "skill-1": "skill:dodge", "skill-2": "skill:lifting"}
    cast(arena, "battle-meditation", 8, use="2", allies="friend", keep_up=1, **skills)
    pools = (*skills.values(), "skill:brawling")
    assert [code(arena, "friend", pool) for pool in pools] == ["4D", "3D+1", "4D", "3D"]
    cast(arena, "battle-meditation", 8, use="2", allies="hero", keep_up=1, **skills)
    assert [code(arena, who, "skill:blaster") for who in ("hero", "friend")] == ["4D", "3D"]


def test_control_pain_covers_only_the_injury_that_it_was_rolled_for():
    arena = table("control-pain", friend=person(play={"wound": "wounded"}))
    cast(arena, "control-pain", 3, use="wounded", on_another=1, allies="friend", keep_up=1)
    assert code(arena, "friend", "skill:con") == "3D"
    arena.do("friend", "set", wound="mortally-wounded")
    assert code(arena, "friend", "skill:con") == "1D"
    cast(arena, "control-pain", 3, use="wounded")
    arena.do("hero", "set", wound="mortally-wounded")
    assert code(arena, "hero", "skill:con") == "1D"


@pytest.mark.parametrize(("real", "keep_up", "later"), [(3, 1, "1D"), (3, 0, "3D"), (2, 1, "3D")])
def test_two_further_minds_are_two_more_actions(real, keep_up, later):
    arena = table("telepathy")
    assert cast(arena, "telepathy", real, minds=2, keep_up=keep_up).roll.data["code"] == "2D"
    assert code(arena, "hero", "skill:dodge") == "1D"
    arena.move("next-round")
    assert code(arena, "hero", "skill:dodge") == later


def test_an_ally_gets_two_healing_rolls_at_plus_two_and_not_a_second_helping():
    arena = table("accelerate-healing", friend=person(play={"wound": "incapacitated"}))
    cast(arena, "accelerate-healing", 3, use="another", allies="friend")
    with pytest.raises(BadInput, match="12 hours"):
        cast(arena, "accelerate-healing", 3, use="another", allies="friend")
    codes = [arena.do("friend", "rest", real=7).roll.data["code"] for _ in range(3)]
    assert codes == ["3D+2", "3D+2", "3D"]


def test_reduce_injury_on_an_ally_spends_a_force_point_and_a_cp_can_save_the_roll():
    arena = table("control-pain", friend=person(play={"wound": "mortally-wounded"}))
    failed = cast(arena, "control-pain", 17, use="reduce-mortal", on_another=1, allies="friend")
    assert arena.state("friend").wound == "mortally-wounded"
    arena.do("hero", "spend-cp", roll=failed.roll, real=1)
    assert (arena.state("friend").wound, code(arena, "hero", "derived:force-points")) == (
        "wounded",
        1,
    )


def test_hibernation_stops_an_allys_dying_until_they_are_hurt_again():
    arena = table("hibernation-trance", friend=person(play={"wound": "mortally-wounded"}))
    cast(arena, "hibernation-trance", 18, use="save", allies="friend")
    arena.do("hero", "stun")
    for _ in range(4):
        arena.move("next-round")
    assert (arena.state("friend").dying, code(arena, "hero", "derived:force-points")) == (0, 1)
    arena.do("friend", "set", wound="dead")
    assert at_work(arena, "friend") == []


def test_an_emptiness_trance_hinders_friend_and_foe_alike():
    villain = jedi(powers=["concentration"], kind="npc").build
    friend = jedi(powers=["concentration"]).build
    arena = table("affect-mind", "control-pain", friend=friend, villain=villain)
    arena.npc("villain")
    for who in ("friend", "villain"):
        cast(arena, "concentration", 20, who, use="enter-trance")
    helped = cast(arena, "control-pain", 9, use="wounded", on_another=1, allies="friend")
    assert helped.roll.data["difficulty"] == 3 + 7
    weapon = aim(arena, "affect-mind", "perception")
    assert arena.attack("hero", "villain", real=3 + 5 + 7 - 1, **weapon).verdict == "Failed"


def test_absorbed_energy_can_be_sent_on_once_for_the_same_damage():
    arena = table("absorb-energy")
    arena.hit("hero", damage=10)
    assert arena.pools == {"power:absorb-energy": "3D", "stand": None}  # one more action
    assert arena.rolls(13 + 10).verdict == "Absorbed"
    offer = arena.offers("hero", TROOPER)["caught:energy"]
    assert (offer.pool.shown, offer.chance) == ("2D", pytest.approx(chance(6, 25, "count")))
    attack = arena.attack("hero", TROOPER, weapon="caught:energy", real=25)
    assert attack.declared.roll.data["follow"][0]["action"] == "dark-side"
    assert arena.rolls(6).verdict == "Wounded"
    assert "caught:energy" not in arena.offers("hero", TROOPER)


def test_a_failed_absorption_leaves_the_full_damage_and_nothing_to_redirect():
    arena = table("absorb-energy")
    arena.hit("hero", damage=10)
    assert arena.rolls(22, 6).verdict == "Wounded"
    assert "caught:energy" not in arena.offers("hero", TROOPER)


def test_lightning_sent_back_at_its_user_is_no_dark_deed():
    arena = table("absorb-energy")
    sith = arena.add("person", style=LIGHTNING, armour="2D")
    arena.attack(sith, "hero", real=20)
    assert arena.rolls(5, 10, 23).verdict == "Absorbed"
    attack = arena.attack("hero", sith, weapon="caught:energy", real=25)
    assert (attack.declared.roll.data["follow"], arena.pools) == ([], {"roll": "2D"})


def test_a_parried_bolt_goes_back_as_one_more_action_with_its_own_dice():
    arena = table("lightsaber-control")
    cast(arena, "lightsaber-control", 13, keep_up=1)
    arena.attack(TROOPER, "hero", real=12)
    assert arena.answer("lightsaber", real=13).verdict == "Parried"
    assert next(iter(arena.offers("hero", OFFICER))) == "caught:bolt"
    attack = arena.attack("hero", OFFICER, weapon="caught:bolt", real=10)
    assert attack.declared.roll.data["code"] == "2D"  # 4D, less the parry and itself
    assert arena.pools == {"roll": "4D"}
    assert arena.rolls(15, 6).verdict == "Incapacitated"


def test_a_parried_bolt_is_gone_next_round():
    arena = table("lightsaber-control")
    cast(arena, "lightsaber-control", 13, keep_up=1)
    arena.attack(TROOPER, "hero", real=12)
    arena.answer("lightsaber", real=13)
    arena.move("next-round")
    assert "caught:bolt" not in arena.offers("hero", OFFICER)


@pytest.mark.parametrize(
    ("margin", "metres", "dice"),
    [(0, 2, "2D"), (6, 3, "3D"), (11, 5, "4D"), (16, 10, "5D"), (21, 15, "6D")],
)
def test_a_push_must_beat_the_defence_and_its_margin_sets_the_damage(margin, metres, dice):
    arena = table("telekinesis")
    weapon = aim(arena, "telekinesis", "push", sight=1, targets=1)
    arena.attack("hero", TROOPER, real=4 + 2 + 3 + margin, **weapon)
    assert arena.pools == {"roll": "3D"}  # its Dodge
    arena.rolls(4)
    assert arena.pools == {"roll": dice}
    attack = arena.rolls(20, 4)
    rows = {row.label: row.shown for row in attack.rows}
    assert (attack.verdict, rows["Pushed"], rows["Dark Side Point"]) == (
        "Dead",
        f"{metres} m",
        "Due",
    )
    arena.undo()
    assert arena.health(TROOPER) == "Healthy"


@pytest.mark.parametrize(("real", "verdict"), [(7, "Failed"), (8, "Knocked prone")])
def test_a_push_that_nobody_defends_is_easy_and_in_the_open_only_knocks_down(real, verdict):
    arena = table("telekinesis")
    weapon = aim(arena, "telekinesis", "push")
    assert arena.attack("hero", real=real, clear=1, **weapon).verdict == verdict


@pytest.mark.parametrize(("use", "dice"), [("hurl-100kg", "4D"), ("hurl-500kg", "4D")])
def test_a_hurled_object_is_an_easy_attack_with_the_damage_of_its_mass(use, dice):
    arena = table("telekinesis")
    weapon = aim(arena, "telekinesis", use)
    attack = arena.attack("hero", TROOPER, real=8, **weapon)
    assert attack.declared.roll.data["follow"][0]["action"] == "dark-side"
    if "stand" in arena.pools:  # a dodge is worth rolling only against the larger object
        arena.answer("stand")
    assert arena.pools == {"roll": dice}  # a speeder's 2D is 2D more against a person
    assert arena.rolls(12, 8).verdict == "Wounded"


def test_affect_mind_helps_rolls_against_that_target_alone_until_it_is_dropped():
    arena = table("affect-mind")
    weapon = aim(arena, "affect-mind", "perception")
    arena.attack("hero", TROOPER, real=3 + 5 + 11, keep_up=1, **weapon)
    arena.move("next-round")
    shots = [arena.offers("hero", who)["weapon:blaster-pistol"] for who in (TROOPER, OFFICER)]
    assert [shot.pool.shown for shot in shots] == ["4D+1", "3D"]
    arena.do("hero", "situation", situation=f"affect-mind/on/{TROOPER}", on=1)
    assert code(arena, "hero", "skill:con") == "4D+1"
    arena.do("hero", "effect-end", effect="affect-mind")
    assert (code(arena, "hero", "skill:con"), at_work(arena, "hero")) == ("3D", [])


def test_affect_mind_can_dim_perception_for_the_round_instead():
    arena = table("affect-mind")
    weapon = aim(arena, "affect-mind", "perception")
    arena.attack("hero", TROOPER, real=3 + 5 + 6, adjusts=1, **weapon)
    assert stat_pool(arena, TROOPER) == "1D"
    arena.move("next-round")
    assert stat_pool(arena, TROOPER) == "2D"


@pytest.mark.parametrize(("opposed", "holds"), [(2, True), (15, True), (16, False)])
def test_a_sensitive_target_opposes_affect_mind_with_force(opposed, holds):
    arena = table("affect-mind", villain=jedi("5D", kind="npc").build)
    arena.npc("villain")
    arena.attack("hero", "villain", real=20, **aim(arena, "affect-mind", "conclusions"))
    assert arena.pools == {"roll": "5D"}
    assert arena.rolls(opposed).hit is holds


def test_an_npc_inspires_its_own_side_until_it_is_hurt():
    villain = jedi(powers=["battle-meditation"], kind="npc").build
    arena = table(villain=villain, aide=person(kind="npc"))
    arena.npc("villain")
    arena.npc("aide")
    cast(arena, "battle-meditation", 8, "villain", use="inspire", keep_up=1)
    with pytest.raises(BadInput, match="its own side"):
        arena.attack("villain", "hero", weapon="gift")
    for who in (TROOPER, "aide"):
        arena.attack("villain", who, weapon="gift")
    arena.move("next-round")
    assert (stat_pool(arena, TROOPER), code(arena, "aide", "skill:con")) == ("3D", "4D")
    arena.hit("villain", damage=12, own_dice=1)
    arena.rolls(7)
    assert (stat_pool(arena, TROOPER), code(arena, "aide", "skill:con")) == ("2D", "3D")


def test_an_npc_eases_one_stat_lines_pain_for_the_round():
    arena = table(villain=jedi(powers=["control-pain"], kind="npc").build)
    arena.npc("villain")
    arena.foe(TROOPER).stats |= {"level": 1}
    cast(arena, "control-pain", 3, "villain", use="wounded", on_another=1)
    arena.attack("villain", TROOPER, weapon="gift")
    assert (stat_pool(arena, TROOPER), arena.offers("villain", OFFICER, weapon="gift")) == (
        "2D",
        {},
    )
    arena.move("next-round")
    assert stat_pool(arena, TROOPER) == "1D"


def test_an_npc_gives_a_classic_power_to_its_own_side_too():
    villain = adept(["accelerate-anothers-healing"], kind="npc")
    arena = D6Arena(villain=villain, aide=person(kind="npc"))
    arena.npc("villain")
    arena.npc("aide")
    arena.do("villain", "plan-set", power="accelerate-anothers-healing", on=1)
    arena.do("villain", "plan-raise")
    arena.attack("villain", "aide", weapon="gift")
    assert code(arena, "aide", "rest:strength") == "3D+2"


def test_the_gm_can_allow_an_untrained_power_and_keeping_up_an_instant():
    arena = table("force-boost")
    with arena.overruling("Untrained"):
        assert cast(arena, "force-shield", 13).roll.data["code"] == "3D"
    with arena.overruling("Keeping up"):
        cast(arena, "force-boost", 13, use="speed", keep_up=1)
    for _ in range(5):
        arena.move("next-round")
    assert at_work(arena, "hero") == ["Speed burst"]


def test_the_gm_can_allow_a_second_force_point_and_a_cp_on_a_roll_that_takes_none():
    arena = table()
    damage = arena.do("hero", "roll", pool="damage:blaster-pistol", real=10).roll
    with pytest.raises(BadInput, match="No CP on this roll"):
        arena.do("hero", "spend-cp", roll=damage, real=3)
    with arena.overruling("No CP on this roll"):
        assert arena.do("hero", "spend-cp", roll=damage, real=3).roll.summary == "13"
    arena.do("hero", "force-point")
    with arena.overruling("One Force Point a round"):
        arena.do("hero", "force-point")
    assert code(arena, "hero", "skill:con") == "9D"
    arena.move("next-round")
    assert code(arena, "hero", "skill:con") == "3D"

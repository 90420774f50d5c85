"""Attacks on foot, with typed dice and results worked from the rules."""

import pytest

from rulesets.core import BadInput
from tests.rulesets.d6.scenes import D6Arena, person

PISTOL = "weapon:blaster-pistol"
SABER = "weapon:lightsaber"
GUIDED = {"effects": [{"key": "lightsaber-control", "name": "Control", "kind": "lightsaber"}]}


def fight(hero=None, **others):
    arena = D6Arena(hero=hero or person({"skill:blaster": "2D"}, gear=[PISTOL]), **others)
    arena.stock("stormtrooper")
    arena.stock("officer")
    arena.move("start")
    return arena


TROOPER = "1"
OFFICER = "2"


def test_with_the_servers_dice_one_press_takes_an_attack_to_its_result():
    arena = fight(real_dice=False)
    for _ in range(20):
        assert arena.attack("hero", OFFICER).stage == "done"
    assert arena.state("hero").shots_fired == {"blaster-pistol": 20}


@pytest.mark.parametrize(("place", "needed"), [(0, 3), (1, 8), (2, 13), (3, 18)])
def test_the_range_sets_the_difficulty_and_cover_adds_to_it(place, needed):
    arena = fight()
    arena.move("edit-foe", foe=TROOPER, dodge="0D")
    assert arena.attack("hero", TROOPER, range=place, real=needed - 1).verdict == "Missed"
    assert arena.attack("hero", TROOPER, range=place, cover=2, real=needed + 1).verdict == "Missed"
    arena.attack("hero", TROOPER, range=place, real=needed)
    assert (arena.question.key, arena.pools) == ("damage", {"roll": "4D"})


@pytest.mark.parametrize(("weapon", "resists"), [(PISTOL, "3D"), ("weapon:unarmed", "4D")])
def test_a_stormtroopers_armour_is_better_against_a_blow_than_a_bolt(weapon, resists):
    arena = fight()
    arena.attack("hero", TROOPER, weapon=weapon, real=20)
    if arena.question.key == "defend":
        arena.answer("stand")
    arena.rolls(19)
    assert arena.pools == {"roll": resists}
    assert (arena.rolls(10).verdict, arena.health(TROOPER)) == ("Incapacitated", "Incapacitated")


def test_a_stat_line_dodges_only_if_it_is_likely_to_beat_the_difficulty():
    arena = fight()
    arena.attack("hero", OFFICER, real=2)  # 3D against Easy, whatever the attack rolled
    assert arena.pools == {"dodge": "3D", "stand": None}
    arena.attack("hero", OFFICER, range=2, real=13)  # 3D against Moderate
    assert arena.question.key == "damage"
    arena.attack("hero", TROOPER, real=8)  # 2D against Easy
    assert arena.question.key == "damage"


def test_a_stat_lines_dodge_holds_for_the_round_even_when_lower_and_costs_it_a_die():
    arena = fight()
    arena.attack("hero", OFFICER, real=10)
    assert arena.rolls(11).verdict == "Dodged"
    arena.attack("hero", OFFICER, range=2, real=11)
    assert arena.question.key == "damage"
    assert arena.offers(OFFICER, "hero")["0"].pool.shown == "3D+2"
    arena.move("next-round")
    assert arena.offers(OFFICER, "hero")["0"].pool.shown == "4D+2"
    assert arena.attack("hero", OFFICER, range=2, real=11).verdict == "Missed"


def test_a_sheet_chooses_with_the_odds_that_the_attack_misses():
    arena = fight()
    arena.attack(OFFICER, "hero", real=8)
    dodge, stand, full = arena.question.choices
    # 2D reaches 9: a plain 1 to 6 needs the wild die's 8, 7, 6, 5, 4 or 3.
    assert dodge.chance == pytest.approx((5 / 36 + 1 / 6 + 1 / 6 + 2 / 6 + 3 / 6 + 4 / 6) / 6)
    assert (dodge.pool.shown, stand.key, stand.chance) == ("2D", "stand", 0)
    assert full.chance == 1  # anything on top of the range's 8


def test_a_shot_that_misses_by_itself_asks_nothing_and_costs_no_action():
    arena = fight()
    assert arena.attack(OFFICER, "hero", real=7).verdict == "Missed"
    assert arena.state("hero").reactions == {}


def test_a_sheets_dodge_is_one_more_action_and_holds_until_the_table_ends_the_round():
    arena = fight()
    arena.attack(OFFICER, "hero", real=9)
    assert arena.rolls(10).verdict == "Dodged"
    assert arena.offers("hero", TROOPER)[PISTOL].pool.shown == "4D"
    assert arena.attack(TROOPER, "hero", real=9).verdict == "Dodged"
    arena.attack(TROOPER, "hero", range=3, real=10)
    assert arena.question.key == "damage"
    arena.move("next-round")
    assert arena.state("hero").reactions == {}
    assert (arena.rolls(15, 10).verdict, arena.health("hero")) == ("Wounded", "Wounded")


def test_two_attacks_that_wait_together_share_one_dodge():
    arena = fight()
    first = arena.attack(OFFICER, "hero", real=9)
    arena.attack(TROOPER, "hero", real=9)
    arena.rolls(12)
    arena.last = first
    assert arena.pools == {"dodge": None}
    assert arena.answer().verdict == "Dodged"


def test_a_dodge_of_last_rounds_attack_does_not_burden_this_round():
    arena = fight()
    arena.attack(OFFICER, "hero", real=9)
    arena.move("next-round")
    assert (arena.rolls(10).verdict, arena.state("hero").reactions) == ("Dodged", {})


def test_an_attack_that_waits_outlasts_the_fight_and_its_attacker():
    arena = fight()
    arena.attack(OFFICER, "hero", real=9)
    arena.move("group", name="end-fight")
    arena.answer("stand", own_dice=1)
    assert (arena.rolls(14, 10).verdict, arena.health("hero")) == ("Wounded", "Wounded")


def test_a_dodge_from_before_the_fight_does_not_hold_in_it():
    assert fight(person(play={"reactions": {"dodge": 4}})).state("hero").reactions == {}


@pytest.mark.parametrize(
    ("play", "style", "offered"),
    [
        ({}, 0, {"dodge", "stand"}),
        (GUIDED, 0, {"dodge", "lightsaber", "stand"}),
        (
            {"effects": [{"key": "a", "name": "A", "powers": ["lightsaber-combat"]}]},
            0,
            {"dodge", "lightsaber", "stand"},
        ),
        (GUIDED, 1, {"dodge", "stand"}),
        (GUIDED, 5, {"dodge", "stand"}),
        ({}, 3, {"lightsaber", "brawling-parry", "stand"}),
    ],
)
def test_a_lightsaber_parries_blows_and_with_its_power_blaster_bolts(play, style, offered):
    arena = fight(person(gear=[SABER], play=play))
    arena.move("add-foe", kind="person", style=style)
    arena.attack("3", "hero", real=14)
    assert set(arena.pools) - {"full-dodge"} == offered


def test_someone_who_cannot_act_cannot_react():
    arena = fight(person(play={"wound": "incapacitated"}))
    arena.attack(OFFICER, "hero", real=9)
    assert arena.question.key == "damage"
    assert arena.rolls(14, 10).verdict == "Mortally wounded"


def test_a_cp_on_the_attack_turns_a_miss_into_a_hit():
    arena = fight()
    assert arena.attack("hero", TROOPER, real=6).declared.roll.summary == "6: Missed"
    assert arena.amend("attack", "spend-cp", real=2).declared.roll.summary == "8: Hit"
    assert arena.rolls(14, 10).verdict == "Wounded"


def test_a_roll_that_a_reaction_may_overturn_claims_nothing():
    assert fight().attack("hero", OFFICER, real=9).declared.roll.summary == "9"


def test_cp_on_resisting_and_then_on_the_dodge_take_the_wound_back():
    arena = fight(person(play={"effects": [{"key": "a", "name": "Aura", "up": True}]}))
    arena.attack(OFFICER, "hero", real=12)
    assert (arena.rolls(10, 15, 10).verdict, arena.state("hero").effects) == ("Wounded", ())
    assert arena.amend("resist", "spend-cp", real=2).verdict == "Stunned"
    assert arena.health("hero") == "Stunned"
    assert arena.amend("defend", "spend-cp", real=3).verdict == "Dodged"
    state = arena.state("hero")
    assert (arena.health("hero"), len(state.effects)) == ("Healthy", 1)
    assert (state.reactions, arena.builds["hero"].balances["cp"]) == ({"dodge": 13}, 3)
    assert "Damage" not in [row.label for row in arena.last.rows]


def test_cp_go_on_damage_only_where_it_adds_strength():
    arena = fight()
    arena.attack("hero", TROOPER, real=9)
    arena.rolls(5, 10)
    with pytest.raises(BadInput, match="cannot be spent"):
        arena.amend("damage", "spend-cp")
    arena.attack("hero", TROOPER, weapon="weapon:unarmed", real=9)
    assert arena.rolls(9, 10).verdict == "Unharmed"
    assert arena.amend("damage", "spend-cp", real=5).verdict == "Wounded"


def test_undo_restores_the_shot_the_dodge_and_the_wound():
    arena = fight()
    arena.attack("hero", OFFICER, real=12)
    arena.rolls(4, 15, 10)
    arena.undo()
    assert (arena.health(OFFICER), arena.foe(OFFICER)["dodged"]) == ("Healthy", 0)
    assert arena.state("hero").shots_fired == {}


def test_an_empty_weapon_refuses_until_it_is_reloaded():
    arena = fight(person(gear=[PISTOL], play={"shots_fired": {"blaster-pistol": 100}}))
    with pytest.raises(BadInput, match="empty"):
        arena.attack("hero", TROOPER)


def test_the_blast_zone_and_the_blades_setting_belong_to_one_attack():
    traits = {"force-attribute:force": "1D", "power:lightsaber-control": "1D"}
    arena = fight(person(traits, gear=["weapon:thermal-detonator", SABER], play=GUIDED))
    offers = arena.offers("hero", TROOPER, zone=2, blade=6)
    assert (
        offers["weapon:thermal-detonator"].hint == "Damage 5D · short range · within 12 m · 1 left"
    )
    assert offers[SABER].hint == "Damage 7D · difficulty 18"
    assert next(iter(arena.offers("hero", TROOPER).values())).hint.startswith("Damage 5D")
    with pytest.raises(BadInput):
        arena.offers("hero", TROOPER, blade=9)


def test_the_switches_that_programs_set_bear_on_no_attack():
    stale = {"range": "long", "defence": 30, "foe_scale": "walker"}
    offer = fight(person(gear=[PISTOL], play=stale)).offers("hero", TROOPER)[PISTOL]
    assert offer == fight(person(gear=[PISTOL])).offers("hero", TROOPER)[PISTOL]


def test_the_damage_is_that_of_the_weapon_when_it_was_fired():
    arena = fight()
    arena.attack("hero", TROOPER, real=9)
    arena.do("hero", "modifier-add", dice="+3D", target="damage")
    assert arena.pools == {"roll": "4D"}


@pytest.mark.parametrize(
    ("typed", "verdict"),
    [
        ({}, "Hit for 17 damage"),
        ({"resisted": 8}, "Incapacitated"),
        ({"resisted": 18}, "Unharmed"),
        ({"defence": 5, "range": 3, "resisted": 8, "scale": 2}, "Heavily damaged"),
    ],
)
def test_with_no_campaign_the_other_sides_numbers_are_typed(typed, verdict):
    arena = D6Arena(hero=person(gear=[PISTOL]))
    arena.attack("hero", real=9, **typed)
    assert arena.rolls(17).verdict == verdict
    assert arena.attack("hero", real=9, defence=10).verdict == "Missed"


def test_a_hit_by_hand_offers_a_dodge_only_with_its_roll_to_hit():
    arena = D6Arena(hero=person(gear=["armour:blast-vest"]))
    arena.hit("hero", damage=14, style=1, own_dice=1)
    assert arena.pools == {"roll": "4D"}
    arena.hit("hero", damage=14, to_hit=9, own_dice=1)
    arena.rolls(9)
    assert arena.pools == {"roll": "3D+1"}
    assert arena.hit("hero", to_hit=9).verdict == "Hit, with no damage given"
    with pytest.raises(BadInput, match="Type the damage"):
        arena.hit("hero")


def test_an_npcs_sheet_fights_like_any_other():
    arena = fight(villain=person({"skill:dodge": "2D"}, gear=[PISTOL], kind="npc"))
    arena.npc("villain")
    arena.attack("hero", "villain", real=12)
    assert (arena.question.who, arena.pools["dodge"]) == ("villain", "4D")
    assert arena.rolls(12, 14, 10).verdict == "Wounded"
    assert arena.offers("villain", "hero")[PISTOL].pool.shown == "1D"


@pytest.mark.parametrize(("choice", "needed"), [("dodge", 11), ("full-dodge", 24)])
def test_a_dodge_of_11_at_medium_range_needs_11_or_as_a_full_dodge_24(choice, needed):
    arena = fight()
    arena.attack(OFFICER, "hero", range=2, real=23)
    assert arena.pools == {"dodge": "2D", "stand": None, "full-dodge": "3D"}
    arena.answer(choice, real=11)
    for total, hits in ((needed - 1, False), (needed, True)):
        assert (arena.attack(OFFICER, "hero", range=2, real=total).stage == "answer") is hits
        typed = {"range": 2, "defence": 11, "full_dodge": int(choice == "full-dodge")}
        solo = fight()
        assert (solo.attack("hero", "", real=total, **typed).stage == "answer") is hits


def test_a_full_dodge_is_the_rounds_only_action():
    arena = fight()
    arena.attack("hero", TROOPER, real=1)
    arena.attack(OFFICER, "hero", real=20)
    assert "full-dodge" not in arena.pools
    with pytest.raises(BadInput, match="Full dodge"):
        arena.do("hero", "full-dodge")
    arena.move("next-round")
    arena.do("hero", "full-dodge", real=11)
    with pytest.raises(BadInput, match="Full dodge"):
        arena.attack("hero", TROOPER)
    with arena.overruling("Full dodge"):
        assert arena.attack("hero", TROOPER, real=1).declared.roll.data["code"] == "4D"
    assert arena.hit("hero", to_hit=23, damage=9, range=2).verdict == "Dodged"


def test_a_stat_lines_full_dodge_adds_to_the_range_until_the_round_ends():
    arena = fight()
    arena.move("full-dodge", foe=TROOPER, real=11)
    assert arena.attack("hero", TROOPER, range=2, real=23).verdict == "Dodged"
    assert arena.offers(TROOPER, "hero")["0"].breaches
    arena.move("next-round")
    arena.attack("hero", TROOPER, range=2, real=13)
    assert arena.question.key == "damage"


def test_two_stuns_knock_out_a_stat_line_of_strength_2d():
    arena = fight()
    verdicts = []
    for _ in range(2):
        arena.hit(TROOPER, damage=10)
        verdicts.append(arena.rolls(10).verdict)
        arena.move("next-round")
        arena.move("next-round")
    assert verdicts == ["Stunned", "Knocked out"]
    assert [one.id for one in arena.fight.standing("foes")] == [OFFICER]
    arena.move("roll", foe=TROOPER, knockout=1, real=7)
    assert arena.fight.lines[-1].text.endswith("Out for 7 minutes.")


def test_a_mortally_wounded_stat_line_lives_two_rounds_and_is_dead_by_the_thirteenth():
    arena = fight()
    arena.move("edit-foe", foe=TROOPER, level=4)
    health = []
    for _ in range(13):
        arena.move("next-round")
        health.append(arena.health(TROOPER))
    assert (health[1], health[12]) == ("Mortally wounded", "Dead")


def test_the_gm_may_let_an_empty_weapon_fire():
    arena = fight()
    arena.do("hero", "reload", weapon="blaster-pistol", shots=0)
    with arena.overruling("Ammunition"):
        arena.attack("hero", TROOPER, real=1)
    assert arena.state("hero").shots_fired == {"blaster-pistol": 100}

"""Attacks, hits, loadouts and recovery."""

import pytest

from rulesets.core import BadInput
from rulesets.ush import RULESET
from tests.rulesets.ush.scenes import SCOUNDREL, SWORDSMAN, TRAINED, Player

MEDIC = TRAINED | {"skill:medicine": 2}  # treatment 5


def test_the_games_example_of_damage_2_with_three_successes_is_5():
    assert Player(weapon="knife").summary("attack", "556123") == "3 successes: 5 damage"


def test_the_games_example_of_tapping_swapping_and_refreshing_forward_guard():
    traits = TRAINED | {"schtick:orthodox-guard": 1}
    player = Player(traits, weapon="lightsabre", active="forward-guard cleave reflection")
    player.do("tap", schtick="forward-guard")
    assert player.live("attack-pool") == 25
    player.do("end-turn")
    assert player.live("attack-pool") == 10
    with pytest.raises(BadInput, match="swapped out"):
        player.do("refresh", schtick="forward-guard")
    player.do("ready", schtick="orthodox-guard", instead="forward-guard")
    with pytest.raises(BadInput, match="spent"):
        player.do("ready", schtick="forward-guard", instead="orthodox-guard")
    player.do("refresh")
    player.do("ready", schtick="forward-guard", instead="orthodox-guard")
    assert player.live("attack-pool") == 15


def test_a_refresh_restores_no_more_than_two():
    player = Player(spent="block charge cleave")
    with pytest.raises(BadInput, match="restores 2"):
        player.do("refresh", schtick=["block", "charge", "cleave"])
    player.do("refresh", schtick=["block", "cleave"])
    assert player.state.spent == ("charge",)


def test_a_refresh_works_once_in_a_turn():
    player = Player(spent="block charge cleave riposte")
    player.do("refresh", schtick="block")
    with pytest.raises(BadInput, match="restores 2"):
        player.do("refresh", schtick=["charge", "cleave"])
    player.do("refresh")
    with pytest.raises(BadInput, match="had this turn's Refresh"):
        player.do("refresh")
    assert player.state.spent == ("cleave", "riposte")
    player.do("end-turn")
    assert player.do("refresh").state.spent == ()


def test_a_new_story_clears_every_switch_about_a_target_or_a_roll():
    stale = {"target": "mook", "attack_modifier": 6, "threat": "armed", "modifier": 3}
    player = Player(weapon="heavy-blaster", enemy_rank="ace", **stale)
    assert player.live("attack-pool") == 6 + 3 + 6
    state = player.do("new-story").state
    assert player.live("attack-pool") == 6
    assert set(state.model_dump(exclude_defaults=True)) == {"weapon", "turn"}


@pytest.mark.parametrize(
    ("active", "wanted", "reason"),
    [
        ("forward-guard", "orthodox-guard", "both Guards"),
        ("marksman", "10000-bolts", "conflicts with Marksman"),
        ("block charge cleave", "riposte", "Only 3"),
    ],
)
def test_a_conflict_is_refused_with_its_reason(active, wanted, reason):
    with pytest.raises(BadInput, match=reason):
        Player(TRAINED | {f"schtick:{wanted}": 1}, active=active).do("ready", schtick=wanted)


def test_a_schtick_taken_away_leaves_the_loadout_at_the_next_action():
    player = Player(weapon="lightsabre", active="block cleave", tapped="block")
    player.build = player.build.with_ranks({"schtick:block": 0})
    state = player.do("switch", cover=1).state
    assert (state.active, state.tapped) == (("cleave",), ())


def test_a_tap_holds_the_schtick_and_its_type_of_weapon_until_the_turn_ends():
    player = Player(weapon="lightsabre", active="block marksman", tapped="block")
    for action, fields in (("stow", {"schtick": "block"}), ("switch", {"weapon": "knife"})):
        with pytest.raises(BadInput, match="End the turn"):
            player.do(action, **fields)


def test_twin_weapons_cannot_be_taken_up_in_a_turn_with_another_tap():
    with pytest.raises(BadInput, match="Twin Weapons"):
        Player(active="twin-weapons feint", tapped="feint").do("switch", weapon="knife")


def test_a_schtick_that_does_not_suit_the_weapon_cannot_be_tapped():
    with pytest.raises(BadInput, match="Needs a lightsabre"):
        Player(weapon="knife", active="block").do("tap", schtick="block")


@pytest.mark.parametrize(
    ("switches", "pool"),
    [
        ({"weapon": "lightsabre", "target_defence": 3}, 7),
        ({"weapon": "lightsabre", "target_defence": 3, "stunned": True}, 2),
        ({"weapon": "light-blaster", "stunned": True}, 5),
        ({"weapon": "knife", "target_defence": 9}, 0),
        ({"weapon": "assault-blaster"}, 6),
        ({"weapon": "assault-blaster", "target_defence": 1}, 6),
        ({"weapon": "assault-blaster", "target_defence": 3}, 5),
        ({"weapon": "heavy-blaster", "target": "mook"}, 9),
        ({"weapon": "heavy-blaster", "target": "supermook"}, 6),
        ({"weapon": "knife", "target": "mook"}, 6),
    ],
)
def test_the_situation_changes_the_pool(switches, pool):
    assert Player(**switches).live("attack-pool") == pool


def test_the_sheets_own_value_leaves_the_situation_out():
    player = Player(weapon="lightsabre", target_defence=3, stunned=True)
    assert player.value("derived:attack-pool") == 10


OLD_STAR = {"options": {"star_rule": "fewer-successes"}, "weapon": "axe-sword"}


@pytest.mark.parametrize(
    ("switches", "dice", "fate"),
    [
        ({}, "555111", "Mook down"),
        ({}, "551111", "Mook hurt; 1 more will drop it"),
        ({"target_wounds": 1}, "551111", "Mook down"),
        ({"target_armour_rating": 3}, "555111", "Mook hurt; 1 more will drop it"),
        ({"target_cover": 3}, "555111", "Miss"),
        (OLD_STAR, "551111", "Mook down"),
    ],
)
def test_successes_decide_a_mooks_fate(switches, dice, fate):
    assert Player(target="mook", **switches).summary("attack", dice).endswith(f": {fate}")


def test_a_vibro_axe_ignores_armour_rating_but_not_other_armour():
    player = Player(weapon="vibro-axe-pike", target_armour_rating=3, target_other_armour=1)
    assert player.summary("attack", "551111") == "2 successes: 4 damage"


def test_an_area_weapon_with_one_success_does_its_second_damage():
    assert Player(weapon="energy-blast-weapon").summary("attack", "5111") == "1 success: 3 damage"


def test_an_empty_pool_is_refused():
    with pytest.raises(BadInput, match="no dice"):
        Player(SCOUNDREL, weapon="lightsabre").do("attack")


@pytest.mark.parametrize(
    ("switches", "hit", "taken"),
    [
        ({}, {}, 7),
        ({"cover": 1, "armour_rating": 2}, {}, 4),
        ({"cover": 1, "active": "orthodox-guard", "tapped": "orthodox-guard"}, {}, 0),
        ({"armour_rating": 20}, {}, 1),
        ({"armour_rating": 2, "active": "balanced-guard"}, {"ignores_rating": 1}, 5),
        ({"armour_rating": 2, "cover": 5}, {"unstoppable": 1}, 7),
    ],
)
def test_parry_cover_and_armour_meet_three_successes_of_damage_4(switches, hit, taken):
    assert Player(weapon="lightsabre", **switches).suffers(successes=3, damage=4, **hit) == taken


def test_health_stops_at_nothing_and_healing_starts_from_there():
    player = Player()
    player.do("damage", amount=80)
    assert RULESET.play.glance(player.build).tone == "down"
    player.do("heal", amount=5)
    assert RULESET.play.glance(player.build).health == "5 / 50"


@pytest.mark.parametrize(("facilities", "left"), [("none", 25), ("medkit", 20), ("full", 15)])
def test_treatment_grows_with_the_facilities(facilities, left):
    assert Player(MEDIC, damage=30).do("treat", facilities=facilities).state.damage == left


def test_a_patient_is_treated_once_after_each_fight():
    player = Player(damage=30)
    player.do("be-treated", rating=4, facilities="medkit")
    with pytest.raises(BadInput, match="treated once"):
        player.do("be-treated", rating=4, facilities="medkit")
    player.do("end-fight")
    assert player.do("be-treated", rating=4, facilities="none").state.damage == 18


def test_a_medic_treats_one_patient():
    player = Player(MEDIC, damage=3)
    player.builds["friend"] = Player(damage=12).build
    assert player.do("treat", patient="friend", facilities="medkit").others["friend"].damage == 2
    with pytest.raises(BadInput, match="one patient"):
        player.do("treat", facilities="none")


@pytest.mark.parametrize(
    ("template", "learned", "used"),
    [
        ("swordsman", "", 3),
        ("acolyte", "", 2),
        ("swordsman", "flow-of-the-force", 2),
        ("acolyte", "flow-of-the-force", 2),
    ],
)
def test_heal_all_clears_damage_and_returns_a_force_point_to_some(template, learned, used):
    traits = SWORDSMAN | {"template:swordsman": 0, f"template:{template}": 1}
    state = Player(traits, learned=learned, damage=9, force_used=3).do("heal-all").state
    assert (state.damage, state.force_used) == (0, used)


def test_a_new_story_fills_every_pool_and_keeps_the_loadout():
    used = {"damage": 4, "force_used": 2, "rerolls_used": 2, "premonition_used": True}
    player = Player(weapon="lightsabre", active="block", spent="cleave", ship_damage=5, **used)
    state = player.do("new-story").state
    assert state.model_dump(exclude_defaults=True, exclude={"turn"}) == {
        "weapon": "lightsabre",
        "active": ("block",),
    }


def test_fortune_runs_out_and_can_be_set_by_hand():
    player = Player(SCOUNDREL, fortune_used=3)
    player.do("spend", pool="fortune")
    with pytest.raises(BadInput, match="nothing left"):
        player.do("spend", pool="fortune")
    player.do("set-by-hand", fortune=3, health=41)
    assert (player.character.fortune_left, player.character.health_left) == (3, 41)


@pytest.mark.parametrize(
    "fields",
    [{"weapon": "spoon"}, {"weapon": ""}, {"cover": -1}, {"target": "x"}, {"needed": "many"}],
)
def test_a_switch_refuses_what_it_cannot_hold(fields):
    with pytest.raises(BadInput):
        Player().do("switch", **fields)


def test_a_switch_cannot_reach_a_tracked_pool():
    assert Player(force_used=2).do("switch", force_used=0).state.force_used == 2

"""Every schtick's standing and tapped numbers."""

import pytest

from rulesets.core import BadInput
from rulesets.ush import RULESET
from rulesets.ush.models import Schtick
from tests.rulesets.ush.scenes import Player

NUMBERS = ("attack-pool", "hits-on", "damage", "defence", "armour", "parry")
CLOSE = {"melee": True}
FISTS = {"threat": "barehanded"}

# schtick, weapon, switches, then NUMBERS standing and tapped
TABLE = [
    ("both-guns-blazing", "light-blaster", {}, "9 5 4 2 0 0", "9 5 4 2 0 0"),
    ("both-guns-blazing", "heavy-blaster", {}, "6 5 5 2 0 0", "6 5 5 2 0 0"),
    ("carnival-of-carnage", "heavy-blaster", {}, "6 5 3 2 0 0", "6 5 3 2 0 0"),
    ("close-quarters-gunman", "heavy-blaster", {}, "6 5 3 2 0 0", "6 5 3 2 0 0"),
    ("close-quarters-gunman", "heavy-blaster", CLOSE, "9 5 3 4 0 0", "12 5 3 6 0 0"),
    ("covering-fire", "heavy-blaster", {}, "6 5 3 2 0 0", "6 5 3 2 0 0"),
    ("eagle-eye", "heavy-blaster", {}, "6 5 3 2 0 0", "6 5 3 2 0 0"),
    ("eye-of-the-storm", "heavy-blaster", {}, "6 5 3 2 0 1", "6 5 3 2 0 1"),
    ("eye-of-the-storm", "heavy-blaster", FISTS, "6 5 3 2 0 0", "6 5 3 2 0 0"),
    ("gunslinger", "heavy-blaster", {}, "6 5 3 2 0 0", "6 5 3 2 0 0"),
    ("ka-boom", "energy-blast-weapon", {}, "4 5 4 2 0 0", "4 4 4 2 0 0"),
    ("marksman", "targetting-blaster", {}, "10 5 3 2 0 0", "14 5 3 2 0 0"),
    ("marksman", "heavy-blaster", {}, "7 5 3 2 0 0", "9 5 3 2 0 0"),
    ("10000-bolts", "light-blaster", {}, "6 6 2 2 0 0", "6 6 2 2 0 0"),
    ("assault", "knife", {}, "10 5 2 2 0 0", "10 5 2 2 0 0"),
    ("dodge-and-weave", "knife", {}, "6 5 2 3 1 0", "6 5 2 7 5 0"),
    ("duck", "knife", {}, "6 5 2 2 0 0", "6 5 2 2 0 0"),
    ("duck", "knife", CLOSE, "6 5 2 4 0 0", "6 5 2 2 0 3"),
    ("feint", "knife", {}, "6 5 2 2 0 0", "6 4 2 2 0 0"),
    ("focussed-blow", "knife", {}, "6 5 2 2 0 0", "6 5 2 2 0 0"),
    ("impervious", "knife", {}, "6 5 2 2 0 0", "6 5 2 2 3 0"),
    ("impervious", "knife", FISTS, "6 5 2 2 3 0", "6 5 2 2 3 0"),
    ("martial-arts", "bare-hands", {}, "8 5 2 2 0 0", "12 5 4 2 0 0"),
    ("street-fighting", "bare-hands", {}, "6 5 3 2 0 0", "6 5 3 2 0 0"),
    ("flying-attack", "bare-hands", {}, "3 5 5 2 0 0", "3 5 5 2 0 0"),
    ("power-attack", "knife", {}, "8 5 4 2 0 0", "10 5 4 2 0 0"),
    ("twin-weapons", "knife", {}, "8 5 2 2 0 0", "8 5 2 2 0 0"),
    ("twin-weapons", "knife", CLOSE, "8 5 2 4 0 0", "8 5 2 4 0 0"),
    ("whirling-strike", "knife", {}, "8 5 2 2 0 0", "8 5 2 2 0 0"),
    ("whirling-strike", "knife", {"target": "mook"}, "8 4 2 2 0 0", "8 4 2 2 0 0"),
    ("balanced-guard", "lightsabre", {}, "11 4 6 2 2 0", "12 4 6 5 3 0"),
    ("focussed-guard", "lightsabre", {}, "10 5 6 4 0 0", "10 5 6 4 0 0"),
    ("focussed-guard", "lightsabre", {"nominated": True}, "10 5 6 4 0 1", "10 5 6 4 0 1"),
    ("forward-guard", "lightsabre", {}, "15 4 6 2 0 0", "25 4 6 2 0 0"),
    ("orthodox-guard", "lightsabre", {}, "11 4 6 4 0 0", "13 4 6 4 0 2"),
    ("bodyguard", "lightsabre", {}, "10 4 6 2 0 0", "10 4 6 2 0 0"),
    ("block", "lightsabre", {}, "10 4 6 3 0 0", "13 4 6 2 0 0"),
    ("block", "lightsabre", {"alternatives": ["block"]}, "10 4 6 2 1 0", "13 4 6 2 0 0"),
    ("charge", "lightsabre", {}, "10 4 6 2 0 0", "16 4 6 2 0 0"),
    ("charge", "lightsabre", {"charging": False}, "10 4 6 2 0 0", "10 4 6 2 0 0"),
    ("cleave", "lightsabre", {"cleaved": 6}, "10 4 6 2 0 0", "10 4 6 2 0 0"),
    ("reflection", "lightsabre", {}, "10 4 6 2 0 0", "10 4 6 2 0 0"),
    ("riposte", "lightsabre", {}, "10 4 6 2 0 0", "10 4 6 2 0 0"),
    ("perfect-strike", "lightsabre", {}, "12 4 6 2 0 0", "10 4 6 4 0 0"),
]


def numbers(player):
    return " ".join(str(player.live(name)) for name in NUMBERS)


def using(key, weapon, tapped=False, **switches):
    return Player(weapon=weapon, active=key, tapped=key if tapped else "", **switches)


@pytest.mark.parametrize(("key", "weapon", "switches", "standing", "tapped"), TABLE)
def test_a_schtick_gives_its_numbers_and_nothing_once_spent(
    key, weapon, switches, standing, tapped
):
    player = using(key, weapon, **switches)
    assert numbers(player) == standing
    player.do("tap", schtick=key)
    assert numbers(player) == tapped
    player.do("end-turn")
    assert numbers(player) == numbers(Player(weapon=weapon, **switches))


def test_the_table_holds_every_schtick_used_on_the_ground():
    ground = {s.key for s in RULESET.stock.of(Schtick).values() if s.type != "pilot"}
    assert {row[0] for row in TABLE} == ground


ARMOURED = {"target_armour_rating": 2, "target_other_armour": 1, "target_cover": 1}
MOOK = {"target": "mook", "options": {"star_dice": 0}}


@pytest.mark.parametrize(
    ("key", "weapon", "tapped", "switches", "dice", "summary"),
    [
        ("gunslinger", "heavy-blaster", False, {}, "111235", "2 successes: 5 damage"),
        ("gunslinger", "heavy-blaster", True, {}, "111235", "4 successes: 7 damage"),
        ("gunslinger", "support-blaster", False, {}, "111235", "1 success: 5 damage"),
        ("eagle-eye", "heavy-blaster", False, ARMOURED, "555222", "3 successes: 5 damage"),
        ("eagle-eye", "heavy-blaster", True, {}, "555222", "3 successes: 9 damage"),
        ("assault", "knife", True, {}, "5555512222 56122", "7 successes: 9 damage"),
        ("feint", "knife", False, {}, "112345 561", "3 successes: 5 damage"),
        ("feint", "knife", False, {}, "222345", "1 success: 3 damage"),
        ("feint", "knife", True, {}, "112345 441", "4 successes: 6 damage"),
        ("focussed-blow", "knife", False, ARMOURED, "662222", "2 successes: 1 damage"),
        ("focussed-blow", "knife", True, ARMOURED, "662222", "2 successes: 4 damage"),
        ("street-fighting", "bare-hands", False, ARMOURED, "662222", "2 successes: 3 damage"),
        ("flying-attack", "bare-hands", True, {}, "522", "1 success: 8 damage"),
        ("flying-attack", "bare-hands", True, {}, "222", "0 successes: Miss"),
        ("twin-weapons", "knife", True, {}, "55222222", "2 successes: 8 damage"),
        ("orthodox-guard", "lightsabre", False, {}, "11122333333", "1 success: 7 damage"),
        ("orthodox-guard", "lightsabre", True, {}, "1112233333333", "5 successes: 11 damage"),
        ("perfect-strike", "lightsabre", False, {}, "111223333336", "2 successes: 8 damage"),
        ("perfect-strike", "lightsabre", True, {}, "1112233336", "1 success: 7 damage"),
        ("cleave", "lightsabre", False, MOOK, "4444442222", "6 successes: 2 mooks down"),
        ("cleave", "lightsabre", False, MOOK, "4444422222", "5 successes: Mook down"),
    ],
)
def test_a_schtick_changes_the_roll(key, weapon, tapped, switches, dice, summary):
    assert using(key, weapon, tapped, **switches).summary("attack", dice) == summary


@pytest.mark.parametrize(
    ("key", "weapon", "tapped", "switches", "hit", "taken"),
    [
        ("balanced-guard", "lightsabre", False, {}, {"faces": "5562"}, 5),
        ("balanced-guard", "lightsabre", False, {}, {"faces": "55611"}, 4),
        ("balanced-guard", "lightsabre", True, {}, {"faces": "55612"}, 2),
        ("focussed-guard", "lightsabre", True, {}, {"faces": "5562"}, 5),
        ("focussed-guard", "lightsabre", True, {"nominated": True}, {"successes": 9}, 0),
        ("impervious", "knife", False, FISTS, {"successes": 2}, 3),
        ("impervious", "knife", True, FISTS, {"successes": 9}, 0),
        ("impervious", "knife", True, {}, {"successes": 2}, 3),
    ],
)
def test_a_schtick_lessens_a_hit_of_damage_4(key, weapon, tapped, switches, hit, taken):
    assert using(key, weapon, tapped, **switches).suffers(damage=4, **hit) == taken


def test_eye_of_the_storm_tapped_turns_aside_one_shot_that_would_have_hit():
    player = using("eye-of-the-storm", "light-blaster", tapped=True)
    assert [player.suffers(successes=n, damage=2) for n in (1, 4, 4)] == [0, 0, 5]


@pytest.mark.parametrize(
    ("key", "tapped", "threat", "faces", "answered"),
    [
        ("reflection", False, "gun", "1 2 4", True),
        ("reflection", False, "gun", "2 2 4", False),
        ("reflection", False, "gun", "1 5", False),
        ("reflection", True, "gun", "4 4 4 1", True),
        ("reflection", True, "gun", "4 4 4 2", False),
        ("riposte", False, "armed", "4 5 6 5", True),  # the game's own example
        ("riposte", False, "armed", "4 4 4", False),
        ("riposte", True, "armed", "4 4 4", True),
        ("riposte", True, "armed", "4 4 3", False),
    ],
)
def test_the_attackers_dice_decide_a_reflection_or_riposte(key, tapped, threat, faces, answered):
    note = using(key, "lightsabre", tapped, threat=threat).do("hit", faces=faces, damage=2).note
    assert (key.capitalize() in note) is answered


def test_two_sixes_stun_with_focussed_blow_and_one_does_not():
    assert "stuns" in using("focussed-blow", "knife").do("attack", "662222").roll.detail
    assert "stuns" not in using("focussed-blow", "knife").do("attack", "652222").roll.detail


def test_perfect_strike_cannot_be_tapped_after_attacking():
    player = using("perfect-strike", "lightsabre")
    player.do("attack", "4" * 12)
    with pytest.raises(BadInput, match="before you attack"):
        player.do("tap", schtick="perfect-strike")


def test_power_attack_tapped_causes_knockback():
    assert "Knockback" in using("power-attack", "knife", True).do("attack", "5" * 10).roll.detail


def test_both_guns_blazing_gives_light_pistols_a_star():
    assert using("both-guns-blazing", "light-blaster", target="mook").live("attack-pool") == 12


def test_only_ka_boom_works_with_a_heavy_weapon():
    assert Player(weapon="emplaced-gun", active="marksman eye-of-the-storm").character.working == []


def test_marksman_multiplies_before_another_schtick_adds():
    player = Player(weapon="light-blaster", active="marksman close-quarters-gunman", melee=True)
    assert player.live("attack-pool") == 6 + 3 * 2 + 3


def test_a_penalty_counts_beside_the_best_bonus():
    assert Player(active="assault martial-arts flying-attack").live("attack-pool") == 6 + 4 - 3


def test_a_bonus_that_lost_is_shown_but_not_counted():
    player = Player(weapon="lightsabre", active="forward-guard perfect-strike")
    terms = RULESET.values(player.build)["derived:attack-pool"].terms
    assert [(t.label, t.amount, t.counted) for t in terms] == [
        ("Lightsabre", 10, True),
        ("Forward Guard", 5, True),
        ("Perfect Strike", 2, False),
    ]


def test_twin_weapons_bars_other_taps_only_while_it_is_in_use():
    with pytest.raises(BadInput, match="Twin Weapons"):
        Player(weapon="knife", active="twin-weapons feint").do("tap", schtick="feint")
    assert Player(active="twin-weapons feint").do("tap", schtick="feint").state.tapped == ("feint",)

"""Skill rolls, real dice, and amending a roll afterwards."""

import json

import pytest

from rulesets.core import BadInput
from rulesets.core.play import Rolled
from rulesets.ush import RULESET
from tests.rulesets.ush.scenes import SCOUNDREL, TRAINED, Player

TALKER = TRAINED | {"skill:persuasion": 2, "skill:lying": 1, "skill:stealth": 1}
LUCKY = TRAINED | {"merit:lucky": 1}


def test_the_games_example_of_charisma_4_and_persuasion_2():
    assert Player(TALKER).summary("check", "124456", skill="persuasion") == "2 successes: Passed"


def test_the_games_example_of_charisma_3_without_the_skill_needs_sixes():
    player = Player(TRAINED | {"attribute:charisma": 3})
    assert player.summary("check", "555", skill="persuasion") == "0 successes: Failed"


def test_the_games_example_of_strength_4_alone():
    player = Player(TRAINED | {"attribute:strength": 4})
    assert player.summary("check", "5111", attribute="strength") == "1 success: Passed"


def test_any_attribute_goes_with_any_skill():
    roll = Player(TALKER).do("check", "55555", attribute="strength", skill="persuasion").roll
    assert roll.label == "Strength + Persuasion"


def test_a_skill_rolled_from_the_list_neither_uses_nor_moves_the_switches():
    player = Player(TALKER, learned="leaping", purpose="jump", grade="hard", modifier=3)
    before = player.state
    assert player.summary("check", "511111", skill="persuasion") == "1 success: Passed"
    assert player.state == before


def test_a_restricted_skill_cannot_be_rolled_untrained():
    with pytest.raises(BadInput, match="restricted"):
        Player(SCOUNDREL).do("check", skill="jedi-lore")


VIGILANTE = TALKER | {"template:swordsman": 0, "template:vigilante": 1}


@pytest.mark.parametrize(
    ("traits", "learned", "attribute", "skill", "switches", "expected"),
    [
        (TALKER, "presence", "charisma", "persuasion", {}, (9, 5)),
        (TALKER, "presence", "agility", "stealth", {}, (8, 5)),
        (TALKER, "presence", "dexterity", "pilot", {}, (5, 5)),
        (TALKER, "leaping", "agility", "", {"purpose": "jump"}, (8, 5)),
        (TALKER, "alacrity", "agility", "", {"grade": "hard"}, (4, 5)),
        (TALKER, "alacrity", "agility", "combat", {}, (6, 5)),
        (TALKER, "swiftness", "perception", "", {"purpose": "reaction"}, (3, 4)),
        (TALKER, "inner-calm", "willpower", "", {"purpose": "resisting"}, (4, 5)),
        (VIGILANTE, "", "agility", "", {"purpose": "acrobatics"}, (6, 5)),
        (TALKER, "", "charisma", "persuasion", {"stunned": True, "modifier": -1}, (2, 5)),
    ],
)
def test_powers_and_circumstances_shape_a_check(
    traits, learned, attribute, skill, switches, expected
):
    player = Player(traits, learned=learned, attribute=attribute, skill=skill, **switches)
    throw = player.panel("skills").plan.throw
    assert (throw.pool, throw.hits_on) == expected


def test_uncivilised_upbringing_loses_a_success_in_polite_society_and_the_odds_know():
    traits = TALKER | {"merit:uncivilised-upbringing": 1}
    player = Player(traits, attribute="charisma", skill="persuasion", purpose="civilised")
    assert player.panel("skills").plan.chance == pytest.approx(1 - (64 + 6 * 32) / 729)
    assert player.summary("check", "511111") == "1 success: Failed"


def test_subterfuge_makes_every_lying_die_succeed():
    player = Player(TALKER, learned="subterfuge")
    assert player.summary("check", "11234", skill="lying") == "5 successes: Passed"


def test_real_dice_are_read_with_the_extra_ones_on_the_end():
    player = Player(weapon="knife", active="feint")
    with pytest.raises(BadInput, match="Feint needs 3 more dice"):
        player.do("attack", real="1 2 3 4 5 6")
    roll = player.do("attack", real="1,2,3,4,5,6, 6 6 1").roll
    assert (roll.summary, roll.real) == ("4 successes: 6 damage", True)


@pytest.mark.parametrize("typed", ["1 2 3", "1234567", "1 2 3 4 5 6 6", "six"])
def test_real_dice_that_do_not_fit_the_pool_are_refused(typed):
    with pytest.raises(BadInput):
        Player().do("attack", real=typed)


def test_a_tap_after_the_roll_keeps_the_dice_and_rolls_the_difference():
    player = Player(weapon="lightsabre", active="forward-guard", target_defence=5)
    player.do("attack", "4442222222")
    outcome = player.do("amend", "6633333333", how="tap:forward-guard")
    assert (outcome.amends, outcome.roll.summary) == (True, "5 successes: 11 damage")
    assert (player.state.tapped, player.offers()) == (("forward-guard",), [])


def test_an_amendment_reads_the_roll_against_the_target_it_was_made_at():
    player = Player(weapon="heavy-blaster", active="gunslinger")
    player.do("attack", "111222")
    player.do("switch", target="mook", target_defence=4)
    assert player.summary("amend", how="tap:gunslinger") == "3 successes: 6 damage"


def test_assault_tapped_afterwards_rolls_only_the_misses_again():
    player = Player(active="assault")
    player.do("attack", "5555555511")
    assert player.summary("amend", "61", how="tap:assault") == "9 successes: 10 damage"


def test_only_taps_that_change_the_roll_are_offered_and_only_in_its_turn():
    player = Player(weapon="lightsabre", active="perfect-strike reflection block")
    player.do("attack", "4" * 12)
    assert player.offers() == ["tap:block"]
    player.do("end-turn")
    with pytest.raises(BadInput, match="no longer"):
        player.do("amend", how="tap:block")


def test_strike_after_the_roll_counts_every_one_for_a_point():
    player = Player(weapon="knife", mastered="swiftness")
    player.do("attack", "111225")
    assert player.summary("amend", how="mastery:strike") == "4 successes: 6 damage"
    assert (player.character.force_left, player.offers()) == (3, [])


def test_strike_is_not_offered_on_a_shot():
    player = Player(weapon="heavy-blaster", mastered="swiftness")
    player.do("attack", "111225")
    assert player.offers() == []


def test_guidance_raises_the_best_miss_by_two_for_each_point():
    player = Player(mastered="intuition")
    player.do("check", "131", attribute="strength")
    got = [player.summary("amend", how="mastery:guidance")[0] for _ in range(3)]
    assert (got, player.character.force_left) == (["1", "1", "2"], 1)


def test_lucky_rolls_again_twice_in_a_story():
    player = Player(LUCKY)
    player.do("check", "111", attribute="strength")
    player.do("amend", "222", how="lucky")
    assert player.summary("amend", "562", how="lucky") == "2 successes: Passed"
    assert player.offers() == []


def test_judgment_rolls_a_failed_peaceful_social_roll_again_once():
    player = Player(TALKER, learned="judgment")
    player.do("check", "111111", skill="persuasion")
    player.do("amend", "222222", how="judgment")
    assert player.offers() == []
    player.do("check", "1111", skill="intimidation")
    assert player.offers() == []


def test_a_stored_roll_is_drawn_from_its_data_alone():
    made = Player(weapon="lightsabre", active="perfect-strike").do("attack", "665544412222").roll
    stored = Rolled(made.label, made.summary, made.detail, json.loads(json.dumps(made.data)))
    shown = RULESET.play.show_roll(stored, None)
    assert [die.caption for die in shown.dice] == ["Hit"] * 7 + ["Was 1"] + ["Miss"] * 4
    assert shown.lines[0] == "Perfect Strike turned a 1 into a 4."
    assert [bar.label for bar in shown.bars if bar.rolled] == ["8"]
    assert sum(bar.chance for bar in shown.bars) == pytest.approx(1)

"""Temptation and Domination. The Swordsman has Force Power 4 and Charisma 4."""

import pytest

from rulesets.core.overruling import RuleRefusal
from tests.rulesets.ush.scenes import Player


def tempt(player, whom):
    player.do("mastery", mastery="temptation", whom=whom)


def dominate(player, whom, **fields):
    return player.do("mastery", mastery="domination", whom=whom, **fields).note


def test_temptation_reaches_four_people_once_each_and_only_the_first_is_free():
    player = Player(mastered="subterfuge")
    for whom in ("Orn", "Lott", "Mas"):
        tempt(player, whom)
    with pytest.raises(RuleRefusal, match="Orn has been tempted"):
        tempt(player, "orn")
    tempt(player, "Sly")
    assert player.state.force_used == 3
    with pytest.raises(RuleRefusal, match="It reaches 4"):
        tempt(player, "Nute")


def test_temptation_adds_up_over_stories_on_social_rolls_at_that_person():
    player = Player(mastered="subterfuge")
    tempt(player, "Orn")
    player.do("new-story")
    tempt(player, "Orn")
    player.do("switch", skill="persuasion", listener="Orn")
    assert player.plan("check").throw.pool == 4 + 2
    player.do("check", "1111", skill="persuasion")  # a plain roll is on nobody in particular
    player.do("end-effect", effect="tempted:Orn")
    assert player.plan("check").throw.pool == 4


def test_temptation_comes_before_the_story_and_leaves_room_for_a_premonition():
    player = Player(mastered="subterfuge obfuscate")
    tempt(player, "Orn")
    player.do("mastery", "1", mastery="manifest-destiny")
    player.do("check", "111", attribute="strength")
    with pytest.raises(RuleRefusal, match="Between stories"):
        tempt(player, "Lott")


def test_domination_binds_half_the_rating_in_weaker_people_and_points_raise_both_limits():
    player = Player(mastered="subterfuge")
    with pytest.raises(RuleRefusal, match="under 5"):
        dominate(player, "Maul", force_power=5)
    dominate(player, "Asajj", force_power=4)
    dominate(player, "Savage", force_power=4)
    with pytest.raises(RuleRefusal, match="binds 2"):
        dominate(player, "Sora", force_power=1)
    note = dominate(player, "Maul", force_power=5, points=1)
    assert "up to 3 people with Force Power under 6" in note
    assert (player.state.dominated, player.state.force_used) == (("Asajj", "Savage", "Maul"), 2)
    player.do("new-story")
    assert (player.state.dominated, player.state.domination) == ((), 0)

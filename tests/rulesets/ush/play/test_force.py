"""Mastery effects. The Swordsman has Force Power 4, Force Attack 4 and Force Defence 1."""

import pytest

from rulesets.core import BadInput
from rulesets.core.play import Params
from rulesets.ush import RULESET
from rulesets.ush.models import Mastery
from rulesets.ush.play.state import MAX_DAMAGE
from tests.rulesets.ush.scenes import Loaded, Player

COSTS = {"scan": 0, "dreams": 0, "temptation": 0, "illusion": 2, "manifest-destiny": 2}
USED = [m for m in RULESET.stock.of(Mastery).values() if m.key != "guidance"]


@pytest.mark.parametrize("mastery", USED, ids=lambda mastery: mastery.key)
def test_a_mastery_effect_needs_mastery_and_costs_its_points(mastery):
    with pytest.raises(BadInput, match="mastered"):
        Player(learned=mastery.power).do("mastery", mastery=mastery.key)
    scene = Player(mastered=mastery.power, damage=5, weapon="lightsabre").scene
    outcome = RULESET.play.actions["mastery"](
        scene, Params({"mastery": mastery.key}), Loaded("5" * 9)
    )
    assert outcome.state.force_used == COSTS.get(mastery.key, 1)
    if outcome.roll:
        assert RULESET.play.show_roll(outcome.roll, scene)["dice"]


def test_an_empty_pool_pays_for_nothing():
    with pytest.raises(BadInput, match="Force pool: Dash costs 1 Force point"):
        Player(mastered="swiftness", force_used=4).do("mastery", mastery="dash")


@pytest.mark.parametrize(
    ("mastered", "mastery", "switches", "dice", "summary"),
    [
        ("push-pull", "combat-push", {}, "5511", "2 successes: Hit with 2 successes"),
        ("push-pull", "combat-push", {"target": "mook"}, "5551", "3 successes: Mook down"),
        ("lifting", "grip", {"target_other_armour": 3}, "5551", "3 successes: 5 damage"),
        ("lifting", "bombard", {"target_parry": 2}, "5511", "2 successes: 7 damage"),
        ("precision", "fling", {"target_defence": 2}, "55111", "2 successes: 8 damage"),
        (
            "precision",
            "advanced-bombard",
            {"target": "mook"},
            "5" + "1" * 9,
            "1 success: Mook down",
        ),
        ("charisma", "bewilder", {}, "5511111", "2 successes: Passed"),
    ],
)
def test_a_mastery_roll_has_its_pool_and_result(mastered, mastery, switches, dice, summary):
    player = Player(mastered=mastered, weapon="lightsabre", active="forward-guard", **switches)
    assert player.summary("mastery", dice, mastery=mastery) == summary


def test_grip_is_free_against_a_mook():
    player = Player(mastered="lifting", target="mook")
    assert player.do("mastery", "5111", mastery="grip").state.force_used == 0


def test_flurry_halves_one_attack_and_multiplies_up_to_four_successes():
    player = Player(mastered="co-ordination", weapon="lightsabre")
    player.do("mastery", mastery="flurry")
    assert player.summary("attack", "44444") == "5 successes: 24 damage"
    assert player.live("attack-pool") == 10


def test_twirl_loses_its_first_success_without_a_star():
    player = Player(mastered="balance", weapon="knife", target="mook")
    player.do("mastery", mastery="twirl")
    assert player.summary("attack", "555") == "3 successes: 2 mooks down"


def test_a_thrown_sabre_hits_on_five_and_drops_blade_schticks_until_the_next_action():
    player = Player(mastered="push-pull", weapon="lightsabre", active="orthodox-guard")
    player.do("mastery", mastery="sabre-throw")
    assert [player.live(name) for name in ("attack-pool", "hits-on", "defence")] == [10, 5, 2]
    player.do("end-turn")
    assert player.live("defence") == 2
    player.do("attack", "4" * 11)
    assert player.live("defence") == 4


def test_an_advanced_throw_keeps_its_schticks_and_gains_precision():
    player = Player(mastered="precision", weapon="lightsabre", active="forward-guard")
    player.do("mastery", mastery="advanced-sabre-throw")
    assert (player.live("attack-pool"), player.live("hits-on")) == (18, 4)


def test_sidestep_takes_one_hit_even_to_nothing():
    player = Player(mastered="alacrity", armour_rating=2)
    player.do("mastery", mastery="sidestep")
    assert [player.suffers(successes=n, damage=2) for n in (0, 3, 3)] == [0, 0, 3]


def test_lifting_adds_force_defence_against_slow_missiles():
    assert Player(learned="lifting", threat="missile").live("defence") == 3


def test_dissipate_gives_two_force_defence_a_point():
    player = Player(mastered="tranquillity")
    player.do("mastery", mastery="dissipate", points=2)
    assert player.panel("force").ratings[2].shown == 1 + 1 + 4


def test_channel_turns_further_points_into_successes():
    player = Player(mastered="tranquillity")
    assert "Passed" in player.summary("mastery", "51", mastery="channel", points=3, needed=3)


def test_harmony_helps_one_living_roll_and_precision_every_telekinetic_one():
    player = Player(learned="sense push-pull precision", mastered="awareness")
    player.do("force-roll", "1" * 8, power="push-pull")
    player.do("mastery", mastery="harmony")
    player.do("force-roll", "1" * 8, power="sense")
    assert player.do("force-roll", "1" * 5, power="sense").roll.label == "Force roll: Sense"


def test_wisdom_puts_force_power_in_place_of_intelligence():
    player = Player(mastered="judgment")
    player.do("mastery", mastery="wisdom")
    assert "Force Power 4" in player.do("check", "1111", attribute="intelligence").roll.detail


@pytest.mark.parametrize(("learned", "left"), [("", 15), ("awareness", 5)])
def test_revitalise_heals_once_a_scene(learned, left):
    player = Player(mastered="inner-calm", learned=learned, damage=25)
    assert player.do("mastery", mastery="revitalise").state.damage == left
    with pytest.raises(BadInput, match="already"):
        player.do("mastery", mastery="revitalise")


@pytest.mark.parametrize(
    ("mastered", "mastery", "face", "summary"),
    [
        ("intuition", "dreams", "4", "Nothing comes"),
        ("intuition", "dreams", "5", "A vision comes"),
        ("intuition insight", "dreams", "3", "A vision comes"),
        ("insight", "foresight", "3", "A vision comes"),
        ("insight", "foresight", "4", "A major revelation"),
        ("obfuscate", "manifest-destiny", "1", "A vision comes"),
    ],
)
def test_there_is_one_premonition_in_a_story(mastered, mastery, face, summary):
    player = Player(mastered=mastered)
    assert player.summary("mastery", face, mastery=mastery) == summary
    with pytest.raises(BadInput, match="One Premonition"):
        player.do("mastery", mastery=mastery)


def test_a_point_makes_a_dream_certain():
    outcome = Player(mastered="intuition").do("mastery", mastery="dreams", points=1)
    assert (outcome.roll, outcome.state.force_used, outcome.state.premonition_used) == (
        None,
        1,
        True,
    )


def test_the_points_on_a_mastery_effect_stop_at_the_most_that_can_be_stored():
    player = Player(mastered="tranquillity", invoked={"dissipate": MAX_DAMAGE})
    state = player.do("mastery", mastery="dissipate", points=2).state
    assert (state.invoked, state.force_used) == ({"dissipate": MAX_DAMAGE}, 2)


def test_what_the_skills_tab_is_set_to_has_no_part_in_a_force_roll():
    player = Player(learned="sense", modifier=9, needed=3)
    assert player.panel("force").plan.throw.pool == 4
    assert player.summary("force-roll", "5111", power="sense") == "1 success: Passed"
    assert (player.state.modifier, player.state.needed) == (9, 3)


def test_a_force_rolls_other_dice_and_successes_needed_are_for_that_roll_alone():
    player = Player()
    before = player.state
    assert player.summary("force-roll", "511", extra=-1, needed=2) == "1 success: Failed (2 needed)"
    assert player.state == before

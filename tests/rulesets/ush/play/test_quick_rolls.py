"""The tiles, the search box and called rolls."""

import pytest

from rulesets.ush import RULESET
from tests.rulesets.ush.scenes import SCOUNDREL, Player

ROLLS = RULESET.rolls
SWITCHES = {"modifier": 5, "needed": 4, "grade": "hard", "purpose": "jump"}


def test_every_quick_roll_has_its_label_and_its_pool_and_moves_no_switch():
    player = Player(learned="sense push-pull leaping", **SWITCHES)
    before = player.state
    for rollable in ROLLS.rollables(player.scene):
        quick = ROLLS.quick(player.scene, rollable.key)
        roll = player.do(quick.action, "6" * quick.pool.shown, **quick.fields).roll
        assert (roll.label, ROLLS.succeeded(roll)) == (rollable.logged_as, True)
        assert player.state == before


def test_a_called_roll_needs_the_gms_successes_whatever_the_sheet_is_set_to():
    player = Player(**SWITCHES)
    called = ROLLS.called(player.scene, "pilot", 2)
    assert called.chance == pytest.approx(1 - (32 + 5 * 16) / 243)
    for dice, passed in (("51111", False), ("55111", True)):
        assert ROLLS.succeeded(player.do(called.action, dice, **called.fields).roll) is passed


def test_a_restricted_skill_cannot_be_called_for_untrained():
    assert ROLLS.called(Player(SCOUNDREL).scene, "jedi-lore", 1) is None


@pytest.mark.parametrize(("text", "successes"), [("3", 2), ("3 dice", 2), ("3d6 on 4+", 3)])
def test_a_typed_pool_is_rolled(text, successes):
    player = Player()
    quick = ROLLS.typed(player.scene, text)
    roll = player.do(quick.action, "456", **quick.fields).roll
    assert roll.summary.startswith(f"{successes} successes")


@pytest.mark.parametrize("text", ["0", "101", "stealth", "3 on 2"])
def test_other_text_is_no_pool(text):
    assert ROLLS.typed(Player().scene, text) is None

"""The machinery that every game's play and builder are made with."""

from dataclasses import dataclass

import pytest
from pydantic import Field

from rulesets import all_rulesets
from rulesets.core import BadInput
from rulesets.core.actions import ActionRegistry
from rulesets.core.play import Outcome, Panel, State


def shrug(scene, params, dice):
    return Outcome("Shrugs.")


def registry(name, party=False):
    actions = ActionRegistry()
    actions.action(name, party=party)(shrug)
    return actions


def test_registries_join_and_remember_which_actions_need_the_party():
    joined = ActionRegistry(registry("rest"), registry("heal", party=True))
    assert dict(joined) == {"rest": shrug, "heal": shrug}
    assert joined.needing_party == {"heal"}


def test_two_actions_cannot_share_a_name():
    with pytest.raises(ValueError, match="Two actions are named 'rest'"):
        ActionRegistry(registry("rest"), registry("rest"))


@pytest.mark.parametrize("game", all_rulesets(), ids=lambda game: game.key)
def test_the_actions_that_a_game_names_exist(game):
    named = {name for name, _ in game.play.group_actions} | game.play.party_actions
    named |= {game.encounter.each_round, game.encounter.closing} - {""}
    assert named <= set(game.play.actions)


class Hurt(State):
    wounds: int = Field(default=0, ge=0, le=3)


@pytest.mark.parametrize("changes", [{"wounds": 4}, {"wounds": "many"}, {"wonds": 1}])
def test_a_state_refuses_a_change_that_could_not_be_read_back(changes):
    with pytest.raises(BadInput):
        Hurt().but(**changes)
    assert Hurt().but(wounds=3).wounds == 3


def test_a_panel_still_reads_as_a_mapping():
    @dataclass(frozen=True, kw_only=True)
    class Health(Panel):
        wounds: int

    assert dict(Health(wounds=2)) == {"wounds": 2}

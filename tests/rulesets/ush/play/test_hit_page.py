"""The result of taking a hit, on the Play tab."""

import re

import pytest

from characters.operations import play
from rulesets.core.play import Params
from tests.rulesets.ush.scenes import SWORDSMAN
from tests.world import World, client_for

pytestmark = pytest.mark.django_db


def test_the_play_tab_shows_the_result_of_a_hit_until_the_next_action():
    world = World("ush")
    character = world.active(SWORDSMAN)
    client = client_for(world.player)

    def act(action, **fields):
        return play.act(world.access_to(character), action, Params(fields)).event

    def result():
        page = client.get(character.get_absolute_url()).text
        found = re.search(r'id="ush-hit-result"[^>]*>([^<]*)', page)
        return found and found[1].strip()

    missed = "Took 0 damage. It misses. Health {} of 50."
    assert result() is None
    act("hit", successes="0", damage="4")  # a miss changes nothing, so it cannot be undone
    assert result() == missed.format(50)
    act("hit", successes="3", damage="4")
    assert result() == "Took 7 damage. 3 successes + 4 for the weapon. Health 43 of 50."
    act("hit", successes="0", damage="4")
    assert result() == missed.format(43)
    act("check", skill="observation")
    assert result() is None
    act("damage", amount="2")
    assert result() is None
    hit = act("hit", successes="1", damage="1")
    play.undo_action(world.access_to(character), hit.pk)
    assert result() is None
    hit = act("hit", successes="1", damage="1")
    act("hit", successes="0", damage="4")
    assert result() == missed.format(39)
    play.undo_action(world.access_to(character), hit.pk)  # so the miss's health is no longer true
    assert result() is None

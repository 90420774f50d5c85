"""A typed hit on the Play tab, and what stands beside Undo after it."""

import pytest

from characters.operations import attacks, play
from characters.queries.fights import venue_of
from rulesets.core.play import Params
from tests.rulesets.ush.scenes import SWORDSMAN
from tests.world import World, build_of, client_for

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("route", ["fight-hit", "hit"])
def test_a_miss_is_told_as_a_miss_and_undoing_it_leaves_the_earlier_hit(route):
    world = World("ush")
    character = world.active(SWORDSMAN)

    def take(successes):
        access = world.access_to(character)
        params = Params({"target": str(character.pk), "successes": successes, "damage": "4"})
        if route == "hit":
            play.act(access, route, params)
        else:
            attacks.press(venue_of(access), route, params)
        return play.last_action(character)

    assert "5 damage" in take("1").note
    miss = take("0")
    assert "miss" in miss.note.lower()
    assert "5 damage" not in client_for(world.player).get(character.get_absolute_url()).text
    play.undo_action(world.access_to(character), miss.pk)
    assert build_of(character).play["damage"] == 5


def test_the_address_of_the_old_attack_tab_opens_the_play_tab():
    world = World("ush")
    sheet = world.active(SWORDSMAN).get_absolute_url()
    assert 'id="attacks"' in client_for(world.player).get(f"{sheet}play/attack/").text

"""In a fight, whatever a rule refuses can be overruled, and whatever is done can be undone."""

import pytest

from tests.games import games_with_demos
from tests.rulesets.fuzzer.fights import FightFuzzer

FIGHTING = [game for game in games_with_demos() if game.attacks]


@pytest.mark.parametrize("game", FIGHTING, ids=lambda game: game.key)
def test_a_fight_in_which_the_gm_overrules_everything_stays_sound(game):
    fuzzer = FightFuzzer(game)
    parties = [fuzzer.fight(build, presses) for build, presses in fuzzer.starts]
    parties.append(fuzzer.fight(fuzzer.usual[0]))
    assert sum(party.attacks_made for party in parties) >= 20

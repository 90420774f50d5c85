"""Whatever is pressed on a sheet is done or refused, and every page still draws."""

import pytest

from rulesets.core import BadInput
from tests.games import games_with_demos
from tests.rulesets.fuzzer.sheets import Fuzzer


@pytest.mark.parametrize("game", games_with_demos(), ids=lambda game: game.key)
def test_every_action_succeeds_from_a_page_that_offers_it(game):
    fuzzer = Fuzzer(game)
    fuzzer.play_spoiled_characters()
    fuzzer.play_until_every_action_succeeds()
    assert fuzzer.tally.missing == {}


def test_an_action_that_always_refuses_is_reported(monkeypatch):
    def refuse(scene, params, dice):
        raise BadInput("Not today.")

    game = games_with_demos()[0]
    fuzzer = Fuzzer(game)
    fuzzer.play(fuzzer.party(fuzzer.usual[0]))
    name = max(game.play.actions, key=fuzzer.tally.successes.__getitem__)

    monkeypatch.setattr(type(game.play), "actions", {**game.play.actions, name: refuse})
    fuzzer = Fuzzer(game)
    fuzzer.play(fuzzer.party(fuzzer.usual[0]))
    assert fuzzer.tally.missing[name] == "Not today."

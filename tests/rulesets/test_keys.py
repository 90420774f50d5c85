"""Content keys are permanent, since stored characters name them."""

from pathlib import Path

import pytest

from rulesets import all_rulesets


@pytest.mark.parametrize("game", all_rulesets(), ids=lambda game: game.key)
def test_no_released_key_goes_missing(game):
    released = (Path(__file__).parent / "keys" / f"{game.key}.txt").read_text(encoding="utf-8")
    assert set(released.split()) - {entry.id for entry in game.stock} == set()

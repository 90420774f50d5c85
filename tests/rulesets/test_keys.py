"""Content keys are permanent, since stored characters name them."""

from pathlib import Path

import pytest

from tests.games import games_with_demos


@pytest.mark.parametrize("game", games_with_demos(), ids=lambda game: game.key)
def test_no_released_key_goes_missing(game):
    released = (Path(__file__).parent / "keys" / f"{game.key}.txt").read_text(encoding="utf-8")
    assert set(released.split()) - {entry.id for entry in game.stock} == set()


def test_every_released_game_is_among_those_that_the_shared_tests_try():
    released = {path.stem for path in (Path(__file__).parent / "keys").glob("*.txt")}
    assert released == {game.key for game in games_with_demos()}

import pytest

from tests.games import games_with_demos
from tests.world import World


@pytest.fixture(params=[ruleset.key for ruleset in games_with_demos()])
def any_world(request, db):
    """A campaign of each game in turn."""
    return World(request.param)

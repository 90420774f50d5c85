import pytest

from rulesets import all_rulesets
from tests.world import World


@pytest.fixture(params=[ruleset.key for ruleset in all_rulesets()])
def any_world(request, db):
    """A campaign of each game in turn."""
    return World(request.param)

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("seeded")


@pytest.fixture
def world(db):
    """A D6 campaign with a GM, two players and an outsider."""
    from tests.world import World

    return World()

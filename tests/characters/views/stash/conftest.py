import pytest

from characters.queries.audit import audit
from tests.characters.views.stash.crew import Crew


@pytest.fixture
def crew(db):
    yield Crew("d6")
    assert audit()[1] == []

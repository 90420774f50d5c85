import pytest

import rulesets
from characters.queries.audit import audit
from tests.characters.operations.attacks.brawl import Brawl


@pytest.fixture
def skirmish(monkeypatch):
    monkeypatch.setitem(rulesets.PACKAGES, "drift", "tests.skirmish")
    rulesets.get_ruleset.cache_clear()
    yield
    rulesets.get_ruleset.cache_clear()


@pytest.fixture
def brawl(db, skirmish):
    yield Brawl()
    assert audit()[1] == []

"""The queries for rules revisions that are written as SQL give what the ORM would."""

from uuid import uuid4

import pytest

from characters.models import RulesRevision
from characters.operations.rules import record_rules
from characters.queries.lineage import lineage, revisions_up_to
from characters.queries.revision_cache import RevisionCache
from rulesets import get_ruleset
from rulesets.core.homebrew import with_entries


@pytest.fixture
def revisions(db):
    """A history that forks and in which homebrew comes and goes, and a revision by itself."""
    game = get_ruleset("d6")

    def rules(*keys):
        skills = [{"key": f"house-{key}", "name": key, "attribute": "mechanical"} for key in keys]
        return with_entries(game.rules(), [game.stock.parse("skill", skill) for skill in skills])

    first = record_rules(game.rules(), None)
    second = record_rules(rules("pods", "kites"), None, first)
    record_rules(rules("kites", "barges"), None, second)
    record_rules(game.rules(), None, record_rules(rules("sleds", "pods"), None, second))
    record_rules(rules("alone"), None)
    return list(RulesRevision.objects.all())


def test_a_lineage_follows_each_previous_revision_back_to_the_first(revisions):
    for revision in revisions:
        expected = [revision]
        while expected[-1].previous:
            expected.append(expected[-1].previous)
        assert lineage(revision.pk) == [one.pk for one in expected]
        assert list(revisions_up_to(revision.pk)) == expected
    assert lineage(uuid4()) == []
    assert not revisions_up_to(uuid4())


def test_a_revisions_homebrew_is_read_in_the_order_of_its_rows(revisions):
    for revision in revisions:
        found = RevisionCache().get(revision.pk).rows
        expected = revision.homebrew.order_by("pk").values_list("pk", "key")
        assert [(row.row_id, row.entry.key) for row in found] == list(expected)

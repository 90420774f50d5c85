"""Revisions share what they have in common, and a process keeps only so much of them."""

import pytest
from django.db import transaction

from benchmarks.brewed import brewed_rules, copies
from characters.models import Homebrew
from characters.operations.rules import record_rules
from characters.queries.revision_cache import RevisionCache
from characters.queries.rules_revisions import rules_of
from rulesets import get_ruleset
from rulesets.core.articles import search
from rulesets.core.homebrew import with_bans, with_entries

pytestmark = pytest.mark.django_db
D6 = get_ruleset("d6")


def recorded(count=20):
    return record_rules(brewed_rules(D6, ["gear"], count), None)


def test_revisions_share_the_entries_that_did_not_change():
    first = recorded()
    before = rules_of(first.pk)
    renamed = before.homebrew[0].but(name="Glow rod")
    after = rules_of(record_rules(with_entries(before, [renamed]), None, first).pk)
    assert [entry.name for entry in after.homebrew[19:]] == ["Glow rod"]
    assert all(new is old for new, old in zip(after.homebrew, before.homebrew[1:], strict=False))
    assert Homebrew.objects.count() == 21
    assert first.homebrew.count() == 20


def test_revisions_with_the_same_homebrew_share_its_content():
    first = recorded()
    before = rules_of(first.pk)
    banned = with_bans(before, ["skill:dodge"])
    after = rules_of(record_rules(banned, None, first).pk)
    assert after.content is before.content
    assert (before.banned, after.banned) == (set(), {"skill:dodge"})


def test_other_options_keep_the_homebrew_and_bans():
    rules = with_bans(brewed_rules(D6, ["gear"], 2), ["skill:dodge"])
    changed = rules.with_options({})
    assert changed.content is rules.content
    assert changed.banned == rules.banned


def test_rows_that_were_rolled_back_are_not_taken_for_those_that_get_their_ids():
    with transaction.atomic():
        rules_of(recorded(1).pk)
        transaction.set_rollback(True)
    weapon = copies(D6, ["weapon"], 1)
    stored = record_rules(with_entries(D6.rules(), weapon), None)
    assert list(rules_of(stored.pk).homebrew) == weapon


def test_the_cache_drops_the_oldest_revisions_to_stay_within_its_budget():
    revisions = [recorded(100).pk for _ in range(6)]
    cache = RevisionCache(budget=1_000_000)
    read = [cache.get(pk) for pk in revisions]
    assert cache.weight <= cache.budget
    assert cache.get(revisions[-1]) is read[-1]
    again = cache.get(revisions[0])
    assert again is not read[0]
    assert again.rules.homebrew == read[0].rules.homebrew


def test_a_search_index_counts_towards_the_weight():
    pk = recorded().pk
    cache = RevisionCache()
    rules = cache.get(pk).rules
    before = cache.weight
    search(rules, "blaster")
    cache.get(pk)
    assert cache.weight > before

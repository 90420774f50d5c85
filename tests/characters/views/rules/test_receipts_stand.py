"""No change of rules moves a balance, a receipt, a rank or a reservation."""

from random import Random
from types import SimpleNamespace

import pytest
from django.db import transaction
from hypothesis import given, settings
from hypothesis import strategies as st

from characters.forms.rules import RulesForm
from characters.maintenance.demo import create_demo
from characters.models import AdvanceRequest, Campaign, Gear, LedgerEntry, LedgerLine, Trait
from characters.queries.builds import load_many
from tests.characters.views.rules.homebrew_forms import Gm, odd_entry, odd_value
from tests.games import games_with_demos

pytestmark = pytest.mark.any_database


def books(campaign):
    loaded = load_many(campaign.characters.select_related("campaign"))
    tables = (LedgerEntry, LedgerLine, AdvanceRequest, Trait, Gear)
    return (
        {
            pk: (one.build.balances, one.reserved, one.build.every_trait)
            for pk, one in loaded.items()
        },
        [list(model.objects.order_by("pk").values()) for model in tables],
    )


def held_entry(gm, dice):
    """An entry that somebody in the campaign has."""
    rules = gm.rules
    guide = gm.rules.ruleset.homebrew
    rows = Trait.objects.filter(character__campaign=gm.world.campaign).order_by("kind", "key")
    found = (rules.content.find(row.kind, row.key) for row in rows)
    return dice.choice([e for e in found if e and e.brewable and guide.bannable(e.kind)])


def set_options(gm, dice):
    fields = {one.name: one.field for one in RulesForm(gm.rules).visible_fields()}
    return gm.url("rules"), {name: odd_value(field, dice) for name, field in fields.items()}


def ban(gm, dice):
    return gm.url("homebrew-bans"), {"ban": held_entry(gm, dice).id}


def edit(gm, dice):
    entry = held_entry(gm, dice)
    typed = odd_entry(gm.rules, entry.kind, entry, dice, replaces=True)
    return f"{gm.url('homebrew-entry', entry.kind)}?edit={entry.key}", typed


@pytest.mark.django_db
def test_no_rule_change_moves_a_balance_or_a_receipt():
    demo = create_demo()
    assert {campaign.game for campaign in demo.campaigns} == set(games_with_demos())
    changes = st.lists(st.sampled_from([set_options, ban, edit]), min_size=1, max_size=3)

    @settings(max_examples=2)
    @given(changes=changes, seed=st.integers(0, 1000))
    def holds(campaign_id, changes, seed):
        with transaction.atomic():
            campaign = Campaign.objects.get(pk=campaign_id)
            dice = Random(seed)
            gm = Gm(SimpleNamespace(gm=demo.users[0], campaign=campaign))
            before = books(campaign)
            revision = campaign.rules_id
            for change in (*changes, ban, edit, set_options):
                url, typed = change(gm, dice)
                if (preview := gm.review(url, typed, fill=False)).status_code == 200:
                    gm.confirm(url, preview)
                assert books(campaign) == before
            campaign.refresh_from_db()
            assert campaign.rules_id != revision
            transaction.set_rollback(True)

    for campaign in demo.campaigns:
        holds(campaign.pk)

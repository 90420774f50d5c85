"""Campaigns with thousands of homebrew entries: paging their revisions, and their longest lists."""

import io
from collections.abc import Iterator
from dataclasses import replace
from uuid import uuid4
from zipfile import ZipFile

from django.db import transaction
from django.urls import reverse

from benchmarks import fresh
from benchmarks.brewed import brewed_rules
from benchmarks.five_years import SMALL, make_campaign
from benchmarks.rows import Row
from characters.access import CampaignAccess
from characters.models import User
from characters.operations import campaigns, characters
from characters.queries.rules_revisions import rules_of
from characters.views.rules import REVISIONS_A_PAGE
from rulesets import get_ruleset
from rulesets.core import Build, Rules
from rulesets.core.importing.data_sets import DataSet, read_data_set

REVISIONS = 200
CAMPAIGNS = 20
MOST_KILOBYTES = 150

# As many as OggDude's data set for all the books has, with descriptions as long.
_PROSE = "It has seen a great deal of use on the Outer Rim, and is none the worse for it. " * 11
_GOODS = "<Price>500</Price><Encumbrance>2</Encumbrance><Rarity>4</Rarity>"
_WEAPON = "<SkillKey>RANGLT</SkillKey><Damage>6</Damage><Crit>3</Crit>"
_DATA_SET = {
    "Gear.xml": ("Gear", 600, _GOODS),
    "Weapons.xml": ("Weapon", 400, f"{_GOODS}{_WEAPON}<RangeValue>wrMedium</RangeValue>"),
    "Armor.xml": ("Armor", 110, f"{_GOODS}<Soak>1</Soak><Defense>0</Defense>"),
    "Talents.xml": ("Talent", 750, "<ActivationValue>taPassive</ActivationValue>"),
}


def homebrew() -> Iterator[Row]:
    eote = get_ruleset("eote")
    yield from _revision_paging()
    yield from _many_campaigns()
    gear = brewed_rules(eote, ["weapon", "armor", "equipment"])
    yield from _page("Gear step, 3,000 wares", _gear_step(_campaign(gear)))
    talents = _campaign(brewed_rules(eote, ["talent"]))
    yield from _page("Specialization form, 3,000 talents", _specialization_form(talents))
    imported = _campaign(_with_data_set(eote.rules()))
    yield from _page("Gear step, a data set", _gear_step(imported))
    yield from _page("Specialization form, a data set", _specialization_form(imported))


def _revision_paging() -> Iterator[Row]:
    campaign_access = make_campaign("eote", replace(SMALL, revisions=REVISIONS, homebrew=3_000))
    url = reverse("campaign-rules-history", args=[campaign_access.campaign.pk])
    pages = range(1, REVISIONS // REVISIONS_A_PAGE + 1)
    cost = _measured(*(fresh.get(f"{url}?page={page}", campaign_access.user) for page in pages))
    yield from fresh.rows("Paging 200 revisions of 3,000 entries", cost)


def _many_campaigns() -> Iterator[Row]:
    rules = brewed_rules(get_ruleset("eote"))
    visits = []
    for _ in range(CAMPAIGNS):
        campaign_access = _campaign(rules)
        search = reverse("campaign-rules-search", args=[campaign_access.campaign.pk])
        visits += [
            _gear_step(campaign_access),
            fresh.get(f"{search}?q=blaster", campaign_access.user),
        ]
    yield from fresh.rows(f"{CAMPAIGNS} campaigns of 3,000 entries", _measured(*visits))


def _page(name: str, request: fresh.Request) -> Iterator[Row]:
    cost = _measured(request)
    yield Row(f"{name}: CPU, s", cost.cpu, fresh.MOST_SECONDS)
    yield Row(f"{name}: kB", len(cost.body) / 1000, MOST_KILOBYTES)


def _measured(*requests: fresh.Request) -> fresh.Cost:
    cost = fresh.measured(*requests)
    if cost.status != 200:
        raise RuntimeError(f"{requests[-1].path} answered {cost.status}")
    return cost


def _campaign(rules: Rules) -> CampaignAccess:
    gm = User.objects.create(username=f"brewer-{uuid4().hex[:12]}")
    return campaigns.create_campaign(gm, "Homebrew", rules)


@transaction.atomic
def _gear_step(campaign_access: CampaignAccess) -> fresh.Request:
    campaign = campaign_access.campaign
    blank = campaign.game.blank(Build(rules_of(campaign.rules_id)))
    draft = characters.create_from(
        blank, owner=campaign_access.user, campaign=campaign, own_rules_id=campaign.rules_id
    )
    return fresh.get(reverse("build-step", args=[draft.pk, "gear"]), campaign_access.user)


def _specialization_form(campaign_access: CampaignAccess) -> fresh.Request:
    url = reverse("campaign-homebrew-entry", args=[campaign_access.campaign.pk, "specialization"])
    return fresh.get(f"{url}?copy=assassin", campaign_access.user)


def _with_data_set(rules: Rules) -> Rules:
    packed = io.BytesIO()
    with ZipFile(packed, "w") as archive:
        for name, (tag, count, figures) in _DATA_SET.items():
            entries = "".join(
                f"<{tag}><Key>{tag}{n}</Key><Name>{tag} {n}</Name>"
                f"<Description>{_PROSE}</Description>{figures}</{tag}>"
                for n in range(count)
            )
            archive.writestr(f"DataCustom/{name}", f"<{tag}s>{entries}</{tag}s>")
    packed.seek(0)
    *_, read = read_data_set(packed, rules)
    assert isinstance(read, DataSet)
    assert len(read.entries) == sum(count for _, count, _ in _DATA_SET.values()), read.skipped[:1]
    return read.added_to(rules)

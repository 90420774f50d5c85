"""Confirming an import, and adding a data set to a campaign."""

from collections.abc import Iterable, Mapping
from uuid import NAMESPACE_URL, uuid4, uuid5

from django.db import IntegrityError, transaction

from characters.access import CampaignAccess
from characters.models import Campaign, Character, User
from characters.operations.character_import import prepare, write
from characters.operations.locks import lock_campaign, lock_table
from characters.operations.rules import revise_campaign
from characters.queries.rules_revisions import rules_of
from rulesets.core import Rules
from rulesets.core.file import CharacterFile
from rulesets.core.importing import Unknown
from rulesets.core.importing.data_sets import DataSet, data_set_name
from rulesets.core.importing.reading import CUSTOM
from rulesets.core.replay import Verdict

MAX_MATCHES = 5_000


def confirm(
    user: User,
    file: CharacterFile,
    unknowns: Iterable[Unknown],
    campaign_access: CampaignAccess | None,
    key: str,
    verdict: Verdict | None = None,
) -> Character:
    """The character's id comes from the client's key, so a second submit finds the first."""
    character_id = uuid5(NAMESPACE_URL, f"{user.pk}/{key}") if key else uuid4()
    made = Character.objects.filter(pk=character_id)
    prepared = prepare(file, campaign_access, verdict)
    try:
        with transaction.atomic():
            campaign = lock_campaign(campaign_access.campaign.pk) if campaign_access else None
            if earlier := made.first():
                return earlier
            if campaign_access and campaign:
                _remember(
                    campaign, {u.key: u.match for u in unknowns}, overrule=campaign_access.is_gm
                )
            return write(user, prepared, campaign_access, character_id)
    except IntegrityError:
        if earlier := made.first():
            return earlier
        raise


def _remember(campaign: Campaign, matches: Mapping[str, str], *, overrule: bool) -> None:
    """A player may settle a name that is open; only the GM changes one that is matched."""
    known = dict(campaign.matches)
    for name, match in matches.items():
        is_open = overrule or known.get(name, CUSTOM) == CUSTOM
        if is_open and (name in known or len(known) < MAX_MATCHES):
            known[name] = match
    if known != campaign.matches:
        campaign.matches = known
        campaign.save(update_fields=["matches"])


@transaction.atomic
def add_data_set(campaign_access: CampaignAccess, data_set: DataSet) -> bool:
    """Whether it changed the rules. The same set a second time changes nothing."""
    campaign = lock_table(campaign_access)
    before = rules_of(campaign.rules_id)
    after = data_set.added_to(before)
    _remember(campaign, data_set.matches, overrule=True)
    if _written(after) == _written(before):
        return False
    revise_campaign(
        campaign_access, after, f"Imported: {data_set_name(campaign.game)}.", campaign.rules_id
    )
    return True


def _written(rules: Rules) -> dict[str, object]:
    return {entry.id: entry.model_dump() for entry in rules.homebrew}

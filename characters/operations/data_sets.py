"""Adding another tool's data set to a campaign's homebrew."""

from django.db import transaction

from characters.access import CampaignAccess
from characters.operations.locks import lock_as_gm
from characters.operations.name_matches import remember_matches
from characters.operations.rules import revise_campaign
from characters.queries.rules_revisions import rules_of
from rulesets.core import Rules
from rulesets.core.importing.data_sets import DataSet, data_set_name


@transaction.atomic
def add_data_set(campaign_access: CampaignAccess, data_set: DataSet) -> bool:
    """Returns whether the rules changed. Adding the same set again changes nothing."""
    campaign = lock_as_gm(campaign_access)
    before = rules_of(campaign.rules_id)
    after = data_set.added_to(before)
    remember_matches(campaign, data_set.matches, overrule=True)
    if _homebrew_of(after) == _homebrew_of(before):
        return False
    reason = f"Imported: {data_set_name(campaign.game)}."
    revise_campaign(campaign_access, after, reason, seen=campaign.rules_id)
    return True


def _homebrew_of(rules: Rules) -> dict[str, object]:
    return {entry.id: entry.model_dump() for entry in rules.homebrew}

"""Adding another tool's data set to a campaign's homebrew. All of it is read before any is kept."""

from collections import defaultdict
from uuid import UUID

from django.db import transaction
from django.urls import reverse

from characters import access
from characters.jobs.runs import Outcome, Run
from characters.models import Campaign
from characters.operations.data_sets import add_data_set
from characters.queries.rules_revisions import rules_of
from rulesets.core.importing.data_sets import DataSet, Progress, read_data_set


def add(run: Run) -> Outcome:
    campaign_access = access.to_campaign(run.job.user, UUID(run.job.arguments["campaign"]), gm=True)
    found = DataSet()
    with run.upload() as file:
        for step in read_data_set(file, rules_of(campaign_access.campaign.rules_id)):
            if isinstance(step, Progress):
                run.progress("Reading the files", step.done, step.total)
            else:
                found = step
    run.progress("Adding them to the campaign", run.reached.total, run.reached.total)
    with transaction.atomic():
        changed = add_data_set(campaign_access, found)
        return run.finish(_report(campaign_access.campaign, found, changed=changed))


def _report(campaign: Campaign, found: DataSet, *, changed: bool) -> Outcome:
    guide = campaign.game.homebrew
    added = defaultdict(list)
    for entry in found.entries:
        added[guide.plural(entry.kind)].append(entry.name)
    if not changed:
        message = f"{campaign} had all of this already."
    elif len(found.entries) == 1:
        message = f"1 entry is now in {campaign}."
    else:
        message = f"{len(found.entries):,} entries are now in {campaign}."
    return Outcome(
        message,
        link=reverse("campaign-homebrew", args=[campaign.pk]),
        link_text="Open the homebrew",
        template="imports/data_set_report.html",
        details={"added": list(added.items()), "stock": found.stock, "skipped": found.skipped},
    )

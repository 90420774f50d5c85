"""Campaign archives out and in, and the zip of all that an account holds."""

import tempfile
from uuid import UUID

from django.urls import reverse

from characters import access
from characters.exchange.account_export import write_account
from characters.exchange.archive.file import open_archive
from characters.exchange.archive.writing import write_archive
from characters.jobs import archive_import
from characters.jobs.runs import Outcome, Run
from characters.models import Campaign, Job
from rulesets.core.text import listed


def export_campaign(run: Run) -> Outcome:
    campaign_id = UUID(run.job.arguments["campaign"])
    campaign = access.to_campaign(run.job.user, campaign_id, gm=True).campaign
    with tempfile.TemporaryFile() as packed:
        write_archive(campaign.pk, packed, run.progress)
        run.keep(packed, campaign.name, "campaign.json.gz", "application/gzip")
    return Outcome(
        f"The archive of {campaign} is ready. It holds the GM’s secrets, so keep it from players."
    )


def export_account(run: Run) -> Outcome:
    user = run.job.user
    with tempfile.TemporaryFile() as packed:
        left_out = write_account(user, packed, run.progress)
        run.keep(packed, f"holosheet {user}", "zip", "application/zip")
    if left_out:
        return Outcome(f"Your export is ready, but without {listed(left_out)}. The zip says why.")
    return Outcome("Your export is ready.")


def import_campaign(run: Run) -> Outcome:
    key = run.job.arguments["key"]
    run.note(key=key)

    def finish(campaign: Campaign) -> None:
        run.finish(_imported(campaign))

    with run.upload() as packed, open_archive(packed, run.progress) as archive:
        campaign = archive_import.import_campaign(run.job.user, archive, key, run.progress, finish)
    return _imported(campaign)


def take_back_import(job: Job) -> None:
    archive_import.take_back(job.user, job.notes["key"])


def _imported(campaign: Campaign) -> Outcome:
    return Outcome(
        f"{campaign} is imported, and you are its GM. "
        "Use Hand over to give each character to its player.",
        link=reverse("campaign-characters", args=[campaign.pk]),
        link_text="Open the campaign",
    )

"""Printing several of a campaign's sheets as one PDF."""

import io
from typing import TypedDict
from uuid import UUID

from characters import access
from characters.exchange.printing.pdf import laid_out
from characters.exchange.printing.stored import printable_sheets, printables
from characters.jobs.runs import Outcome, Run
from rulesets.core import BadInput
from rulesets.core.text import counted


class Order(TypedDict):
    """The arguments of the job. `campaign` and `sheets` are ids."""

    campaign: str
    sheets: list[str]
    paper: str
    marks: bool
    secrets: bool


def print_party(run: Run) -> Outcome:
    wanted: Order = run.job.arguments
    campaign_access = access.to_campaign(run.job.user, UUID(wanted["campaign"]))
    on_offer = printable_sheets(campaign_access)
    accesses = [one for one in on_offer if str(one.character.pk) in wanted["sheets"]]
    if len(accesses) < len(wanted["sheets"]):
        raise BadInput("One of those sheets is no longer here. Choose again.")
    run.progress("Reading the sheets")
    printout = laid_out(printables(accesses, secrets=wanted["secrets"]))
    run.progress(f"Setting {counted(len(accesses), 'sheet')} in type")
    title = str(campaign_access.campaign)
    document = printout.pdf(title, wanted["paper"], marks=wanted["marks"])
    run.keep(io.BytesIO(document), title, "pdf", "application/pdf")
    message = f"The PDF of {counted(len(accesses), 'sheet')} from {title} is ready."
    return Outcome(f"{message} {printout.warning}".strip())

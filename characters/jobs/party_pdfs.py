"""Printing several of a campaign's sheets as one PDF."""

import io
from uuid import UUID

from characters import access
from characters.exchange.printing.pdf import laid_out
from characters.exchange.printing.stored import party_seats, printables
from characters.jobs.runs import Outcome, Run
from rulesets.core import BadInput
from rulesets.core.text import counted


def print_party(run: Run) -> Outcome:
    wanted = run.job.arguments
    table = access.table(run.job.user, UUID(wanted["campaign"]))
    seats = [seat for seat in party_seats(table) if str(seat.character.pk) in wanted["sheets"]]
    if len(seats) < len(wanted["sheets"]):
        raise BadInput("One of those sheets is no longer here. Choose again.")
    run.progress("Reading the sheets")
    printout = laid_out(printables(seats, secrets=wanted["secrets"]))
    run.progress(f"Setting {counted(len(seats), 'sheet')} in type")
    title = str(table.campaign)
    document = printout.pdf(title, wanted["paper"], marks=wanted["marks"])
    run.keep(io.BytesIO(document), title, "pdf", "application/pdf")
    message = f"The PDF of {counted(len(seats), 'sheet')} from {title} is ready."
    return Outcome(f"{message} {printout.warning}".strip())

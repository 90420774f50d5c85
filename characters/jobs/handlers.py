"""What each kind of job does."""

from characters.jobs import data_sets, letters, party_pdfs
from characters.jobs.runs import Handler
from characters.models import Job

HANDLERS: dict[str, Handler] = {
    Job.Kind.MAIL: Handler(letters.send, tries=6),
    Job.Kind.PARTY_PDF: Handler(party_pdfs.print_party),
    Job.Kind.DATA_SET: Handler(data_sets.add),
}

"""What each kind of job does."""

from characters.jobs import archives, data_sets, letters, party_pdfs
from characters.jobs.runs import Handler
from characters.models import Job

HANDLERS: dict[str, Handler] = {
    Job.Kind.MAIL: Handler(letters.send, tries=6),
    Job.Kind.PARTY_PDF: Handler(party_pdfs.print_party),
    Job.Kind.DATA_SET: Handler(data_sets.add),
    Job.Kind.CAMPAIGN_EXPORT: Handler(archives.export_campaign),
    Job.Kind.CAMPAIGN_IMPORT: Handler(archives.import_campaign, tidy=archives.take_back_import),
    Job.Kind.ACCOUNT_EXPORT: Handler(archives.export_account),
}

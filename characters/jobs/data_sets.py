"""Loading a data set, for its owner and perhaps a campaign or character. All is read, then kept.

A job's arguments are the file's `name`, and perhaps one id: of the `campaign` or the `character`
to add the set to, or of the set that it is `replacing`.
"""

from collections.abc import Callable
from typing import IO
from uuid import UUID

from django.db import transaction

from characters import access
from characters.access import CampaignAccess, Need
from characters.jobs.runs import Outcome, Run
from characters.models import Job
from characters.operations import data_sets
from characters.operations.data_set_use import add_data_set
from characters.operations.data_sets import Keeping, NoRoom, Read
from characters.presenters.data_sets import report_on
from characters.presenters.rulebook import Rulebook
from characters.queries.data_sets import combined, sets_of
from rulesets import get_ruleset
from rulesets.core import BadInput, Rules, Ruleset
from rulesets.core.file import MAX_BYTES
from rulesets.core.importing.data_sets import DataSet, Progress, game_of, name_for, read_data_set
from rulesets.core.rules_file import loaded_into, read_rules
from rulesets.core.text import counted


def add(run: Run) -> Outcome:
    book = _book(run.job)
    with run.upload() as file:
        read = _read(run, file, book)
    run.progress("Storing the entries", run.reached.total, run.reached.total)
    with transaction.atomic():
        # A guest may have signed in meanwhile, and the job is then their account's.
        for job in run.held().select_related("user"):
            run.job.user = job.user
        if book := _book(run.job):
            return run.finish(_add_to(book, read))
        return run.finish(_keep(run.job, read))


def _book(job: Job) -> Rulebook | None:
    """The rules that the set is to join, if the user may still change them."""
    if campaign_id := job.arguments.get("campaign"):
        return Rulebook(access.to_campaign(job.user, UUID(campaign_id), gm=True))
    if character_id := job.arguments.get("character"):
        return Rulebook(access.to_character(job.user, UUID(character_id), Need.APPROVE))
    return None


def _replacing(job: Job) -> UUID | None:
    return UUID(job.arguments["replacing"]) if "replacing" in job.arguments else None


def _read(run: Run, file: IO[bytes], book: Rulebook | None) -> Read:
    def beside(game: Ruleset) -> Rules:
        """A set may name entries of another, as a `DataCustom` folder alone does."""
        if book:
            return book.rules
        sets = sets_of(run.job.user, game)
        return combined(game, [kept for kept in sets if kept.pk != _replacing(run.job)])

    is_json = file.read(20).lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"{")
    file.seek(0)
    if is_json:
        return _read_rules_file(file.read(MAX_BYTES + 1), beside)
    rules = book.rules if book else beside(game_of(file))
    found = DataSet()
    for step in read_data_set(file, rules):
        if isinstance(step, Progress):
            run.progress("Reading the files", step.done, step.total)
        else:
            found = step
    return data_sets.prepare(name_for(run.job.arguments.get("name", "")), found, rules)


def _read_rules_file(data: bytes, beside: Callable[[Ruleset], Rules]) -> Read:
    """A set as `holosheet convert`, its Download or an account's export wrote it."""
    file = read_rules(data)
    if file.data_set is None:
        raise BadInput("This holds house rules, not a data set. Load it on a House rules page.")
    rules = beside(get_ruleset(file.ruleset))
    entries = loaded_into(rules.ruleset.rules(), file).homebrew
    found = DataSet(list(entries), matches=dict(file.data_set.matches))
    return data_sets.prepare(name_for(file.data_set.name), found, rules)


def _keep(job: Job, read: Read) -> Outcome:
    keeping = data_sets.keep(job.user, read, _replacing(job))
    kept = keeping.kept
    entries = counted(kept.size, "entry", "entries")
    if keeping.was == "the same":
        message = f"You have all of this already, as {kept}. Nothing was changed."
    elif keeping.was == "replaced":
        message = (
            f"{kept} is replaced, and now has {entries}. Characters and campaigns keep the older "
            "copy until you update them."
        )
    else:
        message = f"{kept} is now one of your data sets, with {entries}."
    return Outcome(
        message,
        link=kept.get_absolute_url(),
        link_text="Choose where to use it",
        template="imports/data_set_report.html",
        details=report_on(kept.game, read.found, dropped=keeping.dropped),
    )


def _add_to(book: Rulebook, read: Read) -> Outcome:
    """A user who has no room for another set still gets it in this campaign or character."""
    sharing = []
    dropped: tuple[str, ...] = ()
    try:
        keeping = data_sets.keep(book.place.user, read)
    except NoRoom as error:
        also = f"It is not kept for use elsewhere. {error}"
    else:
        also = _also_kept(keeping)
        sharing = [keeping.kept.rules_id]
        dropped = keeping.dropped
    changed = add_data_set(book.place, read.found, read.name, sharing)
    where = book.owner if isinstance(book.place, CampaignAccess) else f"the rules for {book.owner}"
    if not changed:
        message = f"{book.owner} had all of this already."
    elif len(read.found.entries) == 1:
        message = f"1 entry is now in {where}."
    else:
        message = f"{len(read.found.entries):,} entries are now in {where}."
    replaced = [entry.name for entry in changed.differing]
    return Outcome(
        f"{message} {also}".strip(),
        link=book.url("homebrew"),
        link_text="Open the homebrew",
        template="imports/data_set_report.html",
        details=report_on(book.rules.ruleset, read.found, dropped=dropped, replaced=replaced),
    )


def _also_kept(keeping: Keeping) -> str:
    if keeping.was == "new":
        return f"It is also kept as your data set {keeping.kept}, to use elsewhere."
    if keeping.was == "replaced":
        return f"It also takes the place of your older copy of {keeping.kept}."
    return ""

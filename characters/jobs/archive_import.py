"""Importing a campaign archive, all or nothing. Whoever imports it is its GM.

Its rows are written in short transactions, under a `Discard`, and then audited and read as the
pages will read them. Nobody can reach them until the last transaction gives the campaign its GM.
"""

import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from uuid import UUID, uuid5

from django.db import DatabaseError, DataError, IntegrityError
from pydantic import ValidationError

from characters.access import CampaignAccess
from characters.exchange.archive import checks, file
from characters.exchange.progress import Progress, unwatched
from characters.models import Campaign, Character, Discard, Membership, User
from characters.operations.archive_rows import ArchiveRows
from characters.operations.discards import erase
from characters.operations.ledger import client_key
from characters.presenters.approval_queue import cards_for, with_people
from characters.presenters.gm_screen import Screen
from characters.presenters.table_rows import Roster
from characters.queries.audit import faults_of
from characters.queries.builds import load, load_many
from characters.queries.fights import Venue, fight_among
from characters.queries.gear_audit import stash_faults
from characters.queries.rules_revisions import rules_of
from rulesets.core import BadInput, Build
from rulesets.core.errors import first_error
from rulesets.core.play import Scene
from rulesets.core.rehearsal import rehearse
from rulesets.core.review import all_values, review

_CAMPAIGNS = UUID("5b0f3c1e-6d0a-4a53-9a57-3f0e8f6f2c11")  # the namespace of imported ids

logger = logging.getLogger(__name__)


def import_campaign(
    user: User,
    archive: file.Archive,
    key: str = "",
    progress: Progress = unwatched,
    finish: Callable[[Campaign], object] = lambda campaign: None,
) -> Campaign:
    """The campaign's id comes from the client's key, so a second submit finds the first.

    If the first is unfinished, the second takes its place. `finish` runs in the last transaction.
    """
    pk = _campaign_id(user, key)
    take_back(user, key)
    made = Campaign.objects.filter(pk=pk, memberships__isnull=False)
    try:
        return made.first() or _import(user, archive, pk, progress, finish)
    except BadInput:
        raise
    except ValidationError as error:
        raise first_error(error, "encounter") from None
    except (IntegrityError, DataError):
        if earlier := made.first():
            return earlier
        raise checks.unsound("something is in it twice, or is too large to store") from None
    except (
        LookupError,
        TypeError,
        ValueError,
        ArithmeticError,
        AssertionError,
        AttributeError,
        RuntimeError,
    ):
        # The games trust stored state, so state that was made up fails in them in any way.
        logger.warning("An archive could not be read.", exc_info=True)
        raise checks.unsound("part of it makes no sense in this game") from None


def take_back(user: User, key: str) -> None:
    """Erase what an unfinished import under this key has written."""
    for discard in Discard.objects.filter(campaign=_campaign_id(user, key)):
        erase(discard)


def _campaign_id(user: User, key: str) -> UUID:
    return uuid5(_CAMPAIGNS, f"{user.pk}/{client_key(key)}")


def _import(
    user: User,
    archive: file.Archive,
    pk: UUID,
    progress: Progress,
    finish: Callable[[Campaign], object],
) -> Campaign:
    rows = ArchiveRows(user, archive, pk, progress)
    try:
        campaign = rows.write()
        _check_characters(campaign, progress)
        for fault in stash_faults(campaign):
            raise checks.unsound(fault)
        _check_table(CampaignAccess(user, campaign, Membership.Role.GM))
        _check_attacks(Venue(user, Membership.Role.GM, campaign))
        with rows.writing():
            rows.give_to_gm(campaign)
            finish(campaign)
    except Exception:
        with suppress(DatabaseError):  # a worker erases it once the database is back
            erase(rows.discard)
        raise
    return campaign


def _check_characters(campaign: Campaign, progress: Progress) -> None:
    """Audit each stored character, and work out what its sheet and its requests will show."""
    ids = list(campaign.characters.values_list("pk", flat=True))
    for number, pk in enumerate(ids):
        progress("Auditing the ledger", number, len(ids))
        loaded = load(campaign.characters.get(pk=pk))
        for fault in faults_of(loaded.character):
            raise checks.unsound(f"for {loaded.character}, {fault}")
        campaign.game.play.validate(loaded.build)
        review(loaded.build)
        all_values(loaded.build)
        cards_for(with_people(campaign.requests.filter(status="pending", character=pk)))


def _check_table(campaign_access: CampaignAccess) -> None:
    """Work out what the party's state and the encounter will show, which fails if they are bad."""
    campaign = campaign_access.campaign
    game = campaign.game
    # Only a game's panels know the shape of what its party shares.
    balances = {currency.key: 0 for currency in game.currencies}
    anyone = replace(game.blank(Build(rules_of(campaign.rules_id))), balances=balances)
    for tab in game.play.tabs(anyone):
        game.play.panel(Scene(anyone, shared=campaign.shared_play), tab.key)
    screen = Screen(campaign_access)
    members = [member for group in Roster(screen, "").groups for member in group.members]
    shown = [(screen, "order"), (screen, "panel"), *((member, "rows") for member in members)]
    for presenter, part in shown:
        getattr(presenter, part)


def _check_attacks(venue: Venue) -> None:
    """Play out each attack that waits, among those in play and any of its own who may return."""
    assert venue.campaign is not None
    waiting = [logged.attack for logged in venue.attacks.filter(waiting=True)]
    if not waiting:
        return
    named = {who for attack in waiting for who in attack.ends}
    sheets = venue.campaign.characters.exclude(status=Character.Status.DRAFT)
    cast = [one for one in sheets if one.is_active or str(one.pk) in named]
    fight = fight_among(venue, load_many(cast).values()).fight
    for attack in waiting:
        rehearse(fight, attack)

"""A GM's own adversaries. They are reached through a campaign, whose rules they are checked by."""

from collections.abc import Sequence
from typing import Any
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db import transaction

from characters.access import CampaignAccess, memberships
from characters.models import Adversary, Campaign, Membership, User
from characters.models.encounter import tabletop_of
from characters.models.prepared import MAX_ADVERSARIES
from characters.operations.game_sessions import Overtaken
from characters.operations.locks import lock_as_gm, lock_campaign
from characters.queries.library import Library
from rulesets.core import BadInput, library
from rulesets.core.encounter import Foe
from rulesets.core.text import line


def limit_in_words() -> str:
    return f"You may have {MAX_ADVERSARIES} adversaries of your own in each game."


def _stored(foe: Foe) -> dict[str, Any]:
    return foe.model_dump(mode="json", exclude={"id", "hidden"})


def _lock_owner(user: User) -> None:
    """Two of the user's campaigns share the library, so a campaign's lock is not enough."""
    if not User.objects.select_for_update(no_key=True).filter(pk=user.pk, deleted_at=None):
        raise PermissionDenied


def _held(user: User, ruleset: str) -> dict[str, Adversary]:
    """By name, whatever its case."""
    rows = user.adversaries.filter(ruleset=ruleset)
    return {row.stat_line["name"].casefold(): row for row in rows}


@transaction.atomic
def add_what_fits(campaign_access: CampaignAccess, foes: Sequence[Foe]) -> list[library.Shelved]:
    """Add those that the library lacks, while it has room. Returns what became of each."""
    fates, rows = _weigh(campaign_access, foes)
    Adversary.objects.bulk_create(rows)
    return fates


@transaction.atomic
def add(campaign_access: CampaignAccess, foes: Sequence[Foe]) -> list[Adversary]:
    """Add all of these or none, leaving out any that the library has exactly. Returns the new."""
    fates, rows = _weigh(campaign_access, foes)
    if any(one.fate == "no room" for one in fates):
        raise BadInput(limit_in_words())
    return Adversary.objects.bulk_create(rows)


def _weigh(
    campaign_access: CampaignAccess, foes: Sequence[Foe]
) -> tuple[list[library.Shelved], list[Adversary]]:
    """Lock the library, and return each one's fate and the unsaved rows of the new."""
    ruleset = lock_as_gm(campaign_access).ruleset
    user = campaign_access.user
    _lock_owner(user)
    fates = fates_of(campaign_access, foes)
    new = [_stored(one.foe) for one in fates if one.fate == "new"]
    return fates, [Adversary(owner=user, ruleset=ruleset, stat_line=one) for one in new]


def fates_of(campaign_access: CampaignAccess, foes: Sequence[Foe]) -> list[library.Shelved]:
    """What adding these would do. It writes nothing."""
    kinds = Library(campaign_access).kinds
    held = _held(campaign_access.user, campaign_access.campaign.ruleset).values()
    checked = [library.checked(kinds, foe) for foe in foes]
    return library.shelved([row.foe for row in held], checked, MAX_ADVERSARIES)


def _refuse_namesake(user: User, ruleset: str, name: str, but: UUID | None = None) -> None:
    namesake = _held(user, ruleset).get(line(name).casefold())
    if namesake and namesake.pk != but:
        raise BadInput(f"You have an adversary called {name} already. Give this one another name.")


@transaction.atomic
def create(campaign_access: CampaignAccess, foe: Foe) -> Adversary:
    campaign = lock_as_gm(campaign_access)
    _lock_owner(campaign_access.user)
    _refuse_namesake(campaign_access.user, campaign.ruleset, foe.name)
    return add(campaign_access, [foe])[0]


@transaction.atomic
def keep(campaign_access: CampaignAccess, foe_id: str) -> tuple[str, bool]:
    """Add an enemy at the table, unhurt. Returns its name, and whether the library lacked it."""
    for foe in tabletop_of(lock_as_gm(campaign_access)).encounter.foes:
        if foe.id == foe_id and foe.kind:
            foe.name = library.model_name(foe)
            for added in add(campaign_access, [foe]):
                return added.foe.name, True
            return foe.name, False
    raise BadInput("That enemy has left the encounter.")


@transaction.atomic
def rewrite(campaign_access: CampaignAccess, pk: UUID, foe: Foe, stamp: str) -> None:
    """Change an adversary, and its copies in the saved encounters of its owner's campaigns.

    `stamp` is the revision that the form showed.
    """
    user = campaign_access.user
    ruleset = campaign_access.campaign.ruleset
    led = memberships(user).filter(role=Membership.Role.GM, campaign__ruleset=ruleset)
    campaigns = [lock_campaign(one) for one in sorted(led.values_list("campaign", flat=True))]
    _lock_owner(user)
    adversary = user.adversaries.filter(pk=pk, ruleset=ruleset).first()
    if adversary is None:
        raise BadInput("This adversary has been deleted.")
    stat_line = _stored(library.checked(Library(campaign_access).kinds, foe))
    if stat_line == adversary.stat_line:
        return
    _refuse_namesake(user, ruleset, foe.name, but=pk)
    if stamp != str(adversary.revision):
        raise Overtaken(str(adversary.revision))
    adversary.stat_line = stat_line
    adversary.revision += 1
    adversary.save(update_fields=["stat_line", "revision"])
    for campaign in campaigns:
        _renew_copies(campaign, adversary.foe)


def _renew_copies(campaign: Campaign, foe: Foe) -> None:
    for saved in campaign.saved_encounters.defer("notes"):
        copies = [squad for squad in saved.lines if squad["foe"]["id"] == foe.id]
        for squad in copies:
            squad["foe"] = foe.model_dump(mode="json")
        if copies:
            saved.revision += 1
            saved.save(update_fields=["lines", "revision"])


@transaction.atomic
def delete(user: User, pk: UUID) -> None:
    """Saved encounters keep their copies."""
    user.adversaries.filter(pk=pk).delete()

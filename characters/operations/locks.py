"""Row locks, always taken in one order. On SQLite the transaction itself is the lock."""

from collections.abc import Iterable
from uuid import UUID

from django.core.exceptions import PermissionDenied

from characters.access import CampaignAccess, CharacterAccess, Need, role_in
from characters.models import Campaign, Character, Membership, sql
from rulesets.core import BadInput


def lock_campaign(campaign_id: UUID) -> Campaign:
    try:
        return Campaign.objects.select_for_update(no_key=True).get(pk=campaign_id)
    except Campaign.DoesNotExist:
        raise BadInput("This campaign has been deleted.") from None


def lock_as_gm(campaign_access: CampaignAccess) -> Campaign:
    """The campaign, for someone who is still its GM."""
    campaign = lock_campaign(campaign_access.campaign.pk)
    if role_in(campaign_access.user, campaign.pk) != Membership.Role.GM:
        raise PermissionDenied
    return campaign


def lock_membership(campaign_access: CampaignAccess) -> CampaignAccess:
    """The table as it stands under the lock, for someone who is still at it."""
    campaign = lock_campaign(campaign_access.campaign.pk)
    role = role_in(campaign_access.user, campaign.pk)
    if role is None:
        raise PermissionDenied
    return CampaignAccess(campaign_access.user, campaign, role)


def lock_characters(ids: Iterable[UUID]) -> dict[UUID, Character]:
    return {one.pk: one for one, _ in sql.characters(list(set(ids)), lock=True)}


def lock_character(
    character_access: CharacterAccess,
    need: Need,
    also: Iterable[UUID] = (),
    *,
    campaign: bool = True,
) -> tuple[CharacterAccess, dict[UUID, Character]]:
    """The seat as it stands under the lock, and every character locked with it."""
    seen = character_access.character
    held = lock_campaign(seen.campaign_id) if campaign and seen.campaign_id else None
    locked = lock_characters([seen.pk, *also])
    if seen.pk not in locked:
        raise BadInput(f"{seen} is gone for good.")
    character = locked[seen.pk]
    if character.campaign_id != seen.campaign_id:
        raise BadInput(f"{character} has just joined or left a campaign. Reload and try again.")
    for other in locked.values():
        if held and other.campaign_id == held.pk:
            other.campaign = held
    role = (
        role_in(character_access.user, seen.campaign_id)
        if need is Need.APPROVE
        else character_access.role
    )
    fresh = CharacterAccess(character_access.user, character, role)
    fresh.require(need)
    return fresh, locked


def require_active(character: Character) -> None:
    if character.is_draft:
        raise BadInput(f"{character} is still a draft. Finish and submit it first.")
    if character.left_at:
        raise BadInput(f"{character} has left this campaign.")
    if not character.is_active:
        state = character.standing.lower()
        raise BadInput(f"{character} is {state}. Bring the character back first.")

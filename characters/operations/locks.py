"""Row locks, always taken in one order: the campaign, then characters by id.

On SQLite the transaction itself is the lock.
"""

from collections.abc import Iterable
from uuid import UUID

from django.core.exceptions import PermissionDenied

from characters.access import CampaignAccess, CharacterAccess, Need, role_in
from characters.models import Campaign, Character, Membership, sql
from rulesets.core import BadInput


def lock_campaign(campaign_id: UUID) -> Campaign:
    campaign = sql.row_with_id(Campaign, campaign_id, lock=True)
    if campaign is None:
        raise BadInput("This campaign has been deleted.")
    return campaign


def lock_as_gm(campaign_access: CampaignAccess) -> Campaign:
    """Lock a campaign and read it again, for someone who must still be its GM."""
    campaign = lock_campaign(campaign_access.campaign.pk)
    if role_in(campaign_access.user, campaign.pk) != Membership.Role.GM:
        raise PermissionDenied
    return campaign


def lock_membership(campaign_access: CampaignAccess) -> CampaignAccess:
    """Lock a campaign and read it again, for someone who must still be a member."""
    campaign = lock_campaign(campaign_access.campaign.pk)
    role = role_in(campaign_access.user, campaign.pk)
    if role is None:
        raise PermissionDenied
    return CampaignAccess(campaign_access.user, campaign, role)


def lock_characters(ids: Iterable[UUID]) -> dict[UUID, Character]:
    return {one.pk: one for one, _ in sql.characters(list(set(ids)), lock=True)}


def lock_character(
    character_access: CharacterAccess, need: Need, *, campaign: bool = True
) -> CharacterAccess:
    """Lock a character, read it again, and check that the user may still do what they `need`.

    Its campaign is locked first, unless `campaign` is false.
    """
    fresh, _ = lock_with_others(character_access, need, (), campaign=campaign)
    return fresh


def lock_with_others(
    character_access: CharacterAccess,
    need: Need,
    others: Iterable[UUID],
    *,
    campaign: bool = True,
) -> tuple[CharacterAccess, dict[UUID, Character]]:
    """As `lock_character`, with other characters too. It also returns all of them, by id."""
    seen = character_access.character
    locked_campaign = None
    if campaign and seen.campaign_id:
        locked_campaign = lock_campaign(seen.campaign_id)
    locked = lock_characters([seen.pk, *others])
    if seen.pk not in locked:
        raise BadInput(f"{seen} is gone for good.")
    character = locked[seen.pk]
    if character.campaign_id != seen.campaign_id:
        raise BadInput(f"{character} has just joined or left a campaign. Reload and try again.")
    for other in locked.values():
        if locked_campaign and other.campaign_id == locked_campaign.pk:
            other.campaign = locked_campaign
    role = character_access.role
    if need is Need.APPROVE:
        role = role_in(character_access.user, seen.campaign_id)
    fresh = CharacterAccess(character_access.user, character, role)
    fresh.require(need)
    return fresh, locked


def require_active(character: Character) -> None:
    """Refuse a character that is not in play, and say why."""
    if character.is_draft:
        raise BadInput(f"{character} is still a draft. Finish and submit it first.")
    if character.left_at:
        raise BadInput(f"{character} has left this campaign.")
    if not character.is_active:
        state = character.standing.lower()
        raise BadInput(f"{character} is {state}. Bring the character back first.")

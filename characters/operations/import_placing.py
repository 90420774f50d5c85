"""Giving an imported sheet to its owner, and bringing it into a campaign."""

from django.core.exceptions import PermissionDenied

from characters.access import CampaignAccess, CharacterAccess, Need
from characters.models import Character, User
from characters.operations import encounter
from characters.operations.character_rows import touch
from characters.operations.locks import lock_as_gm, lock_character
from characters.operations.requests import bring
from characters.operations.rules import record_rules
from characters.queries.builds import load
from characters.queries.placing import Placing, Role
from characters.queries.rules_revisions import rules_of, with_brought
from rulesets.core import BadInput
from rulesets.core.play import Params


def place(
    character: Character, user: User, campaign_access: CampaignAccess | None, placing: Placing
) -> None:
    """Put a sheet that this transaction has just made for `user` where it belongs."""
    is_gm = campaign_access is not None and campaign_access.is_gm
    if placing.role in (Role.PREGEN, Role.NPC) and not is_gm:
        raise PermissionDenied
    if campaign_access and (placing.is_secret or character.kind == "npc"):
        _enter_unseen(character, campaign_access)
    elif campaign_access:
        bring(CharacterAccess(user, character, None), campaign_access)
        character.refresh_from_db()
    if placing.pilot:
        role = campaign_access.role if campaign_access else None
        _give_to_pilot(character, CharacterAccess(user, placing.pilot, role))
    elif placing.role in (Role.PREGEN, Role.PARTY):
        if character.campaign_id is None:
            raise BadInput("This has to wait for the GM, so import it as your own.")
        touch(character, owner=None)
    if campaign_access and placing.at_table and character.kind == "npc":
        hidden = Params({"npc": str(character.pk), "hidden": "1"})
        encounter.move(campaign_access, "add-npc", hidden, key=character.pk.hex)


def _enter_unseen(character: Character, campaign_access: CampaignAccess) -> None:
    """With no request. Players can read the rules' history, so that does not say whose it was."""
    campaign = lock_as_gm(campaign_access)
    before = rules_of(campaign.rules_id)
    rules = with_brought(before, load(character).build)
    if rules is not before:
        campaign.rules = record_rules(rules, campaign_access.user, campaign.rules)
        campaign.save(update_fields=["rules"])
    touch(character, campaign=campaign, owner=None)


def _give_to_pilot(ship: Character, pilot_access: CharacterAccess) -> None:
    pilot = lock_character(pilot_access, Need.MANAGE).character
    if pilot.deleted_at or pilot.campaign_id != ship.campaign_id:
        raise BadInput(f"{pilot} cannot take this ship. Choose again.")
    visibility = Character.Visibility.PARTY
    if pilot.kind == Character.Kind.NPC:
        visibility = Character.Visibility.PRIVATE
    touch(ship, parent=pilot, owner=pilot.owner, visibility=visibility)

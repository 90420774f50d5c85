"""Whose an imported sheet becomes, and how it enters a campaign."""

from dataclasses import dataclass
from enum import StrEnum

from django.core.exceptions import PermissionDenied

from characters.access import CampaignAccess, CharacterAccess, Need
from characters.models import Character, User
from characters.operations import encounter
from characters.operations.character_rows import touch
from characters.operations.locks import lock_as_gm, lock_character
from characters.operations.requests import bring
from characters.operations.rules import record_rules
from characters.queries.builds import load
from characters.queries.rules_revisions import rules_of, with_brought
from rulesets.core import BadInput
from rulesets.core.build import Kind
from rulesets.core.play import Params


class Role(StrEnum):
    OWN = "own"
    PREGEN = "pregen"  # a player's character, for the GM to hand over
    NPC = "npc"
    PARTY = "party"  # the party's ship
    PILOTED = "piloted"  # the ship of a character or an NPC
    ADVERSARY = "adversary"  # a stat line, with no sheet


@dataclass(frozen=True)
class Placing:
    """With no `role` it is the importer's own, unless a GM's file says that it is an NPC.

    An NPC that goes `at_table` waits there hidden.
    """

    role: Role | None = None
    pilot: Character | None = None
    at_table: bool = False

    @property
    def is_secret(self) -> bool:
        """Whether it was chosen to be the GMs' alone. Such a sheet is in play at once."""
        return self.role == Role.NPC or bool(self.pilot and self.pilot.kind == "npc")

    def kind_for(self, in_file: Kind, campaign_access: CampaignAccess | None) -> Kind:
        if in_file == "ship":
            return in_file
        is_gm = campaign_access is not None and campaign_access.is_gm
        if is_gm and (self.role or in_file) == Role.NPC:
            return "npc"
        return "player"


AS_THE_FILE_SAYS = Placing()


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

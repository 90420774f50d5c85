"""What an imported sheet is to become."""

from dataclasses import dataclass
from enum import StrEnum

from characters.access import CampaignAccess
from characters.models import Character
from rulesets.core.build import Kind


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

"""A GM's library of adversaries, and the campaign's saved encounters."""

import re
from functools import cached_property
from typing import NamedTuple

from characters.access import CampaignAccess
from characters.models import SavedEncounter
from characters.queries.builds import in_play
from characters.queries.rules_revisions import rules_of
from rulesets.core import BadInput, library
from rulesets.core.encounter import Foe
from rulesets.core.stat_lines import Kind


class Entry(NamedTuple):
    """An adversary, which is the user's `own` or else of the game's stock."""

    foe: Foe
    kind: Kind
    own: bool


class Library:
    """What one GM can put into an encounter of one campaign."""

    def __init__(self, campaign_access: CampaignAccess) -> None:
        self.user = campaign_access.user
        self.campaign = campaign_access.campaign
        self.rules = rules_of(self.campaign.rules_id)

    @cached_property
    def kinds(self) -> dict[str, Kind]:
        return library.kinds_by_key(self.rules)

    @cached_property
    def own(self) -> list[Entry]:
        """Less any of a kind that this campaign's rules do without."""
        foes = [row.foe for row in self.user.adversaries.filter(ruleset=self.campaign.ruleset)]
        foes.sort(key=lambda foe: (foe.name.casefold(), foe.id))
        return [Entry(foe, self.kinds[foe.kind], True) for foe in foes if foe.kind in self.kinds]

    @cached_property
    def entries(self) -> list[Entry]:
        stock = [Entry(foe, self.kinds[foe.kind], False) for foe in library.stock(self.rules)]
        return self.own + stock

    @cached_property
    def npcs(self) -> dict[str, Foe]:
        """The campaign's NPCs that are in play, by id."""
        sheets = in_play().filter(campaign=self.campaign, kind="npc").order_by("name", "pk")
        named = sheets.values_list("pk", "name")
        return {str(pk): Foe(id=str(pk), name=name) for pk, name in named}

    def find(self, key: str) -> Foe:
        """An adversary or an NPC."""
        for entry in self.entries:
            if entry.foe.id == key:
                return library.checked(self.kinds, entry.foe)
        if key in self.npcs:
            return self.npcs[key]
        raise BadInput("That one is not in your library any more. Choose again.")

    def search(self, query: str) -> list[Entry]:
        """The entries that have every word in their name, kind, note, weapons or skills."""
        words = query.casefold().split()
        return [entry for entry in self.entries if all(word in _text(entry) for word in words)]


def _text(entry: Entry) -> str:
    foe = entry.foe
    rated = [one.name for one in (*foe.weapons, *foe.skills)]
    return " ".join([foe.name, entry.kind.label, foe.note, *rated]).casefold()


def encounters_of(campaign_access: CampaignAccess) -> list[SavedEncounter]:
    """By name, with Scene 2 before Scene 10. Their notes are not read."""

    def order(saved: SavedEncounter) -> tuple[str, str]:
        padded = re.sub(r"\d+", lambda number: number[0].zfill(8), saved.name)
        return padded.casefold(), str(saved.pk)

    return sorted(campaign_access.campaign.saved_encounters.defer("notes"), key=order)

"""A campaign's saved encounters. Any of its GMs may change them."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any
from uuid import UUID

from django.db import transaction

from characters.access import CampaignAccess
from characters.models import Campaign, SavedEncounter
from characters.models.prepared import MAX_ENCOUNTERS
from characters.operations.game_sessions import Overtaken
from characters.operations.locks import lock_as_gm
from characters.queries.game_sessions import TEXT_LENGTH
from characters.queries.library import Library
from rulesets.core import BadInput, saved_encounters
from rulesets.core.encounter import Foe
from rulesets.core.enemies import NAME_LENGTH
from rulesets.core.saved_encounters import Squad
from rulesets.core.stat_lines import Kind
from rulesets.core.text import line, paragraphs


@dataclass(frozen=True)
class Plan:
    """A saved encounter as it was typed."""

    name: str
    notes: str = ""
    squads: Sequence[Squad] = ()

    def adding(self, foe: Foe, count: int = 1, *, hidden: bool = False) -> "Plan":
        """With a new line, or with more on the line that has the same adversary already."""
        squads = [squad.model_copy() for squad in self.squads]
        for squad in squads:
            if squad.foe.id == foe.id and not foe.kind:
                raise BadInput(f"{foe.name} is in this encounter already.")
            if squad.foe == foe and squad.hidden == hidden:
                squad.count += count
                return replace(self, squads=squads)
        added = Squad(key=secrets.token_hex(4), foe=foe, count=count, hidden=hidden)
        return replace(self, squads=[*squads, added])


def fields_of(kinds: Mapping[str, Kind], plan: Plan) -> dict[str, Any]:
    """The columns of a `SavedEncounter`, checked and tidied."""
    name = line(plan.name, NAME_LENGTH, "The name")
    if not name:
        raise BadInput("Give the encounter a name.")
    squads = saved_encounters.checked(kinds, plan.squads)
    return {
        "name": name,
        "notes": paragraphs(plan.notes, TEXT_LENGTH, "The text of the notes"),
        "lines": [squad.model_dump(mode="json") for squad in squads],
    }


def _saved(campaign: Campaign, pk: UUID) -> SavedEncounter:
    saved = campaign.saved_encounters.filter(pk=pk).first()
    if saved is None:
        raise BadInput("That encounter has been deleted.")
    return saved


@transaction.atomic
def add(campaign_access: CampaignAccess, plan: Plan) -> SavedEncounter:
    campaign = lock_as_gm(campaign_access)
    if campaign.saved_encounters.count() >= MAX_ENCOUNTERS:
        raise BadInput(f"A campaign holds {MAX_ENCOUNTERS} saved encounters. Delete one first.")
    return campaign.saved_encounters.create(**fields_of(Library(campaign_access).kinds, plan))


@transaction.atomic
def rewrite(campaign_access: CampaignAccess, pk: UUID, plan: Plan, stamp: str) -> None:
    """`stamp` is the revision that the plan was made from."""
    campaign = lock_as_gm(campaign_access)
    saved = _saved(campaign, pk)
    fields = fields_of(Library(campaign_access).kinds, plan)
    if any(getattr(saved, name) != value for name, value in fields.items()):
        if stamp != str(saved.revision):
            raise Overtaken(str(saved.revision))
        campaign.saved_encounters.filter(pk=pk).update(revision=saved.revision + 1, **fields)


@transaction.atomic
def delete(campaign_access: CampaignAccess, pk: UUID) -> None:
    lock_as_gm(campaign_access).saved_encounters.filter(pk=pk).delete()

"""The enemies that a GM can loot: those down at the table, and those that left it lately."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from pydantic import BaseModel

from characters.models import Campaign, Character, Stash, Transfer
from characters.models.encounter import tabletop_of
from characters.queries.builds import Loaded, load_many
from characters.queries.rules_revisions import rules_of
from rulesets.core import Item
from rulesets.core.encounter import Foe
from rulesets.core.gear import CREDITS

THIS_FIGHT = 0


class Departed(BaseModel):
    """An enemy that has left the table, as `Stash.fallen` keeps it. These names are permanent.

    `fight` is the number of the move that ended its encounter, and `title` that encounter's name.
    """

    foe: Foe
    down: bool
    fight: int = THIS_FIGHT
    title: str = ""


@dataclass(frozen=True, kw_only=True)
class Body:
    """An enemy and the `items` that are left on it. Only an NPC's sheet has `credits`."""

    foe: Foe
    name: str
    down: bool
    fight: int
    title: str
    items: Sequence[Item]
    credits: int | None
    takings: Sequence[Transfer]


def origin_of(foe_id: str) -> str:
    """A stat line's id is never used again in its campaign."""
    return f"foe:{foe_id}"


def departed_in(stash: Stash) -> list[Departed]:
    return [Departed.model_validate(one) for one in stash.fallen]


def bodies(campaign: Campaign, stash: Stash) -> list[Body]:
    """Those of this fight come first, and then the latest encounter's."""
    at_table = tabletop_of(campaign).encounter.foes
    here = {foe.id for foe in at_table}
    gone = [one for one in departed_in(stash) if one.foe.id not in here]  # End can be undone
    sheets = _sheets(campaign, [*at_table, *(one.foe for one in gone)])
    in_view = [foe for foe in at_table if not foe.hidden]  # loot would give the others away
    down = [Departed(foe=foe, down=True) for foe in in_view if _is_down(campaign, foe, sheets)]
    return list(_bodies(campaign, sorted(down + gone, key=_place), sheets))


def _place(one: Departed) -> tuple[bool, int, int, str]:
    """Within an encounter, stat lines are in the order in which they joined it."""
    return one.fight != THIS_FIGHT, -one.fight, len(one.foe.id), one.foe.id


def _sheets(campaign: Campaign, foes: Iterable[Foe]) -> dict[str, Loaded]:
    ids = {foe.id for foe in foes if not foe.kind}
    if not ids:
        return {}
    npcs = campaign.characters.filter(kind=Character.Kind.NPC, deleted_at=None, left_at=None)
    found = [npc for npc in npcs if str(npc.pk) in ids and not npc.is_draft]
    return {str(pk): loaded for pk, loaded in load_many(found).items()}


def _is_down(campaign: Campaign, foe: Foe, sheets: dict[str, Loaded]) -> bool:
    if foe.kind:
        return campaign.game.encounter.condition(foe)[0].tone == "down"
    if foe.id not in sheets:
        return False
    sheet = sheets[foe.id]
    is_dead = sheet.character.status == Character.Status.DEAD
    return is_dead or campaign.game.play.glance(sheet.build).tone == "down"


def _bodies(
    campaign: Campaign, enemies: Sequence[Departed], sheets: dict[str, Loaded]
) -> Iterator[Body]:
    takings = defaultdict(list)
    origins = [origin_of(one.foe.id) for one in enemies]
    standing = campaign.transfers.filter(origin__in=origins, undone_at=None)
    for transfer in standing.select_related("actor").order_by("created_at"):
        takings[transfer.origin].append(transfer)
    rules = rules_of(campaign.rules_id)
    for one in enemies:
        foe = one.foe
        taken = takings[origin_of(foe.id)]
        if foe.kind:
            name = foe.name
            items: Sequence[Item] = _left_of(campaign.game.gear.spoils(rules, foe), taken)
            credits = None
        elif foe.id in sheets:
            build = sheets[foe.id].build
            name = build.name
            items = build.gear
            credits = build.balances.get(CREDITS, 0)
        else:
            continue
        yield Body(**dict(one), name=name, items=items, credits=credits, takings=taken)


def _left_of(spoils: Sequence[Item], takings: Iterable[Transfer]) -> list[Item]:
    taken: Counter[str] = Counter()
    for transfer in takings:
        for move in transfer.moves:
            if move.item:
                taken[move.item.name] += move.item.quantity
    left = (item.but(quantity=item.quantity - taken[item.name]) for item in spoils)
    return [item for item in left if item.quantity > 0]

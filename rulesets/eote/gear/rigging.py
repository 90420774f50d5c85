"""Jury-rigging. The choice is an item's `uses`, so it ends when the item changes hands."""

from collections.abc import Iterator

from rulesets.core import Content, Entry, Item
from rulesets.eote.gear.attached import Applied
from rulesets.eote.models.equipment import Armor, Quality, Weapon
from rulesets.eote.models.mods import Effect
from rulesets.eote.models.talents import Talent

_LIGHTER = Effect(change="encumbrance", amount=-2)
_FOR_WEAPONS = {
    "damage": Effect(change="damage"),
    "critical": Effect(change="critical", amount=-1),
    "encumbrance": _LIGHTER,
}
_FOR_ARMOR = {
    "melee-defense": Effect(change="melee-defense"),
    "ranged-defense": Effect(change="ranged-defense"),
    "encumbrance": _LIGHTER,
}


def _improvements(content: Content, entry: Entry) -> dict[str, Effect]:
    if isinstance(entry, Armor):
        return _FOR_ARMOR
    if not isinstance(entry, Weapon) or entry.is_used_up:
        return {}
    found = dict(_FOR_WEAPONS)
    for key in entry.qualities:
        if content.of(Quality)[key].advantage > 1:
            found[f"quality:{key}"] = Effect(change="quality-cost", amount=-1, quality=key)
    return found


def choices(content: Content, talent: Talent, entry: Entry) -> dict[str, Effect]:
    """What a talent can do for a weapon or armour, by the value of `uses` that chooses it."""
    return {f"{talent.key}:{key}": one for key, one in _improvements(content, entry).items()}


def talent_used(content: Content, item: Item) -> Talent | None:
    talent = content.of(Talent).get(item.uses.partition(":")[0])
    if talent and talent.rigs:
        return talent
    return None


def effects(content: Content, item: Item, entry: Entry) -> Iterator[Applied]:
    talent = talent_used(content, item)
    if talent and (effect := choices(content, talent, entry).get(item.uses)):
        yield Applied(talent.name, item.uses, effect)

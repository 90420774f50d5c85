"""Weapons, armour, equipment and attachments."""

import re
from xml.etree.ElementTree import Element

from rulesets.core.importing.xml import text_at
from rulesets.eote.importers import marks
from rulesets.eote.importers.data import effects, words
from rulesets.eote.importers.data.drafts import Draft, Fields, distinct, rows
from rulesets.eote.models.equipment import Quality
from rulesets.eote.models.mods import Effect, Host

VEHICLE_SCALE = 10
_SORTS = {
    "cutting edge melee": "edged",
    "bludgeoning melee": "blunt",
    "riding mount": "riding beasts",
}
_HOSTS: dict[str, Host] = {
    "weapon": "weapon",
    "armor": "armor",
    "gear": "equipment",
    "mount": "equipment",
    "vehicle": "vehicle",
}
_LIMB = re.compile(r"\b(arm|leg)s?\b", re.IGNORECASE)


def goods(element: Element) -> Fields:
    return {
        "price": marks.number(element, "Price"),
        "rarity": max(marks.number(element, "Rarity"), 0),  # crafted things have -1
        "restricted": marks.flag(element, "Restricted"),
    }


def sorts(element: Element, *paths: str) -> list[str]:
    names = (name.lower()[:100] for path in paths for name in marks.texts(element, path, 20))
    return distinct(_SORTS.get(name, name) for name in names)


def qualities(draft: Draft, element: Element) -> dict[str, int]:
    found = {}
    for one in rows(element, "Qualities/*"):
        if len(one):
            key = marks.text(one, "Key")
            rating = marks.number(one, "Count")
        else:  # as <Blast>8</Blast>
            key = one.tag.upper() if marks.text(one, ".") not in ("", "false") else ""
            rating = 1 if marks.flag(one, ".") or not key else marks.number(one, ".")
        quality = draft.find(Quality.kind, key)
        if isinstance(quality, Quality):
            if quality.rated and not rating:
                draft.report("one of its qualities has no rating, so 1 stands in.")
            found[quality.key] = rating or 1
    return found


def quality(draft: Draft, element: Element) -> Fields:
    """One that the book lacks is only a name on its weapon."""
    draft.report(words.IN_WORDS)
    rated = "{0}" in marks.text(element, "QualDesc")
    marks.settle(element, "*")
    return {"rated": rated, "left_to_gm": "all of it"}


def reach(element: Element) -> str:
    """The newer `RangeValue` stands over `Range`."""
    older = marks.text(element, "Range").lower()
    return marks.text(element, "RangeValue").lower().removeprefix("wr") or older


def attack(draft: Draft, element: Element, skill: str) -> Fields:
    """The numbers of a weapon that a person uses."""
    damage = marks.number(element, "Damage")
    added = marks.number(element, "DamageAdd")
    if damage and added:
        draft.report("its damage is for one charge. The extra for more is added by hand.")
    if marks.text(element, "Scale").lower() in ("wsplanetary", "wspersonalrange"):
        draft.report(f"its damage is on a vehicle's scale, so it is {VEHICLE_SCALE} times as much.")
        damage *= VEHICLE_SCALE
    band = reach(element) or "engaged"
    if band in ("none", "norange"):
        draft.report("it gives no range, so engaged stands in.")
        band = "engaged"
    elif band == "close":
        draft.report("its range is a vehicle's close, so extreme stands in.")
        band = "extreme"
    return {
        "skill": skill,
        "damage": damage or added,
        "adds_brawn": not damage and (added != 0 or skill in ("brawl", "melee")),
        "critical": marks.number(element, "Crit"),
        "range": band,
        "qualities": qualities(draft, element),
    }


def _carried(draft: Draft, element: Element, host: Host) -> Fields:
    return goods(element) | {
        "encumbrance": marks.number(element, "Encumbrance"),
        "hard_points": marks.number(element, "HP"),
        "sorts": sorts(element, "Categories/Category", "Type")[:20],
        "mods": noted(draft, effects.base_mods(draft, element, host)),
    }


def noted(draft: Draft, found: list[Effect]) -> list[Effect]:
    """Those that change something. The rest go into the description."""
    draft.notes += [f"{one.words.rstrip('.')}." for one in found if one.change == "text"]
    return [effect for effect in found if effect.change != "text"]


def weapon(draft: Draft, element: Element) -> Fields:
    skill = draft.key_of("skill", marks.text(element, "SkillKey"))
    fields = attack(draft, element, skill)
    is_saber = skill == "lightsaber" and not fields["adds_brawn"]
    if is_saber and fields["damage"] and marks.number(element, "HP"):
        draft.report("the set names no crystal for it, so none takes its hard points.")
    marks.settle(element, "SizeLow", "SizeHigh")  # which are only for a vehicle's weapons
    fields |= _carried(draft, element, "weapon")
    if is_saber and fields["damage"]:
        # A whole lightsaber's damage already counts what its hilt does to the crystal's.
        fields["mods"] = [mod for mod in fields["mods"] if mod.change != "damage"]
    kinds = set(fields["sorts"])
    return fields | {
        "needs_crystal": is_saber and not fields["damage"],
        "thrown": skill == "ranged-light" and bool(kinds & {"grenade", "thrown"}),
        "single_use": marks.flag(element, "Ordnance") or bool(kinds & {"explosive", "mine"}),
    }


def armor(draft: Draft, element: Element) -> Fields:
    return _carried(draft, element, "armor") | {
        "soak": marks.number(element, "Soak"),
        "defense": marks.number(element, "Defense"),
        "qualities": qualities(draft, element),
    }


def equipment(draft: Draft, element: Element) -> Fields:
    fields = _carried(draft, element, "equipment")
    fields["cybernetic"] = "cybernetics" in fields["sorts"]
    mods = fields["mods"]
    if not fields["cybernetic"]:
        packs = [mod for mod in mods if mod.change == "capacity" and mod.amount > 0]
        fields["capacity"] = sum(mod.amount for mod in packs)
        fields["mods"] = [mod for mod in mods if mod not in packs]
    elif (limb := _LIMB.search(draft.name)) and any(m.change == "characteristic" for m in mods):
        fields["limb"] = limb[1].lower()
    return fields


def attachment(draft: Draft, element: Element) -> Fields:
    written = marks.text(element, "Type").lower()
    if written not in _HOSTS:
        draft.report("it does not say what it is for, so it is taken to be for weapons.")
    host = _HOSTS.get(written, "weapon")
    mod_price = marks.number(element, "ModPrice")
    if marks.flag(element, "UseModPrice") and not mod_price:
        draft.report("its mods are free in the set, but have the usual price here.")
    return goods(element) | {
        "fits": host,
        "encumbrance": marks.number(element, "Encumbrance"),
        "hard_points": marks.number(element, "HP"),
        "crystal": marks.flag(element, "IsCrystal"),
        "by_silhouette": marks.flag(element, "PriceSizeMult"),
        "mod_price": mod_price,
        "min_silhouette": marks.number(element, "MinSize"),
        "max_silhouette": marks.number(element, "MaxSize"),
        "skills": draft.keys_of("skill", element, "SkillLimit/Key"),
        "sorts": _fitted_sorts(draft, element, host),
        "base_mods": effects.base_mods(draft, element, host),
        "options": effects.options(draft, element, host),
    }


def _fitted_sorts(draft: Draft, element: Element, host: Host) -> list[str]:
    """An item that it is made for is named, since a name is a sort too."""
    library = draft.library
    kind = "ship" if host == "vehicle" else host
    found = sorts(element, "CategoryLimit/Category", "TypeLimit/Type")
    for key in filter(None, marks.texts(element, "ItemLimit/Key", 50)):
        unread = library.elements[kind].get(key.upper())
        if entry := library.find(kind, key):
            found.append(entry.name)
        elif unread is not None:
            found.append(text_at(unread, "Name")[:100] or key[:100])
        else:
            draft.find(kind, key)
            found.append(key[:100])
    if host == "vehicle" and not found and marks.flag(element, "MustBeStarship"):
        found.append("starship")
    return distinct(found)

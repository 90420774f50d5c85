"""An OggDude character's gear, and what these rules have no place for."""

from collections.abc import Mapping
from xml.etree.ElementTree import Element

from rulesets.core import Entry
from rulesets.core.gear import Ware
from rulesets.core.importing import Reading, gear
from rulesets.core.importing.xml import each, flag_at, number_at, text_at, texts_at
from rulesets.eote.importers import keys
from rulesets.eote.models.equipment import Equipment

_CARRIED = {
    "weapon": "Weapons/CharWeapon",
    "armor": "Armor/CharArmor",
    "equipment": "Gear/CharGear",
}
_DESCRIBED = {
    "Description/PlayerName": "Player",
    "Description/Gender": "Gender",
    "Description/Age": "Age",
    "Description/Height": "Height",
    "Description/Build": "Build",
    "Description/Hair": "Hair",
    "Description/Eyes": "Eyes",
    "Description/OtherFeatures": "Features",
    "Description/Campaign": "Campaign",
    "Class/ClassKey": "Background",
    "Hook/HookKey": "Hook",
    "Story": "Story",
}
_LISTED = {
    "Duties/CharDuty": "Duty",
    "Vehicles/CharVehicle": "Vehicle",
    "Morality/MoralityPairs/MoralityPair": "Morality",
    "SigAbilities/CharSigAbility": "Signature ability",
    "NPCs/*": "Companion",
    "Schematics/*": "Schematic",
    "Rewards/*": "Reward",
    "Species/SelectedOptions/CharOption": "Species option",
}
_NAMING = ("Rename", "Name", "Description/CharName", "ItemKey", "StrengthKey", "OptionKey", "Key")
_DETAILS = ("WeaknessKey", "Size", "Notes")


def entry_for(reading: Reading, kind: str, key: str, name: str = "") -> Entry | None:
    """Our entry for one of OggDude's keys, if there is one."""
    if entry := keys.known(reading.content, kind, key, name):
        return entry
    # Keys of talents and gear are too alike to guess from: `BLASTLTHL27` is not `BLASTLT`.
    guessing = kind in ("species", "career", "specialization", "obligation", "motivation")
    return reading.find(key, kind, guessing=guessing, shown=name)


def read(root: Element, reading: Reading) -> None:
    wares = {ware.key: ware for ware in reading.rules.ruleset.catalogue(reading.rules)}
    for kind, path in _CARRIED.items():
        for item in each(root, path):
            _carry(reading, kind, item, wares)
    for path, label in _DESCRIBED.items():
        reading.keep(text_at(root, path), label)
    for path, label in _LISTED.items():
        for element in each(root, path)[:100]:
            reading.keep(_summary(element), label)
    if each(root, "Morality/MoralityPairs/*"):
        reading.keep(text_at(root, "Morality/MoralityValue"), "Morality")


def _carry(reading: Reading, kind: str, item: Element, wares: Mapping[str, Ware]) -> None:
    key = text_at(item, "ItemKey")
    if "UNARMED" in (key.upper(), text_at(item, "Key").upper()):
        return
    name = key or text_at(item, "Name")
    ware = None
    is_implant = False
    if key and (entry := entry_for(reading, kind, key)):
        name = entry.name
        ware = wares.get(entry.id)
        is_implant = isinstance(entry, Equipment) and entry.cybernetic
    name = text_at(item, "Rename") or name
    count = number_at(item, "Count")
    gear.carry(reading, name, ware, count, _note(item), worn=flag_at(item, "Equipped"))
    if ware and is_implant and flag_at(item, "Equipped"):
        reading.gear[:] = [
            held.but(equipped=True) if held.key == ware.key else held for held in reading.gear
        ]
    if ware is None:
        reading.say("custom", f"{name[:80] or 'An item'} ({kind}, without its numbers).")


def _note(item: Element) -> str:
    parts = [text_at(item, "Notes")]
    if fitted := ", ".join(texts_at(item, "PurchasedAttachments/*/AttachKey")):
        parts.append(f"Attachments: {fitted}.")
    return " ".join(filter(None, parts))


def _summary(element: Element) -> str:
    """A line of notes for something that these rules have no place for."""
    name = next(filter(None, (text_at(element, path) for path in _NAMING)), "Unnamed")
    nodes = [n for n in each(element, "SigAbilityNodes/*") if flag_at(n, "Purchased")]
    details = [text_at(element, path) for path in _DETAILS] + [text_at(n, "Key") for n in nodes]
    return ", ".join([name, *filter(None, details)])

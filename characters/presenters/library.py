"""The library of adversaries and the saved encounters, as their pages show them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from characters.access import CampaignAccess
from characters.models import SavedEncounter
from characters.presenters.long_lists import Option
from characters.queries.library import Entry, Library, encounters_of
from rulesets.core.encounter import Foe, Rated
from rulesets.core.saved_encounters import Squad
from rulesets.core.stat_lines import Field, Kind


def library_options(library: Library, *, npcs: bool = False) -> list[Option]:
    """For a drop-down: the GM's own, the NPCs if asked for, and then the stock by kind."""
    options: list[Option] = [(one.foe.id, one.foe.name, "Yours") for one in library.own]
    if npcs:
        options += [(npc.id, npc.name, "NPCs with a sheet") for npc in library.npcs.values()]
    for kind in library.kinds.values():
        stock = [one.foe for one in library.entries if one.kind is kind and not one.own]
        options += [(foe.id, foe.name, kind.label) for foe in stock]
    return options


def _said(fields: Sequence[Field], stats: Mapping[str, int]) -> list[str]:
    """Numbers with their labels, leaving out those that are none."""
    said = []
    for one in fields:
        number = stats.get(one.name, 0)
        if one.tick and number:
            said.append(one.label)
        elif one.options and (number or one.value):
            said.append(f"{one.label}: {one.at(number).shown}")
        elif number:
            said.append(f"{one.label} {one.at(number).shown}")
    return said


def _rated(fields: Sequence[Field], rated: Rated) -> str:
    if len(fields) == 1:
        return f"{rated.name} {fields[0].at(rated.stats.get(fields[0].name, 0)).shown}"
    numbers = ", ".join(_said(fields, rated.stats))
    return f"{rated.name} ({numbers})" if numbers else rated.name


def stat_lines(kind: Kind, foe: Foe) -> list[str]:
    """An adversary's numbers, weapons and skills, as a line of text each."""
    # Listed weapons take the place of its own numbers for an attack.
    replaced = {one.name for one in kind.weapon if foe.weapons}
    own = [one for one in kind.stats if one.name not in replaced]
    lines = [
        _said(own, foe.stats),
        [_rated(kind.weapon, weapon) for weapon in foe.weapons],
        [_rated(kind.skill, skill) for skill in foe.skills],
    ]
    return [" · ".join(parts) for parts in lines if parts]


@dataclass(frozen=True)
class AdversaryCard:
    """An entry of the library. A template would take a `Foe`'s fields for its numbers."""

    id: str
    name: str
    kind: Kind
    numbers: list[str]
    note: str
    own: bool


def adversary_card(entry: Entry) -> AdversaryCard:
    foe, kind, own = entry
    return AdversaryCard(foe.id, foe.name, kind, stat_lines(kind, foe), foe.note, own)


@dataclass(frozen=True)
class SquadCard:
    """A line of a saved encounter. `gone` is for an NPC whose sheet has left play."""

    squad: Squad
    name: str
    kind: str
    numbers: list[str]
    gone: bool = False


def squad_card(library: Library, squad: Squad) -> SquadCard:
    foe = squad.foe
    if kind := library.kinds.get(foe.kind):
        return SquadCard(squad, foe.name, kind.label, stat_lines(kind, foe))
    npc = library.npcs.get(foe.id)
    return SquadCard(squad, (npc or foe).name, "NPC with a sheet", [], gone=npc is None)


def roll_call(library: Library, saved: SavedEncounter) -> str:
    """Who is in an encounter, in one line."""
    said = []
    for squad in saved.squads:
        text = library.npcs.get(squad.foe.id, squad.foe).name
        if squad.count > 1:
            text = f"{squad.count} × {text}"
        if not squad.foe.kind and squad.foe.id not in library.npcs:
            text += " (no longer in play)"
        elif squad.hidden:
            text += " (hidden)"
        said.append(text)
    return ", ".join(said)


@dataclass(frozen=True)
class AtTable:
    """What the table's Add offers: each encounter that has anyone in it, and the library."""

    encounters: list[tuple[SavedEncounter, str]]
    options: list[Option]


def at_table(campaign_access: CampaignAccess) -> AtTable:
    library = Library(campaign_access)
    filled = [saved for saved in encounters_of(campaign_access) if saved.lines]
    encounters = [(saved, roll_call(library, saved)) for saved in filled]
    return AtTable(encounters, library_options(library))

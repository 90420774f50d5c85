"""The ids of cells, `talent:pilot/r2c1` and `power:move/r1c1`, and of other traits."""

from dataclasses import dataclass

from rulesets.core import Content
from rulesets.core.traits import split
from rulesets.eote.models import Attribute, Power, Skill, Specialization, Talent
from rulesets.eote.rules.trees import Cell

FREE_RANKS = {
    "species-rank": "species",
    "career-rank": "career",
    "specialization-rank": "specialization",
}
# Typed totals that stand in for species base + characteristic, as on an adversary's stat block.
BASES = {"wound-threshold": "Wound threshold", "strain-threshold": "Strain threshold"}

_NAMED = {
    "species",
    "species-option",
    "career",
    "specialization",
    "attribute",
    "skill",
    "trade",
    "ship",
    "ship-weapon",
}


@dataclass(frozen=True, slots=True)
class PlacedCell:
    """A cell of one tree, with the choice made in it."""

    owner: Specialization | Power
    cell: Cell
    talent: Talent | None = None
    choice: str = ""

    @property
    def id(self) -> str:
        """The trait's id, without the choice."""
        return f"{'talent' if self.talent else 'power'}:{self.owner.key}/{self.cell.key}"

    @property
    def name(self) -> str:
        return self.talent.name if self.talent else self.cell.name

    @property
    def summary(self) -> str:
        return self.talent.summary if self.talent else self.cell.summary


def place_in(
    content: Content, owner: Specialization | Power, cell: Cell, choice: str = ""
) -> PlacedCell:
    return PlacedCell(owner, cell, content.of(Talent).get(cell.talent), choice)


def place_of(content: Content, trait: str) -> PlacedCell | None:
    kind, key, choice = split(trait)
    if kind not in ("talent", "power"):
        return None
    tree, _, cell = key.rpartition("/")
    owner = content.find("specialization" if kind == "talent" else kind, tree)
    if not isinstance(owner, Specialization | Power):
        return None
    found = owner.tree.cells.get(cell)
    return place_in(content, owner, found, choice) if found else None


def chosen(choice: str) -> list[str]:
    """The keys in a talent's choice, without repeats."""
    return list(dict.fromkeys(key.strip() for key in choice.lower().split(",") if key.strip()))


def choice_name(content: Content, choice: str) -> str:
    entries = (content.of(Attribute).get(k) or content.of(Skill).get(k) for k in chosen(choice))
    return ", ".join(entry.name for entry in entries if entry) or choice


def label(content: Content, trait: str) -> str | None:
    kind, key, detail = split(trait)
    if place := place_of(content, trait):
        choice = f": {choice_name(content, detail)}" if detail else ""
        return f"{place.name}{choice} ({place.owner.name} {place.cell.row}.{place.cell.column})"
    if kind in ("talent", "obligation", "motivation"):
        entry = content.find(kind, key)
        if entry is None:
            return None
        name = f"{entry.name} Obligation" if kind == "obligation" else entry.name
        detail = choice_name(content, detail) if kind == "talent" else detail
        return f"{name}: {detail}" if detail else name
    if detail:
        return None
    if kind == "base":
        return f"{BASES[key]}, before talents" if key in BASES else None
    if kind in FREE_RANKS:
        skill = content.find("skill", key)
        return f"{skill.name} (free {FREE_RANKS[kind]} rank)" if skill else None
    kind = "specialization" if kind == "first-specialization" else kind
    entry = content.find(kind, key) if kind in _NAMED else None
    return entry.name if entry else None

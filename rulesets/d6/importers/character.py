"""Totals as a source gives them, turned into traits."""

import re
from dataclasses import dataclass, field

from rulesets.core import BadInput, Entry
from rulesets.core.importing import Reading, markup
from rulesets.core.importing.names import squashed
from rulesets.core.importing.reading import brief
from rulesets.d6.importers import aliases
from rulesets.d6.models import (
    AdvancedSkill,
    Attribute,
    ClassicPower,
    ForceSkill,
    Power,
    Skill,
    Species,
)
from rulesets.d6.play.state import MAX_POINTS
from rulesets.d6.rules import totals
from rulesets.d6.rules.codes import DIE, format_code
from rulesets.d6.rules.totals import CLASSIC, FORCE, MOVE, SENSITIVE, TAFS_ATTRIBUTES

ROLLED = ("skill", "advanced-skill", "force-skill", "power")
_MARK = re.compile(r"\(([as])\)", re.IGNORECASE)


@dataclass(frozen=True)
class Rated:
    """A masked name with its die code, listed `under` an attribute's id.

    `pips` is a total unless it is a `bonus`. `within` is the skill whose brackets it stood in.
    """

    name: str
    pips: int
    under: str
    bonus: bool = False
    within: str = ""


@dataclass
class SourceStats:
    """`attributes` holds the Force attributes too. Powers are the classic ones."""

    attributes: dict[str, int] = field(default_factory=dict)
    rated: list[Rated] = field(default_factory=list)
    powers: list[tuple[str, tuple[str, ...]]] = field(default_factory=list)
    species: str = ""
    template: str = ""
    sensitive: bool = False
    move: int | None = None
    force_points: int | None = None
    dark_side_points: int | None = None


def parts_of(written: str) -> tuple[str, str, str]:
    """A skill's name, its specialization, and its mark: `a` if advanced, `s` if specialized."""
    mark = _MARK.search(written)
    name, detail = markup.labelled(_MARK.sub(" ", written))
    if not detail:
        name, detail = markup.bracketed(name)
    return (
        markup.unmasked(name),
        markup.unmasked(detail.strip(": ")),
        mark[1].lower() if mark else "",
    )


def is_known(reading: Reading, name: str) -> bool:
    return reading.exact(name, *ROLLED) is not None or squashed(name) in aliases.SKILLS


def settle(stats: SourceStats, reading: Reading) -> None:
    """Give the reading the traits, options and play state that these totals come to."""
    _species(stats, reading)
    for attribute, pips in stats.attributes.items():
        reading.hold(attribute, pips)
    previous = ""
    for rated in stats.rated:
        previous = _rate(stats, reading, rated, previous) or previous
    for name, skills in stats.powers:
        power = reading.find(name, ClassicPower.kind, aliases=aliases.POWERS)
        if power is None:
            power = reading.brew(ClassicPower, name, skills=skills or ("control",))
        reading.hold(power.id)
    _force(stats, reading)
    _points(stats, reading)


def _species(stats: SourceStats, reading: Reading) -> None:
    template = reading.exact(stats.template, "template") if stats.template else None
    named = stats.species
    if not named:
        every = reading.content.of(Species).values()
        named = next((s.name for s in every if squashed(s.name) in squashed(stats.template)), "")
        reading.say("guessed", f"No species is given, so it is {named or 'Human'}.")
    species = reading.entry(Species, named or "Human", **_custom_species(stats))
    reading.hold(species.id)
    if template:
        reading.hold(template.id)
    else:
        reading.keep(stats.template, "Type")
    if stats.move is not None:
        reading.hold(MOVE, stats.move - species.move)


def _custom_species(stats: SourceStats) -> dict[str, object]:
    """Ranges wide enough for the one member of the species that we have seen."""
    own = {
        trait.partition(":")[2]: pips
        for trait, pips in stats.attributes.items()
        if trait.startswith("attribute:") and pips
    }
    move = min(max(stats.move or 10, 1), 98)
    return {
        "minimum": {key: format_code(pips) for key, pips in own.items() if pips < 2 * DIE},
        "maximum": {key: format_code(pips) for key, pips in own.items() if pips > 4 * DIE},
        "move": move,
        "max_move": move + 2,
    }


def _rate(stats: SourceStats, reading: Reading, rated: Rated, previous: str) -> str:
    """Hold one listed trait. If it is a skill, return its name for the specializations after it."""
    name, detail, mark = parts_of(rated.name)
    if not name:
        reading.keep(f"{markup.unmasked(rated.name)} {format_code(rated.pips)}")
        return ""
    parent, _, _ = parts_of(rated.within)
    if not parent and mark == "s":
        parent = previous
    if parent and not detail and not (rated.within and is_known(reading, name)):
        detail = name
        name = parent
    entry = _entry(reading, name, rated.under, advanced=mark == "a", specialized=bool(detail))
    if detail and not isinstance(entry, Skill):
        reading.keep(f"{name}: {detail} {format_code(rated.pips)}")
        return ""
    entries = [entry]
    also = aliases.ALSO.get(squashed(name))
    if also and not detail and entry.id == aliases.SKILLS[squashed(name)]:
        entries.append(reading.content.of(Skill)[also])
        reading.say("renamed", f"“{name}” is also {entries[1].name}.")
    for one in entries:
        _hold(stats, reading, one, detail, rated)
    if isinstance(entry, Skill):
        return name
    return ""


def _entry(reading: Reading, name: str, under: str, *, advanced: bool, specialized: bool) -> Entry:
    kind, _, attribute = under.partition(":")
    if kind != Attribute.kind:
        attribute = "knowledge"
    if advanced:
        return reading.entry(AdvancedSkill, name, attribute=attribute, count=0)
    if specialized:
        found = reading.exact(name, *ROLLED) or reading.find(name, "skill", aliases=aliases.SKILLS)
    elif under == FORCE:
        found = reading.exact(name, "power", "expanded-power", *ROLLED)
        return found or reading.entry(Power, name)
    else:
        found = reading.find(name, *ROLLED, aliases=aliases.SKILLS)
    return found or reading.brew(Skill, name, attribute=attribute)


def _parent(entry: Entry) -> str:
    """The id of the attribute that an entry's dice add to, if there is one."""
    if isinstance(entry, Skill):
        return f"attribute:{entry.attribute}"
    if isinstance(entry, ForceSkill) and entry.attribute:
        return f"force-attribute:{entry.attribute}"
    if isinstance(entry, Power):
        return FORCE
    return ""


def _hold(stats: SourceStats, reading: Reading, entry: Entry, detail: str, rated: Rated) -> None:
    if entry.kind == "expanded-power":
        reading.expect(entry.id, format_code(rated.pips))
        return
    parent = _parent(entry)
    shown = entry.name
    if detail:
        shown += f": {brief(detail)}"
    base = stats.attributes.get(parent, 0)
    rank = rated.pips if rated.bonus else rated.pips - base
    owner = reading.rules.ruleset.label(reading.rules, parent) if parent else ""
    if isinstance(entry, Skill) and rated.under.startswith("attribute:") and rated.under != parent:
        reading.say("renamed", f"{shown} was moved to {owner}, where it belongs.")
    if rank < 0 or (detail and not rank):
        said = f"{shown} {format_code(rated.pips)} is not above {owner} {format_code(base)}"
        reading.say("differs", f"{said}, so it has no dice of its own.")
    elif detail:
        reading.hold(f"specialization:{entry.key}", rank, detail)
    else:
        reading.hold(entry.id, rank)


def _force(stats: SourceStats, reading: Reading) -> None:
    held = reading.traits
    classic = any(trait in held for trait in CLASSIC) or bool(stats.powers)
    if any(trait in held for trait in TAFS_ATTRIBUTES):
        system = "tafs"
    elif classic or (stats.sensitive and FORCE not in held):
        system = "classic"
    else:
        return
    reading.hold(SENSITIVE)
    if not reading.in_campaign:
        reading.options["force_system"] = system


def _points(stats: SourceStats, reading: Reading) -> None:
    """The play state counts points from what the build gives."""
    build = reading.build()
    for name, stated, given in (
        ("force_points", stats.force_points, totals.force_points(build)),
        ("dark_side_points", stats.dark_side_points, totals.starting_dark_side_points(build)),
    ):
        if stated is not None and not 0 <= stated <= MAX_POINTS:
            what = name.replace("_", " ").title()
            raise BadInput(f"{what} must be from 0 to {MAX_POINTS}, not {stated:,}.")
        if stated is not None and stated != given:
            reading.play[f"{name}_gained"] = stated - given

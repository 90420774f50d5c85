"""Rules that bind a character at all times."""

from collections import Counter
from collections.abc import Iterator

from rulesets.core import Build, Code, Problem
from rulesets.core.choices import offer, removal
from rulesets.core.paths import PathAllowance
from rulesets.core.review import only_one
from rulesets.core.text import listed
from rulesets.core.traits import split
from rulesets.ush.models import Merit, Power, Schtick, Ship, Side
from rulesets.ush.options import options_of
from rulesets.ush.rules import traits
from rulesets.ush.rules.traits import name_of, template_of

ERAS = {"prequel": "Prequel", "original": "Original Trilogy"}


def barred(build: Build, trait: str) -> str:
    """Why this character may never hold a trait, or nothing if they may."""
    entry = traits.entry_of(build.rules, trait)
    template = template_of(build)
    if template and not template.force and needs_force(build, trait):
        return f"needs the Force, which the {template.name} template lacks"
    if template and template.force and trait == traits.FORTUNE:
        return "is for templates without the Force"
    match entry:
        case Side() if template and template.renegade_only and entry.key != "renegade":
            return f"is closed to the {template.name} template, which is for Renegades"
        case Power():
            return _power_barred(build, entry)
        case Merit():
            return _merit_barred(build, entry)
        case Ship():
            return _ship_barred(build, entry)
    return ""


def _power_barred(build: Build, power: Power) -> str:
    if power.side == "either":
        return ""
    side = traits.side_of(build)
    if side is None or side.light == (power.side == "light"):
        return ""
    return f"is for the {power.side.capitalize()} Side"


def _ship_barred(build: Build, ship: Ship) -> str:
    era = options_of(build).era
    if era in ("any", ship.era):
        return ""
    return f"does not fly in the {ERAS[era]} era"


def needs_force(build: Build, trait: str) -> bool:
    entry = traits.entry_of(build.rules, trait)
    blade = isinstance(entry, Schtick) and entry.type == "blade"
    return blade or isinstance(entry, Power | Side) or trait in traits.FORCE_RATINGS


def _merit_barred(build: Build, merit: Merit) -> str:
    template = template_of(build)
    match merit.open_to:
        case "jedi" if not build.rank("side:jedi"):
            return "is for the Jedi alone"
        case "outlaws" if not (traits.is_dark(build) or (template and template.scum)):
            return "is for the Dark Side, or Scum & Villainy"
        case "pupils" if template and (template.master or not template.force):
            return "is for Force users who are not Masters"
    return ""


def standing_problems(build: Build) -> Iterator[Problem]:
    yield from _missing_or_repeated(build)
    paths = PathAllowance()
    for trait, rank in build.traits.items():
        name = name_of(build, trait)
        cap = traits.cap_of(build, trait)
        if reason := barred(build, trait):
            yield Problem(Code.NOT_ALLOWED, trait, f"{name} {reason}.", fix=removal(trait))
            continue
        if rank > cap:
            message = f"{name} goes no higher than {cap}; you have {rank}."
            yield Problem(Code.OUT_OF_RANGE, trait, message, fix=offer(f"Set {cap}", {trait: cap}))
        yield from _requirements(build, trait, rank, paths)


def _missing_or_repeated(build: Build) -> Iterator[Problem]:
    template = template_of(build)
    if template is None and build.kind != "npc":
        yield Problem(Code.INCOMPLETE, "template", "Choose a template.")
    if template and template.force and not build.keys("side"):
        yield Problem(Code.INCOMPLETE, "side", f"The {template.name} template needs a side.")
    for kind in ("template", "side", "ship"):
        yield from only_one(build, kind)
    for trait in traits.ATTRIBUTES:
        if not build.rank(trait):
            message = f"{name_of(build, trait)} needs at least 1 dot."
            yield Problem(Code.INCOMPLETE, trait, message, fix=offer("Set 1", {trait: 1}))
    for key, times in Counter(build.keys("merit")).items():
        merit = build.content.of(Merit)[key]
        if times > 1 and not merit.prompt:
            yield Problem(Code.CONFLICT, merit.id, f"{merit.name} is taken once. Remove a copy.")


def _requirements(build: Build, trait: str, rank: int, paths: PathAllowance) -> Iterator[Problem]:
    entry = traits.entry_of(build.rules, trait)
    match entry:
        case Power():
            yield from _power_requirements(build, entry, min(rank, traits.MASTERED), paths)
        case Schtick() if entry.merit:
            yield from _merit_needed(build, trait, f"merit:{entry.merit}")
        case Ship():
            yield from _merit_needed(build, trait, traits.STARSHIP)
        case Merit() if entry.prompt and not split(trait).detail:
            message = f"{name_of(build, trait)} needs a few words. {entry.prompt}"
            yield Problem(Code.INCOMPLETE, trait, message, fix=removal(trait))


def _merit_needed(build: Build, trait: str, merit: str) -> Iterator[Problem]:
    if not has_merit(build, merit):
        message = f"{name_of(build, trait)} needs the {name_of(build, merit)} merit."
        yield Problem(Code.PREREQUISITE, trait, message, field=merit, fix=removal(trait))


def has_merit(build: Build, merit: str) -> bool:
    return any(split(held).key == split(merit).key for held in traits.merits_of(build))


def lacking(build: Build, power: Power, rank: int) -> list[str]:
    """The names of a power's direct requirements that the character holds below `rank`."""
    needed = (f"power:{key}" for key in power.requires)
    return [name_of(build, trait) for trait in needed if build.rank(trait) < rank]


def _power_requirements(
    build: Build, power: Power, rank: int, paths: PathAllowance
) -> Iterator[Problem]:
    names = lacking(build, power, rank)
    if not names:
        return
    name = name_of(build, power.id)
    if rank == traits.MASTERED:
        message = f"Mastering {name} needs {listed(names)} mastered."
    else:
        message = f"{name} needs {listed(names)}."
    path = paths.path(lambda: traits.path_to(build, power, rank))
    fix = offer("Add the path", path) if path else removal(power.id)
    yield Problem(Code.PREREQUISITE, power.id, message, fix=fix)

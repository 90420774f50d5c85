"""A ship in the builder: its model, a custom design, and the shipyard.

| Field | Value |
|---|---|
| `design:<trait>` | a die code or a number, as typed |
| `steps:<improvement>` | how many steps beyond those owned |
| `mount` | the name of a new weapon |
| `fit:<system>` | the id of the part to fit, or nothing |
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from rulesets.core import BadInput, Build
from rulesets.core.aside import ranks_aside, set_aside, taken_back
from rulesets.core.choices import (
    Adder,
    Bench,
    Pick,
    Row,
    Section,
    Select,
    Step,
    Stepper,
    Text,
    offer,
    paged,
)
from rulesets.core.editing import set_ranks, standard_edit
from rulesets.core.lists import CARDS
from rulesets.core.steps import StepRow
from rulesets.core.text import counted, integer, line
from rulesets.core.traits import MAX_RANK, normalised
from rulesets.d6.models import Part, Ship, ShipWeapon
from rulesets.d6.rules.codes import DIE, parse_code, show_code
from rulesets.d6.rules.totals import name_of
from rulesets.d6.rules.traits import format_rank, in_dice, on_offer
from rulesets.d6.ships import rules
from rulesets.d6.ships.measures import MEASURES
from rulesets.d6.ships.stats import (
    CUSTOM,
    DAMAGE,
    FIRE_CONTROL,
    PILOTING,
    SCALES,
    WEAPON_IMPROVEMENT,
    fitted,
    model_of,
    scale_name,
    ship_stats,
    show_hyperdrive,
)
from rulesets.d6.ships.traits import DESIGN, DESIGN_KINDS, SYSTEMS, improvements
from rulesets.d6.ships.values import improved_value, show_cargo

_PART_SYSTEMS = {
    "hyperdrive": ("Hyperdrive", "A lower multiplier makes a shorter journey."),
    "space": ("Ion drive", "Sets Space, the ship's speed below light."),
    "shields": ("Shields", "Add to the hull when they are angled in time."),
}
_FIRST_DESIGN = {"price": 100, "cargo": 100, "hyperdrive": 2, "space": 4, "hull": 4 * DIE}


def _model_step(bench: Bench, step: Step) -> Step | None:
    if bench.advancing:
        return None
    if bench.build.keys("ship"):
        return replace(step, status=model_of(bench.build).name, done=True)
    return replace(step, status="Not chosen")


def _design_step(bench: Bench, step: Step) -> Step | None:
    if bench.advancing:
        return None
    status = "Custom" if bench.build.rank(CUSTOM) else "Stock"
    return replace(step, status=status, done=bool(bench.build.keys("ship")))


def _yard_step(bench: Bench, step: Step) -> Step | None:
    """A new ship cannot be modified, unless it is copied from paper."""
    if not (bench.advancing or bench.build.as_is):
        return None
    work = sum(len(bench.build.keys(kind)) for kind in rules.YARD_KINDS)
    if work:
        return replace(step, status=counted(work, "modification"), done=True)
    return replace(step, status="Unmodified")


def _model_sections(bench: Bench) -> list[Section]:
    listing = bench.listing("models", bench.build.unbanned(Ship), CARDS)
    rows = tuple(_model_rows(bench.build, listing.items))
    return paged(listing, Section("models", rows=rows, cards=True, wide=True))


def _design_sections(bench: Bench) -> Iterator[Section]:
    if bench.build.rank(CUSTOM):
        yield Section("systems", "Systems", tuple(_system_rows(bench.build)))
    yield Section("weapons", "Added weapons", tuple(_weapon_rows(bench.build)))


def _yard_sections(bench: Bench) -> Iterator[Section]:
    offered = [trait for trait in improvements(bench.build) if on_offer(bench.build, trait)]
    yield Section(
        "improvements",
        "Improvements",
        tuple(_improvement_row(bench, trait) for trait in offered),
        intro="Steps are bought in order, and each takes a repair roll.",
        wide=True,
    )
    yield Section(
        "parts",
        "Replacement parts",
        tuple(_part_row(bench, system) for system in _PART_SYSTEMS),
        intro="A part's weight comes out of the cargo hold.",
        wide=True,
    )


STEPS = (
    StepRow(
        Step(
            "model",
            "Ship",
            intro="Start from a stock ship, or design your own. Settle the purchase with your GM.",
            kinds=("ship",),
        ),
        sections=_model_sections,
        describe=_model_step,
    ),
    StepRow(
        Step(
            "design",
            "Design",
            intro="Set a custom ship's systems, and add any weapons. The GM approves the design.",
            kinds=DESIGN_KINDS,
        ),
        sections=_design_sections,
        describe=_design_step,
    ),
    StepRow(
        Step(
            "yard",
            "Shipyard",
            intro="Improvements and parts are paid for in credits, and approved like any advance.",
            kinds=rules.YARD_KINDS,
        ),
        sections=_yard_sections,
        describe=_yard_step,
    ),
)


def _model_rows(build: Build, ships: Sequence[Ship]) -> Iterator[Row]:
    for ship in ships:
        held = build.rank(ship.id) > 0
        pick = Pick("pick:ship", ship.id, held)
        yield Row(ship.id, ship.name, pick, ship.summary, facts=_facts(build, ship), held=held)
    held = build.rank(CUSTOM) > 0
    summary = "Type in the numbers of any ship or vehicle."
    yield Row(CUSTOM, "Custom ship", Pick("pick:ship", CUSTOM, held), summary, held=held)


def _facts(build: Build, ship: Ship) -> tuple[tuple[str, str], ...]:
    weapons = [build.content.of(ShipWeapon)[key] for key in ship.weapons]
    prices = (("New", ship.price), ("Used", ship.used_price))
    return (
        ("Space", str(ship.space)),
        ("Maneuver", show_code(parse_code(ship.maneuver))),
        ("Hull", show_code(parse_code(ship.hull))),
        ("Shields", show_code(parse_code(ship.shields))),
        ("Hyperdrive", show_hyperdrive(ship.hyperdrive_halves)),
        ("Cargo", show_cargo(ship.cargo_kg)),
        *((weapon.name, weapon.damage) for weapon in weapons),
        *((state, f"{price:,}") for state, price in prices if price),
    )


def _typed_row(build: Build, trait: str) -> Row:
    rank = build.rank(trait)
    shown = str(format_rank(trait, rank)) if rank else ""
    if trait in MEASURES:
        shown = MEASURES[trait].shown(build)
    control = Text(f"design:{trait}", shown, "None", short=True)
    return Row(trait, name_of(build, trait), control, held=bool(shown))


def _system_rows(build: Build) -> Iterator[Row]:
    model = model_of(build)
    for trait in SYSTEMS:
        if trait == "ship-system:scale":
            yield _listed_row(
                trait, [scale_name(scale) for scale in SCALES], SCALES.index(model.scale)
            )
        elif trait == "ship-system:piloting":
            names = [name_of(build, f"skill:{key}") for key in PILOTING]
            place = PILOTING.index(model.piloting) if model.piloting in PILOTING else 0
            yield _listed_row(trait, names, place)
        else:
            yield _typed_row(build, trait)


def _listed_row(trait: str, names: Sequence[str], place: int) -> Row:
    """A drop-down for a trait whose rank is a place in a list, counted from 1."""
    options = tuple((str(rank), name) for rank, name in enumerate(names, 1))
    return Row(trait, SYSTEMS[trait], Select(f"rank:{trait}", str(place + 1), options), held=True)


def _weapon_rows(build: Build) -> Iterator[Row]:
    for trait, _ in build.of_kind("ship-damage"):
        name = trait.detail
        gone = {prefix + name: 0 for prefix in (DAMAGE, FIRE_CONTROL, WEAPON_IMPROVEMENT)}
        yield Row(f"mount:{name}", name, offers=(offer("Remove", gone),), held=True)
        yield _typed_row(build, DAMAGE + name)
        yield _typed_row(build, FIRE_CONTROL + name)
    yield Row("mount", "Add a weapon", Adder("mount", "Quad laser turret"))


def _improvement_row(bench: Bench, trait: str) -> Row:
    before = bench.build.with_ranks({trait: bench.owned(trait)})
    rank = bench.build.rank(trait)
    ahead = rules.steps_ahead(before, trait)
    lines = list(rules.improvement_lines(before, trait, MAX_RANK))
    taken = sum(number <= rank for number in ahead)
    undriven = trait == rules.HYPERDRIVE and not ship_stats(before).hyperdrive.pips
    most = taken if undriven else len(ahead)
    row = Row(
        trait,
        name_of(before, trait).removesuffix(" improvement"),
        Stepper(f"steps:{trait}", taken, 0, most, pips=max(len(ahead), 1)),
        "There is no room left for improvement.",
        total=improved_value(trait),
        locked="Needs a hyperdrive." if undriven else "",
        held=rank > 0,
    )
    if taken == len(lines):
        return row
    price = f"{lines[taken].amount:,} cr" if bench.advancing else ""
    return replace(row, summary=f"Next step: {lines[taken].rule}.", price=price)


def _improved(bench: Bench, trait: str, value: str) -> Build:
    if trait not in improvements(bench.build):
        raise BadInput("The ship no longer has that system. Reload to see the latest.")
    owned = bench.owned(trait)
    ranks = [owned, *rules.steps_ahead(bench.build.with_ranks({trait: owned}), trait)]
    steps = integer(value, 0, len(ranks) - 1, "The number of steps")
    return set_ranks(bench.build, {trait: ranks[steps]})


def _part_row(bench: Bench, system: str) -> Row:
    build = bench.build
    owned = fitted(bench.base, system) if bench.base else None
    options = [("", "As built")]
    if owned:
        options = [(owned.id, f"{owned.name} (fitted)")]
    for part in build.content.of(Part).values():
        if part.system == system and part != owned and on_offer(build, part.id):
            cost = f"{part.price:,} cr, " if bench.advancing else ""
            options.append((part.id, f"{part.name} ({cost}{part.tons} t)"))
    chosen = fitted(build, system)
    control = Select(f"fit:{system}", chosen.id if chosen else "", tuple(options))
    name, summary = _PART_SYSTEMS[system]
    return Row(f"part:{system}", name, control, summary, held=bool(chosen))


def edit(bench: Bench, field: str, value: str) -> Build:
    build = bench.build
    verb, _, subject = field.partition(":")
    if verb == "design":
        trait = normalised(subject)
        if trait in MEASURES:
            return set_ranks(build, MEASURES[trait].typed(value, name_of(build, trait)))
        return set_ranks(build, {trait: _typed_rank(build, trait, value.strip())})
    if verb == "steps":
        return _improved(bench, normalised(subject), value)
    if verb == "mount":
        return _with_weapon(build, line(value, 60, "A weapon's name"))
    if verb == "fit":
        return _without_idle_tuning(bench, _refitted(build, subject, value))
    edited = standard_edit(bench, field, value)
    if field != "pick:ship" or edited.rank(CUSTOM) == build.rank(CUSTOM):
        return edited
    if edited.rank(CUSTOM):
        return _designed(edited)
    return set_aside(edited, DESIGN)


def _with_weapon(build: Build, name: str) -> Build:
    if not name:
        raise BadInput("Type the weapon's name first.")
    if any(mount.name.casefold() == name.casefold() for mount in ship_stats(build).weapons):
        return build
    return set_ranks(build, {DAMAGE + name: 4 * DIE, FIRE_CONTROL + name: 2 * DIE})


def _refitted(build: Build, system: str, chosen: str) -> Build:
    """With this part in place of any other for the system, or with none."""
    ranks = {part.id: 0 for part in build.content.of(Part).values() if part.system == system}
    if chosen:
        if chosen not in ranks:
            raise BadInput("That part does not fit there.")
        ranks[chosen] = 1
    return set_ranks(build, ranks)


def _designed(build: Build) -> Build:
    """A custom ship starts from the design that it had before, if any."""
    if ranks_aside(build).keys() & DESIGN.keys():
        return taken_back(build, DESIGN)
    return build.with_ranks({t: _FIRST_DESIGN.get(t.partition(":")[2], 0) for t in SYSTEMS})


def _without_idle_tuning(bench: Bench, build: Build) -> Build:
    """A new hyperdrive may already match the improvement that was chosen for the old one."""
    plain = build.with_ranks({rules.HYPERDRIVE: bench.owned(rules.HYPERDRIVE)})
    if build.rank(rules.HYPERDRIVE) in rules.steps_ahead(plain, rules.HYPERDRIVE):
        return build
    return plain


def _typed_rank(build: Build, trait: str, typed: str) -> int:
    if typed.lower() in ("", "0", "none"):
        if trait.startswith(DAMAGE):
            raise BadInput("A weapon needs a damage code, such as 4D.")
        return 0
    if in_dice(trait):
        return parse_code(typed)
    return integer(typed.lstrip("xX×"), 0, MAX_RANK, name_of(build, trait))

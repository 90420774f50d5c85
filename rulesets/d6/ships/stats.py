"""A ship's numbers, from its model, its parts and its improvements.

A custom ship holds its own design in `ship-system:` traits, and each weapon in a pair:
`ship-damage:weapon:<name>` and `ship-fire-control:weapon:<name>`.
"""

from dataclasses import dataclass
from typing import get_args

from rulesets.core import Build, Term
from rulesets.core.traits import slug
from rulesets.d6.models import Improvement, Part, Ship, ShipWeapon
from rulesets.d6.models.ships import Scale
from rulesets.d6.rules.codes import DIE, format_code, parse_code, show_code, signed_code
from rulesets.d6.rules.totals import Total
from rulesets.d6.ships.measures import CARGO, MULTIPLIER, PRICE

CUSTOM = "ship:custom"
DAMAGE = "ship-damage:weapon:"
FIRE_CONTROL = "ship-fire-control:weapon:"
WEAPON_IMPROVEMENT = "improvement:weapon-damage:"
SCALES: tuple[Scale, ...] = get_args(Scale)
SCALE_DICE = dict(zip(SCALES, (0, 2, 4, 6, 12, 24), strict=True))
PILOTING = (
    "space-transports",
    "starfighter-piloting",
    "capital-ship-piloting",
    "archaic-starship-piloting",
    "repulsorlift-operation",
    "walker-operation",
    "swoop-operation",
    "ground-vehicle-operation",
    "hover-vehicle-operation",
    "aquatic-vehicle-operation",
    "submersible-vehicle-operation",
    "pod-racer-operation",
)


@dataclass(frozen=True, slots=True)
class Mount:
    """A weapon on a ship. `stock_damage` is in pips, before improvements."""

    name: str
    fire_control: int
    stock_damage: int
    damage: Total
    ion: bool = False


@dataclass(frozen=True, slots=True)
class ShipStats:
    """`space.pips` is a plain number, and `hyperdrive.pips` the multiplier in halves (0: none)."""

    model: Ship
    maneuver: Total
    hull: Total
    shields: Total
    space: Total
    hyperdrive: Total
    cargo_kg: int
    weapons: tuple[Mount, ...]

    @property
    def scale_dice(self) -> int:
        return SCALE_DICE[self.model.scale]

    @property
    def piloting_skill(self) -> str:
        return f"skill:{self.model.piloting}"

    @property
    def gunnery_skill(self) -> str:
        if self.scale_dice < SCALE_DICE["starfighter"]:
            return "skill:vehicle-blasters"
        return "skill:capital-ship-gunnery" if self._capital else "skill:starship-gunnery"

    @property
    def shield_skill(self) -> str:
        return "skill:capital-ship-shields" if self._capital else "skill:starship-shields"

    @property
    def _capital(self) -> bool:
        return self.scale_dice >= SCALE_DICE["capital"]


def ship_stats(build: Build) -> ShipStats:
    model = model_of(build)
    return ShipStats(
        model,
        maneuver=_dice(build, model.name, parse_code(model.maneuver), "improvement:maneuver"),
        hull=_dice(build, model.name, parse_code(model.hull), "improvement:hull"),
        shields=_shields(build, model),
        space=_space(build, model),
        hyperdrive=_hyperdrive(build, model),
        cargo_kg=model.cargo_kg - 1000 * sum(part.tons for part in parts_of(build)),
        weapons=tuple(
            Mount(name, aim, damage, _dice(build, name, damage, WEAPON_IMPROVEMENT + name), ion)
            for name, aim, damage, ion in _weapons(build, model)
        ),
    )


def model_of(build: Build) -> Ship:
    """The stock model, or a custom design in the same shape."""
    models = build.content.of(Ship)
    for key in build.keys("ship"):
        if key in models:
            return models[key]
    design = {trait.key: max(rank, 0) for trait, rank in build.of_kind("ship-system")}
    scales = dict(enumerate(SCALES, 1))
    skills = dict(enumerate(PILOTING, 1))
    # Not validated: a draft's numbers may be beyond those that a stock model is allowed.
    return Ship.model_construct(
        key="custom",
        name="Custom ship",
        scale=scales.get(design.get("scale", 0), "starfighter"),
        piloting=skills.get(design.get("piloting", 0), PILOTING[0]),
        price=PRICE.of(build),
        hyperdrive=MULTIPLIER.of(build) // 2,
        half_step=bool(MULTIPLIER.of(build) % 2),
        backup_hyperdrive=design.get("backup-hyperdrive", 0),
        maneuver=format_code(min(design.get("maneuver", 0), 999)),
        space=design.get("space", 0),
        hull=format_code(min(design.get("hull", 0), 999)),
        shields=format_code(min(design.get("shields", 0), 999)),
        cargo_kg=CARGO.of(build),
    )


def parts_of(build: Build) -> list[Part]:
    return [build.content.of(Part)[key] for key in build.keys("part")]


def fitted(build: Build, system: str) -> Part | None:
    return next((part for part in parts_of(build) if part.system == system), None)


def show_hyperdrive(halves: int) -> str:
    if not halves:
        return "None"
    whole, half = divmod(halves, 2)
    return f"×{whole or ''}{'½' * half}"


def is_named_ion(name: str) -> bool:
    """How an ion cannon is known where no entry says what a weapon is."""
    return "ion" in slug(name).split("-")


def is_ion(weapon: ShipWeapon) -> bool:
    return weapon.ion if "ion" in weapon.model_fields_set else is_named_ion(weapon.name)


def _weapons(build: Build, model: Ship) -> list[tuple[str, int, int, bool]]:
    stock = (build.content.of(ShipWeapon)[key] for key in model.weapons)
    found = {w.name: (parse_code(w.fire_control), parse_code(w.damage), is_ion(w)) for w in stock}
    for trait, damage in build.of_kind("ship-damage"):
        name = trait.detail
        found[name] = (build.rank(FIRE_CONTROL + name), damage, is_named_ion(name))
    return [(name, *codes) for name, codes in found.items()]


def _gain(build: Build, trait: str) -> int:
    """What an improvement gives at the rank held."""
    steps = build.content.of(Improvement)[trait.split(":")[1]].steps
    rank = min(build.rank(trait), len(steps))
    if rank <= 0:
        return 0
    return steps[rank - 1].gives


def _dice(build: Build, source: str, pips: int, improvement: str) -> Total:
    gain = _gain(build, improvement)
    terms = [Term(source, show_code(pips))]
    if gain:
        terms.append(Term("Improvements", signed_code(gain)))
    return Total(pips + gain, tuple(terms))


def _shields(build: Build, model: Ship) -> Total:
    stock = parse_code(model.shields)
    part = fitted(build, "shields")
    if part is None:
        return Total(stock, (Term(model.name, show_code(stock)),))
    replaced = Term(model.name, show_code(stock), "replaced", counted=False)
    return Total(part.rating * DIE, (replaced, Term(part.name, show_code(part.rating * DIE))))


def _space(build: Build, model: Ship) -> Total:
    space = model.space
    terms = [Term(model.name, space)]
    if part := fitted(build, "space"):
        terms = [Term(model.name, space, "replaced", counted=False), Term(part.name, part.rating)]
        space = part.rating
    gain = _gain(build, "improvement:space")
    if gain:
        terms.append(Term("Improvements", f"+{gain}"))
    return Total(space + gain, tuple(terms))


def _hyperdrive(build: Build, model: Ship) -> Total:
    stages = [(model.name, model.hyperdrive_halves)]
    if part := fitted(build, "hyperdrive"):
        stages.append((part.name, part.rating * 2))
    tuned = _gain(build, "improvement:hyperdrive")
    _, untuned = stages[-1]
    if 0 < tuned < untuned:
        stages.append(("Improvements", tuned))
    *earlier, (source, halves) = stages
    replaced = (Term(name, show_hyperdrive(n), "replaced", counted=False) for name, n in earlier)
    return Total(halves, (*replaced, Term(source, show_hyperdrive(halves))))


def scale_name(scale: str) -> str:
    return scale.replace("-", " ").title()

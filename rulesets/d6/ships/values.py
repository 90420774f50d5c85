"""What a ship's sheet shows."""

from collections.abc import Iterator

from rulesets.core import Build, Term, Value
from rulesets.core.traits import split
from rulesets.d6.rules.codes import show_code
from rulesets.d6.rules.totals import name_of
from rulesets.d6.rules.traits import format_rank, in_dice
from rulesets.d6.ships.stats import model_of, parts_of, ship_stats, show_hyperdrive


def show_cargo(kg: int) -> str:
    return f"{kg // 1000:,} t" if kg and kg % 1000 == 0 else f"{kg:,} kg"


def values(build: Build) -> dict[str, Value]:
    found = {value.id: value for value in _derived(build)}
    for trait, rank in build.traits.items():
        name, shown = name_of(build, trait), format_rank(trait, rank)
        found[trait] = Value(trait, name, shown, (Term(name, shown),))
    return found


def _derived(build: Build) -> Iterator[Value]:
    stats = ship_stats(build)
    for key, total in (
        ("maneuver", stats.maneuver),
        ("hull", stats.hull),
        ("shields", stats.shields),
    ):
        yield Value(f"derived:{key}", key.capitalize(), show_code(total.pips), total.terms)
    yield Value("derived:space", "Space", stats.space.pips, stats.space.terms)
    drive, backup = stats.hyperdrive, stats.model.backup_hyperdrive
    notes = (f"The backup is ×{backup}.",) if backup else ()
    yield Value("derived:hyperdrive", "Hyperdrive", show_hyperdrive(drive.pips), drive.terms, notes)
    hold = Term(stats.model.name, show_cargo(stats.model.cargo_kg))
    weights = (Term(part.name, f"−{part.tons} t") for part in parts_of(build))
    yield Value("derived:cargo", "Cargo", show_cargo(stats.cargo_kg), (hold, *weights))
    for mount in stats.weapons:
        damage, note = mount.damage, f"Fire control: {show_code(mount.fire_control)}."
        trait = f"derived:damage:{mount.name}"
        yield Value(trait, mount.name, show_code(damage.pips), damage.terms, (note,))


def improved_value(trait: str) -> str:
    """The id of the value that an improvement changes."""
    _, key, weapon = split(trait)
    return f"derived:damage:{weapon}" if weapon else f"derived:{key}"


def describe_rank(build: Build, trait: str) -> str:
    kind, rank = split(trait).kind, build.rank(trait)
    if kind == "improvement" and (value := values(build).get(improved_value(trait))):
        return str(value.shown)
    if kind in ("part", "ship"):
        return "None" if not rank else "Fitted" if kind == "part" else "Yes"
    if trait == "ship-system:scale" and rank:
        return model_of(build).scale.replace("-", " ").title()
    if trait == "ship-system:piloting" and rank:
        return name_of(build, f"skill:{model_of(build).piloting}")
    return show_code(rank) if in_dice(trait) else str(rank)


def subtitle(build: Build) -> str:
    model = model_of(build)
    scale = model.scale.replace("death-star", "Death Star")
    return f"{model.name}, {scale} scale" if build.keys("ship") else "New ship"


def highlights(build: Build) -> tuple[list[Value], list[Value]]:
    maneuver, hull, shields, space, hyperdrive, cargo, *weapons = _derived(build)
    return [maneuver, hull, shields, *weapons[:3]], [space, hyperdrive, cargo]

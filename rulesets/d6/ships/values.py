"""What a ship's sheet shows."""

from collections.abc import Iterator

from rulesets.core import Build, Term, Value
from rulesets.core.traits import split
from rulesets.d6.rules.codes import show_code
from rulesets.d6.rules.totals import name_of
from rulesets.d6.rules.traits import format_rank, in_dice
from rulesets.d6.ships.stats import model_of, parts_of, scale_name, ship_stats, show_hyperdrive


def show_cargo(kg: int) -> str:
    if kg and kg % 1000 == 0:
        return f"{kg // 1000:,} t"
    return f"{kg:,} kg"


def values(build: Build) -> dict[str, Value]:
    found = {value.id: value for value in _derived(build)}
    for trait, rank in build.traits.items():
        name = name_of(build, trait)
        shown = format_rank(trait, rank)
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
    drive = stats.hyperdrive
    backup = stats.model.backup_hyperdrive
    notes = (f"The backup is ×{backup}.",) if backup else ()
    yield Value("derived:hyperdrive", "Hyperdrive", show_hyperdrive(drive.pips), drive.terms, notes)
    hold = Term(stats.model.name, show_cargo(stats.model.cargo_kg))
    weights = (Term(part.name, f"−{part.tons} t") for part in parts_of(build))
    yield Value("derived:cargo", "Cargo", show_cargo(stats.cargo_kg), (hold, *weights))
    for mount in stats.weapons:
        damage = mount.damage
        note = f"Fire control: {show_code(mount.fire_control)}."
        trait = f"derived:damage:{mount.name}"
        yield Value(trait, mount.name, show_code(damage.pips), damage.terms, (note,))


def improved_value(trait: str) -> str:
    """The id of the value that an improvement changes."""
    _, key, weapon = split(trait)
    if weapon:
        return f"derived:damage:{weapon}"
    return f"derived:{key}"


def describe_rank(build: Build, trait: str) -> str:
    kind = split(trait).kind
    rank = build.rank(trait)
    if kind == "improvement" and (value := values(build).get(improved_value(trait))):
        return str(value.shown)
    if kind == "part":
        return "Fitted" if rank else "None"
    if kind == "ship":
        return "Yes" if rank else "None"
    if trait == "ship-system:scale" and rank:
        return scale_name(model_of(build).scale)
    if trait == "ship-system:piloting" and rank:
        return name_of(build, f"skill:{model_of(build).piloting}")
    if in_dice(trait):
        return show_code(rank)
    return str(rank)


def subtitle(build: Build) -> str:
    if not build.keys("ship"):
        return "New ship"
    model = model_of(build)
    scale = model.scale.replace("death-star", "Death Star")
    return f"{model.name}, {scale} scale"


def highlights(build: Build) -> tuple[list[Value], list[Value]]:
    maneuver, hull, shields, space, hyperdrive, cargo, *weapons = _derived(build)
    return [maneuver, hull, shields, *weapons[:3]], [space, hyperdrive, cargo]

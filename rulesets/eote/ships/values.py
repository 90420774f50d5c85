"""Every number on a ship's sheet."""

from rulesets.core import Build, Term, Value
from rulesets.core.values import derived_sum
from rulesets.eote.rules.values import held_value
from rulesets.eote.ships.traits import model_of, zones_of


def ship_values(build: Build) -> dict[str, Value]:
    model = model_of(build)

    def figure(key: str, name: str, amount: int) -> Value:
        return derived_sum(key, name, [Term(model.name, amount)])

    found = [held_value(build, trait) for trait in build.traits]
    found += [
        figure("hull-threshold", "Hull trauma threshold", model.hull),
        figure("system-strain-threshold", "System strain threshold", model.strain),
        figure("armor", "Armour", model.armor),
        figure("silhouette", "Silhouette", model.silhouette),
        figure("speed", "Top speed", model.speed),
        figure("handling", "Handling", model.handling),
        figure("hard-points", "Hard points", model.hard_points),
        figure("cargo", "Cargo", model.cargo),
        figure("passengers", "Passengers", model.passengers),
        figure("hyperdrive", "Hyperdrive class", model.hyperdrive),
        figure("backup-hyperdrive", "Backup hyperdrive class", model.backup),
    ]
    for zone in zones_of(model):
        found.append(figure(f"{zone}-defense", f"{zone.title()} defense", getattr(model, zone)))
    return {value.id: value for value in found}


def highlights(build: Build) -> tuple[list[Value], list[Value]]:
    """How the ship flies, and how much it can take."""
    found = ship_values(build)
    flying = ("silhouette", "speed", "handling", "hard-points")
    toughness = ("hull-threshold", "system-strain-threshold", "armor")
    return [found[f"derived:{key}"] for key in flying], [
        found[f"derived:{key}"] for key in toughness
    ]

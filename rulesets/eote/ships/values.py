"""Every number on a ship's sheet."""

from rulesets.core import Build, Value
from rulesets.core.values import derived_sum
from rulesets.eote.rules.values import held_value
from rulesets.eote.ships.traits import model_of, model_terms, zones_of


def ship_values(build: Build) -> dict[str, Value]:
    model = model_of(build)

    def figure(key: str, name: str, field: str) -> Value:
        return derived_sum(key, name, model_terms(build, field))

    found = [held_value(build, trait) for trait in build.traits]
    found += [
        figure("hull-threshold", "Hull trauma threshold", "hull"),
        figure("system-strain-threshold", "System strain threshold", "strain"),
        figure("armor", "Armour", "armor"),
        figure("silhouette", "Silhouette", "silhouette"),
        figure("speed", "Top speed", "speed"),
        figure("handling", "Handling", "handling"),
        figure("hard-points", "Hard points", "hard_points"),
        figure("cargo", "Cargo", "cargo"),
        figure("passengers", "Passengers", "passengers"),
        figure("hyperdrive", "Hyperdrive class", "hyperdrive"),
        figure("backup-hyperdrive", "Backup hyperdrive class", "backup"),
    ]
    for zone in zones_of(model):
        found.append(figure(f"{zone}-defense", f"{zone.title()} defense", zone))
    return {value.id: value for value in found}


def highlights(build: Build) -> tuple[list[Value], list[Value]]:
    """How the ship flies, and how much it can take."""
    found = ship_values(build)
    flying = ("silhouette", "speed", "handling", "hard-points")
    toughness = ("hull-threshold", "system-strain-threshold", "armor")
    return [found[f"derived:{key}"] for key in flying], [
        found[f"derived:{key}"] for key in toughness
    ]

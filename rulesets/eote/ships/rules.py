"""What a ship may have, and what it costs to fit a weapon."""

from collections.abc import Iterator

from rulesets.core import Build, Code, PriceLine, Problem, Quote
from rulesets.core.build import Changes
from rulesets.core.choices import removal
from rulesets.core.gear import CREDITS
from rulesets.core.review import label, only_one
from rulesets.core.text import counted
from rulesets.core.traits import split
from rulesets.eote.models.ships import Ship, ShipWeapon
from rulesets.eote.ships.traits import fitted_attachments, fitted_weapons, points_for_weapons


def standing_problems(build: Build) -> Iterator[Problem]:
    yield from only_one(build, Ship.kind, "model of ship")
    for trait in build.traits:
        if split(trait).kind not in (Ship.kind, ShipWeapon.kind):
            message = f"A ship cannot have {label(build, trait)}."
            yield Problem(Code.NOT_ALLOWED, trait, message, fix=removal(trait))
    fitted = fitted_weapons(build)
    free = points_for_weapons(build)
    if fitted.total() > free:
        room = counted(free, "hard point")
        if fitted_attachments(build):
            room = f"the {room} left by its attachments"
        message = f"Each added weapon takes a hard point: {fitted.total()} will not fit in {room}."
        for key in fitted:
            yield Problem(Code.OUT_OF_RANGE, f"{ShipWeapon.kind}:{key}", message)


def creation_problems(build: Build) -> Iterator[Problem]:
    if not build.keys(Ship.kind):
        yield Problem(Code.INCOMPLETE, Ship.kind, "Choose a model of ship.")
    for held, _ in build.of_kind(ShipWeapon.kind):
        message = "A new ship comes as built. Fit more weapons with credits once it is in play."
        yield Problem(Code.NOT_ALLOWED, str(held), message, fix=removal(str(held)))


def price(build: Build, changes: Changes) -> Quote:
    lines = []
    problems = []
    for trait, count in changes.items():
        kind, key, _ = split(trait)
        weapon = build.content.find(kind, key)
        if isinstance(weapon, ShipWeapon):
            added = count - build.rank(trait)
            name = f"Fit {added} × {weapon.name}"
            rule = f"{weapon.price:,} each, and a hard point"
            lines.append(PriceLine(trait, name, CREDITS, added * weapon.price, rule=rule))
        else:
            message = f"A ship can be fitted with weapons, but not with {label(build, trait)}."
            problems.append(Problem(Code.NOT_ALLOWED, trait, message))
    return Quote(tuple(lines), tuple(problems))

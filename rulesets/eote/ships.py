"""A ship's own sheet: its model, and weapons fitted with credits."""

from collections import Counter
from collections.abc import Iterator, Mapping

from rulesets.core import Build, Code, Content, PriceLine, Problem, Quote, Term, Value
from rulesets.core.build import Changes
from rulesets.core.choices import Bench, Pick, Row, Section, Step, Stepper, paged, removal
from rulesets.core.gear import CREDITS
from rulesets.core.lists import CARDS
from rulesets.core.review import label, only_one
from rulesets.core.text import counted
from rulesets.core.traits import split
from rulesets.core.values import derived_sum
from rulesets.eote.hardware import Ship, ShipWeapon, Zone
from rulesets.eote.rules.equipment import offered, weapon_line
from rulesets.eote.rules.stats import CharacterStats
from rulesets.eote.rules.values import held_values

NO_MODEL = Ship(key="none", name="No model yet")
# A value's key, its name, and the field of `Ship` that holds it.
_FIGURES = (
    ("hull-threshold", "Hull trauma threshold", "hull"),
    ("system-strain-threshold", "System strain threshold", "strain"),
    ("armor", "Armour", "armor"),
    ("silhouette", "Silhouette", "silhouette"),
    ("speed", "Top speed", "speed"),
    ("handling", "Handling", "handling"),
    ("hard-points", "Hard points", "hard_points"),
    ("cargo", "Cargo", "cargo"),
    ("passengers", "Passengers", "passengers"),
    ("hyperdrive", "Hyperdrive class", "hyperdrive"),
    ("backup-hyperdrive", "Backup hyperdrive class", "backup"),
)


def model_of(build: Build) -> Ship:
    return next(iter(CharacterStats(build).entries(Ship)), NO_MODEL)


def zones_of(model: Ship) -> tuple[Zone, ...]:
    """Small craft have no flanks to shield."""
    flanks = model.silhouette >= 5 or model.port or model.starboard
    return ("fore", "port", "starboard", "aft") if flanks else ("fore", "aft")


def _fitted(build: Build) -> Counter[str]:
    return Counter({trait.key: count for trait, count in build.of_kind(ShipWeapon.kind)})


def armament(build: Build) -> list[tuple[ShipWeapon, int]]:
    counts = Counter(model_of(build).weapons) + _fitted(build)
    return [(build.content.of(ShipWeapon)[key], count) for key, count in counts.items()]


def values(build: Build) -> dict[str, Value]:
    model = model_of(build)
    figures = [*_FIGURES, *((f"{z}-defense", f"{z.title()} defense", z) for z in zones_of(model))]
    found = [
        derived_sum(key, name, [Term(model.name, getattr(model, f))]) for key, name, f in figures
    ]
    return {value.id: value for value in [*held_values(CharacterStats(build)), *found]}


def standing_problems(build: Build) -> Iterator[Problem]:
    yield from only_one(build, Ship.kind, "model of ship")
    for trait in build.traits:
        if split(trait).kind not in (Ship.kind, ShipWeapon.kind):
            message = f"A ship cannot have {label(build, trait)}."
            yield Problem(Code.NOT_ALLOWED, trait, message, fix=removal(trait))
    model, fitted = model_of(build), _fitted(build)
    if fitted.total() > model.hard_points:
        room = counted(model.hard_points, "hard point")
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
    lines, problems = [], []
    for trait, count in changes.items():
        weapon = build.content.find(*split(trait)[:2])
        if isinstance(weapon, ShipWeapon):
            added, rule = count - build.rank(trait), f"{weapon.price:,} each, and a hard point"
            name = f"Fit {added} × {weapon.name}"
            lines.append(PriceLine(trait, name, CREDITS, added * weapon.price, rule=rule))
        else:
            message = f"A ship can be fitted with weapons, but not with {label(build, trait)}."
            problems.append(Problem(Code.NOT_ALLOWED, trait, message))
    return Quote(tuple(lines), tuple(problems))


def steps(bench: Bench) -> list[Step]:
    build, model = bench.build, model_of(bench.build)
    chosen = model is not NO_MODEL
    intro = "A new party usually starts with one ship, and owes someone for it."
    status = model.name if chosen else ""
    found = [Step("ship", "Model", intro, status, chosen, (Ship.kind,))]
    used = f"{_fitted(build).total()} of {counted(model.hard_points, 'hard point')}"
    intro = "Each weapon beyond those it was built with takes a hard point."
    refit = Step("weapons", "Weapons", intro, used, chosen, (ShipWeapon.kind,))
    return [refit] if bench.advancing else found + [refit] * build.as_is


def sections(bench: Bench, step: str) -> list[Section]:
    build = bench.build
    if step == "ship":
        models = bench.listing("models", offered(build, Ship), CARDS)
        rows = tuple(_model_row(build, model) for model in models.items)
        return paged(models, Section("ship", rows=rows, cards=True, wide=True))
    listing = bench.listing("weapons", offered(build, ShipWeapon))
    room = model_of(build).hard_points
    rows = tuple(
        Row(
            weapon.id,
            weapon.name,
            Stepper(f"rank:{weapon.id}", build.rank(weapon.id), bench.owned(weapon.id), room),
            summary=weapon_line(build.content, weapon),
            price=f"{weapon.price:,} cr" if bench.advancing else "",
            held=bool(build.rank(weapon.id)),
        )
        for weapon in listing.items
    )
    built_with = _weapon_names(build.content, model_of(build).weapons)
    intro = f"Built with: {built_with}"
    return paged(listing, Section("weapons", "Added weapons", rows, intro=intro, wide=True))


def _weapon_names(content: Content, counts: Mapping[str, int]) -> str:
    known = content.of(ShipWeapon)
    names = [f"{count} × {known[key].name}" for key, count in counts.items() if count]
    return f"{', '.join(names) or 'No weapons'}."


def _model_row(build: Build, model: Ship) -> Row:
    facts = {
        "Silhouette": model.silhouette,
        "Speed": model.speed,
        "Handling": f"{model.handling:+}",
        "Armour": model.armor,
        "Hull": model.hull,
        "Strain": model.strain,
    }
    held = bool(build.rank(model.id))
    return Row(
        model.id,
        model.name,
        Pick("pick:ship", model.id, held),
        summary=f"{model.summary} {_weapon_names(build.content, model.weapons)}".strip(),
        facts=tuple((name, str(figure)) for name, figure in facts.items()),
        price=f"Worth {model.price:,} cr",
        held=held,
    )

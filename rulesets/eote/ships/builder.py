"""A ship in the builder: choosing its model, and fitting more weapons."""

from collections.abc import Mapping
from dataclasses import replace

from rulesets.core import Build, Content
from rulesets.core.choices import Bench, Pick, Row, Section, Step, Stepper, paged
from rulesets.core.lists import CARDS
from rulesets.core.steps import StepRow
from rulesets.core.text import counted
from rulesets.eote.models.ships import Ship, ShipWeapon
from rulesets.eote.rules.equipment import weapon_line
from rulesets.eote.ships.traits import NO_MODEL, fitted_weapons, model_of, points_for_weapons


def _describe_model(bench: Bench, step: Step) -> Step | None:
    if bench.advancing:
        return None
    model = model_of(bench.build)
    if model is NO_MODEL:
        return step
    return replace(step, status=model.name, done=True)


def _describe_weapons(bench: Bench, step: Step) -> Step | None:
    build = bench.build
    if not (bench.advancing or build.as_is):
        return None
    model = model_of(build)
    used = f"{fitted_weapons(build).total()} of {counted(points_for_weapons(build), 'hard point')}"
    return replace(step, status=used, done=model is not NO_MODEL)


def _model_sections(bench: Bench) -> list[Section]:
    models = bench.listing("models", bench.build.unbanned(Ship), CARDS)
    rows = tuple(_model_row(bench.build, model) for model in models.items)
    return paged(models, Section("ship", rows=rows, cards=True, wide=True))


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


def _weapon_sections(bench: Bench) -> list[Section]:
    build = bench.build
    model = model_of(build)
    listing = bench.listing("weapons", build.unbanned(ShipWeapon))
    rows = tuple(_weapon_row(bench, weapon, model.hard_points) for weapon in listing.items)
    intro = f"Built with: {_weapon_names(build.content, model.weapons)}"
    return paged(listing, Section("weapons", "Added weapons", rows, intro=intro, wide=True))


def _weapon_row(bench: Bench, weapon: ShipWeapon, hard_points: int) -> Row:
    count = bench.build.rank(weapon.id)
    return Row(
        weapon.id,
        weapon.name,
        Stepper(f"rank:{weapon.id}", count, low=bench.owned(weapon.id), high=hard_points),
        summary=weapon_line(bench.build.content, weapon),
        price=f"{weapon.price:,} cr" if bench.advancing else "",
        held=bool(count),
    )


def _weapon_names(content: Content, counts: Mapping[str, int]) -> str:
    known = content.of(ShipWeapon)
    names = [f"{count} × {known[key].name}" for key, count in counts.items() if count]
    return f"{', '.join(names) or 'No weapons'}."


STEPS = (
    StepRow(
        Step(
            "ship",
            "Model",
            intro="A new party usually starts with one ship, and owes someone for it.",
            kinds=(Ship.kind,),
        ),
        sections=_model_sections,
        describe=_describe_model,
    ),
    StepRow(
        Step(
            "weapons",
            "Weapons",
            intro="Each weapon beyond those it was built with takes a hard point.",
            kinds=(ShipWeapon.kind,),
        ),
        sections=_weapon_sections,
        describe=_describe_weapons,
    ),
)

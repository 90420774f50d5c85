"""The Template step: the template, the side, and the offer of a finished example."""

from rulesets.core import Build
from rulesets.core.choices import Bench, Row, Section, paged
from rulesets.core.lists import CARDS
from rulesets.core.problems import Offer
from rulesets.core.text import listed
from rulesets.ush.builder.sections.shared import card, filled
from rulesets.ush.models import Example, Side, Template, Weapon
from rulesets.ush.rules import traits


def sections(bench: Bench) -> list[Section]:
    build = bench.build
    listing = bench.listing("templates", build.unbanned(Template), CARDS)
    rows = tuple(card(build, template, _facts(template)) for template in listing.items)
    found = paged(listing, Section("templates", rows=rows, cards=True, wide=True))
    if traits.may_use_force(build) or build.keys("side"):
        sides = tuple(card(build, side, facts={}) for side in build.unbanned(Side))
        found.append(Section("sides", "Side", sides, cards=True, wide=True))
    chosen = traits.template_of(build)
    if chosen and (example := build.content.of(Example).get(chosen.key)):
        found.append(Section("example", "In a hurry?", (_example_row(build, example),), wide=True))
    return filled(found)


def _facts(template: Template) -> dict[str, object]:
    common = {
        "Other schticks": template.other_schticks,
        "Attributes": template.attribute_points,
        "Skills": template.skill_dots,
        "Willpower": template.willpower,
        "Defence": template.defence,
    }
    if not template.force:
        return {"Fortune": template.fortune, **common}
    force = f"{template.force_power} / {template.force_attack} / {template.force_defence}"
    return {
        "Lightsabre": template.lightsabre,
        "Force Power / Attack / Defence": force,
        "Power picks": template.power_picks,
        "Blade schticks": template.blade_schticks,
        **common,
    }


def _example_row(build: Build, example: Example) -> Row:
    active = listed([traits.name_of(build, f"schtick:{key}") for key in example.active])
    weapon = build.content.of(Weapon)[example.weapon].name
    hint = "A finished character. It replaces the choices you have made so far."
    button = "Use this example"
    own_side = traits.side_of(build)
    for side in build.content.of(Side).values():
        if own_side and side != own_side and side.id in example.traits:
            hint += f" It also changes your side from {own_side.name} to {side.name}."
            button += f", and change side to {side.name}"
    return Row(
        example.id,
        example.name,
        summary=f"{example.summary} Suggested loadout: {weapon}, with {active}.",
        hint=hint,
        offers=(Offer(button, "example", example.key),),
    )

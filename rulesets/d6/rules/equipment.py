"""The shop, and the credits that a new character brings to it."""

from rulesets.core import Build, Item, Rules
from rulesets.core.gear import Ware, wares_under
from rulesets.core.text import listed
from rulesets.core.traits import KEY_LENGTH
from rulesets.d6.models import Armour, Gear, Template, Weapon
from rulesets.d6.models.equipment import Equipment
from rulesets.d6.options import options_of
from rulesets.d6.rules.codes import parse_code, signed_code
from rulesets.d6.rules.totals import template_of


def catalogue(rules: Rules) -> list[Ware]:
    content = rules.content
    shelves: list[tuple[Equipment, str, str]] = [
        *((w, _weapon_group(w), _weapon_facts(w)) for w in content.of(Weapon).values()),
        *((a, "Armour", _armour_facts(a)) for a in content.of(Armour).values()),
        *((g, "Gear", "") for g in content.of(Gear).values()),
    ]
    return [
        Ware(
            entry.id,
            entry.name,
            group,
            entry.price if entry.sold else None,
            f"{facts} {entry.summary}".strip(),
            wearable=isinstance(entry, Armour),
        )
        for entry, group, facts in shelves
        if entry.id not in rules.banned and len(entry.id) <= KEY_LENGTH
    ]


def _weapon_group(weapon: Weapon) -> str:
    return "Ranged weapons" if weapon.long else "Melee weapons"


def _weapon_facts(weapon: Weapon) -> str:
    damage = "/".join(weapon.blast_damage) or weapon.damage
    if weapon.adds_strength:
        damage = f"Strength{signed_code(parse_code(weapon.damage))}"
    if weapon.long:
        return f"{damage} damage, {weapon.short}/{weapon.medium}/{weapon.long} m."
    return f"{damage} damage, {weapon.difficulty.replace('-', ' ').title()} to hit."


def _armour_facts(armour: Armour) -> str:
    physical, energy, penalty = map(parse_code, (armour.physical, armour.energy, armour.penalty))
    facts = f"{signed_code(physical)} physical, {signed_code(energy)} energy"
    hampered = listed([key.capitalize() for key in armour.hampers])
    return f"{facts}, {signed_code(-penalty)} {hampered}." if penalty and hampered else f"{facts}."


def kit_of(rules: Rules, template: Template) -> tuple[Item, ...]:
    wares = wares_under(rules)
    lists = {"weapon": template.weapons, "armour": template.armour, "gear": template.gear}
    keys = dict.fromkeys(f"{kind}:{key}" for kind, held in lists.items() for key in held)
    return tuple(
        Item(key=ware.key, name=ware.name, price=ware.price or 0, equipped=ware.wearable)
        for ware in (wares[key] for key in keys if key in wares)
    )


def starting_credits(build: Build) -> int:
    """A template's gear comes on top of its credits, so its value is part of the purse."""
    template = template_of(build)
    if template is None:
        return options_of(build).starting_credits
    return template.credits + sum(item.price for item in kit_of(build.rules, template))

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
    wares = [
        *(
            _ware(one, _weapon_group(one), _weapon_facts(one))
            for one in content.of(Weapon).values()
        ),
        *(_ware(one, "Armour", _armour_facts(one)) for one in content.of(Armour).values()),
        *(_ware(one, "Gear", "") for one in content.of(Gear).values()),
    ]
    return [ware for ware in wares if ware.key not in rules.banned and len(ware.key) <= KEY_LENGTH]


def _ware(entry: Equipment, group: str, facts: str) -> Ware:
    price = entry.price if entry.sold else None
    summary = f"{facts} {entry.summary}".strip()
    return Ware(entry.id, entry.name, group, price, summary, wearable=isinstance(entry, Armour))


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
    if penalty and hampered:
        facts += f", {signed_code(-penalty)} {hampered}"
    return f"{facts}."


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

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
    kinds: tuple[type[Equipment], ...] = (Weapon, Armour, Gear)
    wares = [_ware(entry) for kind in kinds for entry in rules.content.of(kind).values()]
    return [ware for ware in wares if ware.key not in rules.banned and len(ware.key) <= KEY_LENGTH]


def _ware(entry: Equipment) -> Ware:
    price = entry.price if entry.sold else None
    wearable = isinstance(entry, Armour)
    return Ware(entry.id, entry.name, _group(entry), price, entry.summary, wearable)


def _group(entry: Equipment) -> str:
    if isinstance(entry, Weapon):
        return "Ranged weapons" if entry.is_ranged else "Melee weapons"
    return entry.kind.capitalize()


def damage_in_words(weapon: Weapon) -> str:
    """In nobody's hands: `4D`, `5D/4D/3D/2D` or `Strength+1D`."""
    if weapon.adds_strength:
        return "Strength" + "/".join(signed_code(parse_code(zone)) for zone in weapon.zones)
    return "/".join(weapon.zones)


def ranges_in_words(weapon: Weapon) -> str:
    return f"{weapon.short}/{weapon.medium}/{weapon.long} m"


def penalty_in_words(armour: Armour) -> str:
    """The dice and the attributes that lose them, or nothing."""
    penalty = parse_code(armour.penalty)
    if not (penalty and armour.hampers):
        return ""
    return f"{signed_code(-penalty)} {listed([key.capitalize() for key in armour.hampers])}"


def armour_in_words(armour: Armour) -> str:
    physical, energy = (signed_code(parse_code(code)) for code in (armour.physical, armour.energy))
    return ", ".join(
        filter(None, (f"{physical} physical, {energy} energy", penalty_in_words(armour)))
    )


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

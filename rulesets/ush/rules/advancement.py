"""What XP buys, and at what price."""

from collections.abc import Iterator

from rulesets.core import Build, Code, PriceLine, Problem, Quote
from rulesets.core.build import Changes
from rulesets.core.traits import split
from rulesets.ush.models import Merit, Schtick
from rulesets.ush.options import options_of
from rulesets.ush.rules import traits
from rulesets.ush.rules.traits import name_of, rank_of

XP = "xp"
_MOST_RANKS_SPELLED_OUT = 15


def price(build: Build, changes: Changes) -> Quote:
    lines = tuple(price_line(build, trait, rank) for trait, rank in changes.items())
    return Quote(lines, tuple(_not_for_sale(build, changes)))


def price_line(build: Build, trait: str, rank: int) -> PriceLine:
    """The price of raising one trait to `rank`. Every rank on the way is paid for."""
    entry = traits.entry_of(build.rules, trait)
    if isinstance(entry, Schtick):
        return _schtick_price(build, entry)
    kind = split(trait).kind
    if kind == "power":
        return _power_price(build, trait, rank)
    if kind in traits.RATED_KINDS:
        return _rating_price(build, trait, rank)
    return PriceLine(trait, name_of(build, trait), XP, 0, rule="No XP")


def _new_ranks(build: Build, trait: str, rank: int) -> range:
    return range(rank_of(build, trait) + 1, rank + 1)


def _schtick_price(build: Build, schtick: Schtick) -> PriceLine:
    options = options_of(build)
    amount = options.xp_blade_schtick if schtick.type == "blade" else options.xp_schtick
    return PriceLine(schtick.id, schtick.name, XP, amount, rule=f"A {schtick.type} schtick")


def _power_price(build: Build, trait: str, rank: int) -> PriceLine:
    each = options_of(build).xp_power
    bought = len(_new_ranks(build, trait, rank))
    if rank == traits.LEARNED:
        verb = "Learn"
    elif bought == 1:
        verb = "Master"
    else:
        verb = "Learn and master"
    label = f"{verb} {name_of(build, trait)}"
    return PriceLine(trait, label, XP, each * bought, rule=f"{each} a rank")


def _rating_price(build: Build, trait: str, rank: int) -> PriceLine:
    ranks = _new_ranks(build, trait, rank)
    factor = _factor(build, trait)
    rule = " + ".join(f"{factor} × {new}" for new in ranks[:_MOST_RANKS_SPELLED_OUT])
    label = f"{name_of(build, trait)} to {rank}"
    return PriceLine(trait, label, XP, factor * sum(ranks), rule=rule)


def _factor(build: Build, trait: str) -> int:
    """What each new rank of a rated trait is multiplied by."""
    options = options_of(build)
    special = {
        traits.WILLPOWER: options.xp_willpower,
        traits.DEFENCE: options.xp_defence,
        traits.FORTUNE: options.xp_fortune,
        traits.FORCE_POWER: options.xp_force_power,
        traits.FORCE_ATTACK: options.xp_force_attack,
        traits.FORCE_DEFENCE: options.xp_force_defence,
        traits.LIGHTSABRE: options.xp_lightsabre,
    }
    usual = options.xp_attribute if trait in traits.ATTRIBUTES else options.xp_skill
    return special.get(trait, usual)


def cost(build: Build, changes: Changes) -> int:
    return sum(price_line(build, trait, rank).amount for trait, rank in changes.items())


def _not_for_sale(build: Build, changes: Changes) -> Iterator[Problem]:
    for trait in changes:
        kind = split(trait).kind
        name = name_of(build, trait)
        if kind == "merit":
            message = f"XP cannot buy {name}. Merits are earned in the story; ask the GM."
            yield Problem(Code.NOT_ALLOWED, trait, message)
        elif kind in ("template", "side"):
            message = f"XP cannot change your {kind} to {name}. Ask the GM."
            yield Problem(Code.NOT_ALLOWED, trait, message)


def grant_problems(build: Build, changes: Changes) -> Iterator[Problem]:
    for trait, rank in changes.items():
        entry = traits.entry_of(build.rules, trait)
        if isinstance(entry, Merit) and entry.creation_only and rank > build.rank(trait):
            yield Problem(Code.NOT_ALLOWED, trait, f"{entry.name} is only taken at creation.")


def grantable(build: Build) -> list[tuple[str, str]]:
    """(id, label) of what a GM may grant. An id that ends in a colon takes a text."""
    found = []
    for entry in build.content:
        if not traits.entry_of(build.rules, entry.id) or entry.id in build.rules.banned:
            continue
        trait = entry.id
        if isinstance(entry, Merit):
            if entry.creation_only and not build.rank(entry.id):
                continue
            if entry.prompt:
                trait += ":"
        kind = entry.kind.replace("-", " ").capitalize()
        found.append((trait, f"{kind}: {name_of(build, entry.id)}"))
    return found

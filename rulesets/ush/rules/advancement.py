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
POWER_RANKS = ("None", "Learned", "Mastered")


def price(build: Build, changes: Changes) -> Quote:
    lines = tuple(price_line(build, trait, rank) for trait, rank in changes.items())
    return Quote(lines, tuple(_not_for_sale(build, changes)))


def price_line(build: Build, trait: str, rank: int) -> PriceLine:
    options, name = options_of(build), name_of(build, trait)
    entry, ranks = traits.entry_of(build.rules, trait), range(rank_of(build, trait) + 1, rank + 1)
    if isinstance(entry, Schtick):
        each = options.xp_blade_schtick if entry.type == "blade" else options.xp_schtick
        return PriceLine(trait, name, XP, each, rule=f"A {entry.type} schtick")
    if split(trait).kind == "power":
        verb = "Learn" if rank == 1 else "Master" if len(ranks) == 1 else "Learn and master"
        amount = options.xp_power * len(ranks)
        return PriceLine(trait, f"{verb} {name}", XP, amount, rule=f"{options.xp_power} a rank")
    if split(trait).kind not in traits.RATED_KINDS:
        return PriceLine(trait, name, XP, 0, rule="No XP")
    factor = _factor(build, trait)
    each_rank = " + ".join(f"{factor} × {new}" for new in ranks[:15])
    return PriceLine(trait, f"{name} to {rank}", XP, factor * sum(ranks), rule=each_rank)


def _factor(build: Build, trait: str) -> int:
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
        kind, name = split(trait).kind, name_of(build, trait)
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
    found = []
    for entry in build.content:
        if not traits.entry_of(build.rules, entry.id) or entry.id in build.rules.banned:
            continue
        if isinstance(entry, Merit) and entry.creation_only and not build.rank(entry.id):
            continue
        takes_text = isinstance(entry, Merit) and entry.prompt
        kind = entry.kind.replace("-", " ").capitalize()
        found.append((entry.id + ":" * bool(takes_text), f"{kind}: {name_of(build, entry.id)}"))
    return found

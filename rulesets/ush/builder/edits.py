"""The builder's fields: the standard ones, and `example`, which takes a template's key."""

from dataclasses import replace

from rulesets.core import BadInput, Build
from rulesets.core.build import differences
from rulesets.core.choices import Bench
from rulesets.core.editing import standard_edit
from rulesets.core.traits import split
from rulesets.ush.models import Example
from rulesets.ush.rules import traits
from rulesets.ush.rules.legality import barred


def edit(bench: Bench, field: str, value: str) -> Build:
    if field == "example" and not bench.advancing:
        return example(bench.build, value)
    before = bench.build
    build = standard_edit(bench, field, value)
    if bench.base is not None:
        return _no_lower_than(bench.base, build)
    if build.keys("template") != before.keys("template"):
        build = _fitted_to_new_template(before, build)
    if build.keys("side") != before.keys("side"):
        build = build.with_ranks({traits.JEDI_KNIGHT: 0})  # it comes and goes with the side
    if before.rank(traits.STARSHIP) and not build.rank(traits.STARSHIP):
        build = build.with_ranks({f"ship:{key}": 0 for key in build.keys("ship")})
    return _with_only_owned_active(build)


def _with_only_owned_active(build: Build) -> Build:
    active = build.play.get("active", ())
    owned = [key for key in active if build.rank(f"schtick:{key}")]
    if len(owned) == len(active):
        return build
    return replace(build, play={**build.play, "active": owned})


def _no_lower_than(base: Build, build: Build) -> Build:
    """Stepping back to a rank that the template gave must leave nothing in the basket."""
    restored = {}
    for trait, rank in differences(base, build).items():
        if rank <= traits.rank_of(base, trait) and trait not in base.unknown:
            restored[trait] = base.rank(trait)
    return build.with_ranks(restored)


def _fitted_to_new_template(before: Build, build: Build) -> Build:
    """Drop the old template's numbers and a side that is now barred, and pick a fitting weapon."""
    changes = {}
    for trait in traits.SET_BY_TEMPLATE:
        if before.rank(trait) == traits.given(before, trait):
            changes[trait] = 0
    for side, _ in build.of_kind("side"):
        if barred(build, str(side)):
            changes[str(side)] = 0
    template = traits.template_of(build)
    if template and template.renegade_only:
        changes["side:renegade"] = 1
    weapon = "lightsabre" if template and template.force else "light-blaster"
    build = replace(build, play={**build.play, "weapon": weapon})
    return build.with_ranks(changes)


def example(build: Build, key: str) -> Build:
    """The template's finished example, in place of every choice but a typed ship's name."""
    found = build.content.of(Example).get(key)
    if found is None:
        raise BadInput("That template has no example.")
    made = replace(build, traits={}, unknown={}).with_ranks({f"template:{key}": 1, **found.traits})
    made = made.with_ranks({trait: 0 for trait in made.traits if _is_ruled_out(made, trait)})
    made = replace(made, play={"weapon": found.weapon, "active": list(found.active)})
    made = _with_only_owned_active(made)
    suggested = ["", *(other.ship_name for other in build.content.of(Example).values())]
    if build.notes.get(traits.STARSHIP, "") in suggested:
        return made.with_note(traits.STARSHIP, found.ship_name)
    return made


def _is_ruled_out(build: Build, trait: str) -> bool:
    kind, key, _ = split(trait)
    return f"{kind}:{key}" in build.rules.banned or bool(barred(build, trait))

"""The builder's fields: the standard ones, and `example`, which takes a template's key."""

from dataclasses import replace

from rulesets.core import BadInput, Build
from rulesets.core.build import differences
from rulesets.core.choices import Bench
from rulesets.core.editing import standard_edit
from rulesets.ush.models import Example
from rulesets.ush.rules import traits
from rulesets.ush.rules.legality import barred


def edit(bench: Bench, field: str, value: str) -> Build:
    if field == "example" and not bench.advancing:
        return example(bench.build, value)
    build = standard_edit(bench, field, value)
    if bench.base is not None:
        return _no_lower_than(bench.base, build)
    if build.keys("template") != bench.build.keys("template"):
        build = _refitted(bench.build, build)
    if build.keys("side") != bench.build.keys("side"):
        build = build.with_ranks({traits.JEDI_KNIGHT: 0})  # it comes and goes with the side
    if bench.build.rank(traits.STARSHIP) and not build.rank(traits.STARSHIP):
        build = build.with_ranks({f"ship:{key}": 0 for key in build.keys("ship")})
    return _with_only_owned_active(build)


def _with_only_owned_active(build: Build) -> Build:
    active = build.play.get("active", ())
    owned = [key for key in active if build.rank(f"schtick:{key}")]
    return (
        build if len(owned) == len(active) else replace(build, play={**build.play, "active": owned})
    )


def _no_lower_than(base: Build, build: Build) -> Build:
    """Stepping back to a rank that the template gave must leave nothing in the basket."""
    changed = differences(base, build).items()
    return build.with_ranks(
        {
            t: base.rank(t)
            for t, rank in changed
            if rank <= traits.rank_of(base, t) and t not in base.unknown
        }
    )


def _refitted(before: Build, build: Build) -> Build:
    """Without the old template's numbers, or a side that the new one cannot take; and armed."""
    stale = [t for t in traits.SET_BY_TEMPLATE if before.rank(t) == traits.given(before, t)]
    stale += [str(side) for side, _ in build.of_kind("side") if barred(build, str(side))]
    template = traits.template_of(build)
    forced = {"side:renegade": 1} if template and template.renegade_only else {}
    weapon = "lightsabre" if template and template.force else "light-blaster"
    build = replace(build, play={**build.play, "weapon": weapon})
    return build.with_ranks(dict.fromkeys(stale, 0) | forced)


def example(build: Build, key: str) -> Build:
    """The template's finished example, in place of every choice but a typed ship's name."""
    found = build.content.of(Example).get(key)
    if found is None:
        raise BadInput("That template has no example.")
    made = replace(build, traits={}, unknown={}).with_ranks({f"template:{key}": 1, **found.traits})
    unwanted = {t: 0 for t in made.traits if ":".join(t.split(":")[:2]) in build.rules.banned}
    made = made.with_ranks(unwanted | {t: 0 for t in made.traits if barred(made, t)})
    made = replace(made, play={"weapon": found.weapon, "active": list(found.active)})
    made = _with_only_owned_active(made)
    suggested = ["", *(other.ship_name for other in build.content.of(Example).values())]
    if build.notes.get(traits.STARSHIP, "") in suggested:
        return made.with_note(traits.STARSHIP, found.ship_name)
    return made

"""The builder's fields: the standard ones, and `example`, which takes a template's key."""

from dataclasses import replace

from rulesets.core import BadInput, Build
from rulesets.core.build import differences
from rulesets.core.choices import Bench
from rulesets.core.editing import standard_edit
from rulesets.ush import traits
from rulesets.ush.models import Example
from rulesets.ush.standing import barred


def edit(bench: Bench, field: str, value: str) -> Build:
    if field == "example" and not bench.advancing:
        return example(bench.build, value)
    build = standard_edit(bench, field, value)
    if bench.base is not None:
        return _no_lower_than(bench.base, build)
    if build.keys("template") != bench.build.keys("template"):
        build = _refitted(bench.build, build)
    if build.keys("side") != bench.build.keys("side"):
        build = _knighted(build)
    if bench.build.rank(traits.STARSHIP) and not build.rank(traits.STARSHIP):
        build = build.with_ranks({f"ship:{key}": 0 for key in build.keys("ship")})
    return build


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
    """List the template's numbers, so that a GM who later edits it moves no one in play."""
    template = traits.template_of(build)
    if template is None:
        return build
    ranks = traits.template_ranks(template)
    if build.as_is:
        ranks = {t: r for t, r in ranks.items() if before.rank(t) in (0, traits.given(before, t))}
    sides = (str(side) for side, _ in build.of_kind("side"))
    ranks |= {side: 0 for side in sides if barred(build, side)}
    return build.with_ranks(ranks | ({"side:renegade": 1} if template.renegade_only else {}))


def _knighted(build: Build) -> Build:
    """The merit is listed, so that the GM can take it away."""
    return build.with_ranks({traits.JEDI_KNIGHT: build.rank("side:jedi")})


def example(build: Build, key: str) -> Build:
    """The template's finished example, in place of every choice so far."""
    found = build.content.of(Example).get(key)
    if found is None:
        raise BadInput("That template has no example.")
    bare = replace(build, traits={}, unknown={})
    made = _refitted(bare, bare.with_ranks({f"template:{key}": 1})).with_ranks(found.traits)
    unwanted = {t: 0 for t in made.traits if ":".join(t.split(":")[:2]) in build.rules.banned}
    made = _knighted(made.with_ranks(unwanted | {t: 0 for t in made.traits if barred(made, t)}))
    active = [schtick for schtick in found.active if made.rank(f"schtick:{schtick}")]
    made = replace(made, play={"weapon": found.weapon, "active": active})
    return made.with_note(traits.STARSHIP, found.ship_name)

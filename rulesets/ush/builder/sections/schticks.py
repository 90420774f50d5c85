"""The Schticks step."""

from rulesets.core import Build
from rulesets.core.choices import Bench, Row, Section, Toggle, offer, paged
from rulesets.core.lists import Size
from rulesets.core.problems import Offer
from rulesets.core.text import listed
from rulesets.ush.builder.sections.shared import filled
from rulesets.ush.models import Schtick
from rulesets.ush.rules.advancement import cost
from rulesets.ush.rules.legality import has_merit
from rulesets.ush.rules.traits import may_use_force, name_of

_SCHTICKS = Size(80, 24)
_INTROS = {
    "blade": "For the lightsabre. Only one Guard is active at a time.",
    "gun": "For pistols and rifles.",
    "combat": "For bare hands and hand weapons, but not lightsabres.",
    "pilot": "For the cockpit. These have no taps.",
}


def sections(bench: Bench) -> list[Section]:
    build = bench.build
    usable = build.unbanned(Schtick)
    if not may_use_force(build):  # nothing else bars a schtick
        usable = [s for s in usable if s.type != "blade" or build.rank(s.id)]
    listing = bench.listing(
        "schticks", usable, _SCHTICKS, group_of=lambda one: f"{one.type} schticks"
    )
    groups = []
    for kind, intro in _INTROS.items():
        rows = tuple(_row(bench, one) for one in listing.items if one.type == kind)
        groups.append(Section(kind, f"{kind.capitalize()} schticks", rows, intro=intro))
    return filled(paged(listing, *groups))


def _row(bench: Bench, schtick: Schtick) -> Row:
    build = bench.build
    held = bool(build.rank(schtick.id))
    owned = bool(bench.owned(schtick.id))
    merit = f"merit:{schtick.merit}"
    locked = ""
    offers: tuple[Offer, ...] = ()
    if schtick.merit and not has_merit(build, merit):
        locked = f"Needs the {name_of(build, merit)} merit."
        if not bench.advancing:
            offers = (offer(f"Take it with {name_of(build, merit)}", {merit: 1, schtick.id: 1}),)
    summary = schtick.summary
    if schtick.tap:
        summary += f" Tap: {schtick.tap}"
    return Row(
        schtick.id,
        schtick.name,
        control=Toggle(f"rank:{schtick.id}", held, disabled=owned or (bool(locked) and not held)),
        summary=summary,
        price=_price(bench, schtick),
        locked=locked,
        hint=_conflicts(build, schtick),
        offers=offers,
        held=held,
    )


def _price(bench: Bench, schtick: Schtick) -> str:
    if bench.owned(schtick.id):
        return "Owned"
    if bench.advancing:
        return f"{cost(bench.build, {schtick.id: 1})} XP"
    return ""


def _conflicts(build: Build, schtick: Schtick) -> str:
    if not schtick.conflicts:
        return ""
    names = [name_of(build, f"schtick:{key}") for key in schtick.conflicts]
    return f"Never active with {listed(names, 'or')}."

"""The Force powers as a tree: how each stands, what it would cost, and the lines between."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rulesets.core.build import Rules, once_per_rules
from rulesets.core.choices import Bench, offer
from rulesets.core.lists import Listing
from rulesets.core.problems import Offer
from rulesets.core.text import counted, listed
from rulesets.ush.builder.layout import places, tiers
from rulesets.ush.models import Mastery, Power
from rulesets.ush.rules import traits
from rulesets.ush.rules.advancement import cost
from rulesets.ush.rules.legality import barred, lacking
from rulesets.ush.rules.traits import LEARNED, MASTERED, name_of

_MOST_TOLD = 4
_CANVASES = (("kinetic", "martial"), ("living", "cosmic"))


@dataclass(frozen=True)
class Node:
    """`step` takes it a rank higher, with the whole `path` if it needs one. `foot` says how."""

    power: Power
    name: str
    status: str  # mastered, learned, available or locked
    place: int
    foot: str
    step: Offer | None
    path: tuple[str, ...]
    back: Offer | None
    needs: tuple[tuple[str, bool], ...]
    leads_to: tuple[str, ...]
    masteries: tuple[Mastery, ...]
    more_masteries: int = 0


@dataclass(frozen=True)
class Link:
    start: int
    end: int
    status: str  # taken, met or unmet


@dataclass(frozen=True)
class Tier:
    nodes: tuple[Node, ...]
    links: tuple[Link, ...]  # from the tier above


@dataclass(frozen=True)
class Tree:
    canvases: tuple[tuple[str, tuple[Tier, ...]], ...]
    tally: str


def tree(bench: Bench, listing: Listing[Power] | None = None) -> Tree:
    """Of a long list's powers, only those on its page are drawn."""
    listing = listing or Listing(bench.build.unbanned(Power))
    shown = listing.items
    canvases = []
    for groups in _CANVASES:
        rows = tiers([power for group in groups for power in shown if power.group == group])
        if rows or not listing.paging:
            canvases.append((" and ".join(groups).capitalize(), tuple(_tiers(bench, rows))))
    counts = Counter(n.status for _, canvas in canvases for tier in canvas for n in tier.nodes)
    tally = ", ".join(f"{counts[s]} {s}" for s in ("mastered", "learned", "available"))
    return Tree(tuple(canvases), "" if listing.paging else tally)


@once_per_rules
def _dependents(rules: Rules) -> tuple[dict[str, list[Mastery]], dict[str, list[Power]]]:
    """By each power's key: its masteries, and the powers that require it."""
    masteries: dict[str, list[Mastery]] = {}
    for mastery in rules.content.of(Mastery).values():
        if mastery.id not in rules.banned:
            masteries.setdefault(mastery.power, []).append(mastery)
    later: dict[str, list[Power]] = {}
    for power in rules.content.of(Power).values():
        for key in power.requires:
            later.setdefault(key, []).append(power)
    return masteries, later


def _leads_to(bench: Bench, later: Sequence[Power]) -> tuple[str, ...]:
    names = [name_of(bench.build, power.id) for power in later[:_MOST_TOLD]]
    if len(later) > len(names):
        names.append(f"{len(later) - len(names):,} more")
    return tuple(names)


def _tiers(bench: Bench, rows: Sequence[Sequence[Power]]) -> Iterator[Tier]:
    place = places(rows)
    above: set[str] = set()
    for row in rows:
        ordered = sorted(row, key=lambda power: place.get(power.key, 0))
        links = (
            Link(place[key], place[power.key], _link_status(bench, key, power))
            for power in ordered
            for key in power.requires
            if key in above and power.key in place
        )
        yield Tier(tuple(_node(bench, p, place.get(p.key, 0)) for p in ordered), tuple(links))
        above = {power.key for power in row if power.key in place}


def _link_status(bench: Bench, parent: str, power: Power) -> str:
    if not bench.build.rank(f"power:{parent}"):
        return "unmet"
    return "taken" if bench.build.rank(power.id) else "met"


def _node(bench: Bench, power: Power, place: int) -> Node:
    build, rank = bench.build, bench.build.rank(power.id)
    every_mastery, later = _dependents(build.rules)
    its = every_mastery.get(power.key, [])
    masteries = tuple(its[:_MOST_TOLD])
    path = traits.path_to(build, power, rank + 1) if rank < MASTERED else {}
    blocked = _blocked(bench, power, path)
    if rank >= MASTERED:
        status, foot = "mastered", ", ".join(mastery.name for mastery in masteries)
    else:
        status = "learned" if rank > 0 else "locked" if blocked or len(path) > 1 else "available"
        foot = blocked or _next_step(bench, power, path)
    verb = "Master" if rank > 0 else "Learn"
    action = f"{verb} {'the whole path' if len(path) > 1 else 'it'}{_price(bench, path)}"
    return Node(
        power,
        name_of(build, power.id),
        status,
        place,
        foot,
        offer(action, path) if path and not blocked else None,
        tuple(name_of(build, trait) for trait in path) if len(path) > 1 and not blocked else (),
        _step_back(bench, power),
        tuple(
            (name_of(build, t), build.rank(t) > 0) for t in (f"power:{k}" for k in power.requires)
        ),
        _leads_to(bench, later.get(power.key, [])),
        masteries,
        len(its) - len(masteries),
    )


def _blocked(bench: Bench, power: Power, path: dict[str, int]) -> str:
    build = bench.build
    if barred(build, power.id):
        own_side = power.side != "either" and traits.may_use_force(build)
        return f"{power.side.capitalize()} Side only" if own_side else "Needs the Force"
    shut = [name_of(build, t) for t in path if barred(build, t) or t in build.rules.banned]
    return f"{shut[0]} is closed to you" if shut else ""


def _next_step(bench: Bench, power: Power, path: dict[str, int]) -> str:
    rank = path[power.id]
    verb = "Learn" if rank <= LEARNED else "Master"
    if len(path) == 1:
        return verb + _price(bench, path)
    first = lacking(bench.build, power, rank) or [name_of(bench.build, next(iter(path)))]
    return f"{verb} {listed(first)} first"


def _price(bench: Bench, path: dict[str, int]) -> str:
    build = bench.build
    if bench.advancing:
        return f" for {cost(build, path)} XP"
    picks = sum(rank - build.rank(trait) for trait, rank in path.items())
    return "" if build.as_is else f" for {counted(picks, 'pick')}"


def _step_back(bench: Bench, power: Power) -> Offer | None:
    """One rank lower, with whatever rests on that rank. What is paid for stays."""
    build = bench.build
    rank = min(build.rank(power.id), MASTERED) - 1
    if rank < bench.owned(power.id):
        return None
    lowered = build.with_ranks({power.id: rank})
    changes = {
        other.id: max(rank, bench.owned(other.id))
        for other in traits.powers_of(build)
        if build.rank(other.id) > rank and power.id in traits.path_to(lowered, other, rank + 1)
    }
    more = f", with {len(changes) - 1} resting on it" if len(changes) > 1 else ""
    return offer(("Take back mastery" if rank else "Remove it") + more, changes)

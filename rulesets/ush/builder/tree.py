"""The Force powers as a tree: how each stands, what it would cost, and the lines between."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rulesets.core.build import Build, Rules, once_per_rules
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
class Requirement:
    name: str
    met: bool


@dataclass(frozen=True, kw_only=True)
class Node:
    """One power of the tree. `foot` is the line under it, which says what can be done next."""

    power: Power
    name: str
    status: str  # mastered, learned, available or locked
    place: int
    foot: str
    step: Offer | None  # takes it a rank higher
    path: tuple[str, ...]  # the names of all that `step` takes, if that is more than this power
    back: Offer | None  # takes it a rank lower
    needs: tuple[Requirement, ...]
    leads_to: tuple[str, ...]
    masteries: tuple[Mastery, ...]
    more_masteries: int  # how many were left out of `masteries`


@dataclass(frozen=True)
class Link:
    """A line from the place of a requirement to that of the power below it."""

    start: int
    end: int
    status: str  # taken, met or unmet


@dataclass(frozen=True)
class Tier:
    nodes: tuple[Node, ...]
    links: tuple[Link, ...]  # from the tier above


@dataclass(frozen=True)
class Canvas:
    """The powers of two groups, which are drawn together."""

    title: str
    tiers: tuple[Tier, ...]


@dataclass(frozen=True)
class Tree:
    canvases: tuple[Canvas, ...]
    tally: str


def tree(bench: Bench, listing: Listing[Power]) -> Tree:
    """Of a long list's powers, only those on its page are drawn."""
    canvases = []
    for groups in _CANVASES:
        powers = []
        for group in groups:
            powers += [power for power in listing.items if power.group == group]
        rows = tiers(powers)
        if rows or not listing.paging:
            title = " and ".join(groups).capitalize()
            canvases.append(Canvas(title, tuple(_tiers(bench, rows))))
    if listing.paging:
        return Tree(tuple(canvases), tally="")
    return Tree(tuple(canvases), _tally(canvases))


def _tally(canvases: Sequence[Canvas]) -> str:
    counts: Counter[str] = Counter()
    for canvas in canvases:
        for tier in canvas.tiers:
            counts.update(node.status for node in tier.nodes)
    return ", ".join(f"{counts[s]} {s}" for s in ("mastered", "learned", "available"))


@once_per_rules
def _masteries_by_power(rules: Rules) -> dict[str, list[Mastery]]:
    masteries: dict[str, list[Mastery]] = {}
    for mastery in rules.content.of(Mastery).values():
        if mastery.id not in rules.banned:
            masteries.setdefault(mastery.power, []).append(mastery)
    return masteries


@once_per_rules
def _powers_by_requirement(rules: Rules) -> dict[str, list[Power]]:
    powers: dict[str, list[Power]] = {}
    for power in rules.content.of(Power).values():
        for key in power.requires:
            powers.setdefault(key, []).append(power)
    return powers


def _leads_to(build: Build, power: Power) -> tuple[str, ...]:
    """The names of the first few powers that require this one."""
    later = _powers_by_requirement(build.rules).get(power.key, [])
    names = [name_of(build, other.id) for other in later[:_MOST_TOLD]]
    if len(later) > len(names):
        names.append(f"{len(later) - len(names):,} more")
    return tuple(names)


def _requirements(build: Build, power: Power) -> Iterator[Requirement]:
    for key in power.requires:
        trait = f"power:{key}"
        yield Requirement(name_of(build, trait), met=build.rank(trait) > 0)


def _tiers(bench: Bench, rows: Sequence[Sequence[Power]]) -> Iterator[Tier]:
    place = places(rows)
    above: set[str] = set()
    for row in rows:
        nodes = []
        links = []
        for power in sorted(row, key=lambda power: place.get(power.key, 0)):
            nodes.append(_node(bench, power, place.get(power.key, 0)))
            for key in power.requires:
                if key in above and power.key in place:
                    status = _link_status(bench, key, power)
                    links.append(Link(place[key], place[power.key], status))
        yield Tier(tuple(nodes), tuple(links))
        above = {power.key for power in row if power.key in place}


def _link_status(bench: Bench, parent: str, power: Power) -> str:
    if not bench.build.rank(f"power:{parent}"):
        return "unmet"
    return "taken" if bench.build.rank(power.id) else "met"


def _node(bench: Bench, power: Power, place: int) -> Node:
    build = bench.build
    rank = build.rank(power.id)
    masteries = _masteries_by_power(build.rules).get(power.key, [])
    told = tuple(masteries[:_MOST_TOLD])
    step = None
    path_names: tuple[str, ...] = ()
    if rank >= MASTERED:
        status = "mastered"
        foot = ", ".join(mastery.name for mastery in told)
    else:
        path = traits.path_to(build, power, rank + 1)
        blocked = _blocked(bench, power, path)
        status = _status_before_mastery(rank, within_reach=not blocked and len(path) == 1)
        foot = blocked or _next_step(bench, power, path)
        if not blocked:
            step = _step_up(bench, rank, path)
        if not blocked and len(path) > 1:
            path_names = tuple(name_of(build, trait) for trait in path)
    return Node(
        power=power,
        name=name_of(build, power.id),
        status=status,
        place=place,
        foot=foot,
        step=step,
        path=path_names,
        back=_step_back(bench, power),
        needs=tuple(_requirements(build, power)),
        leads_to=_leads_to(build, power),
        masteries=told,
        more_masteries=len(masteries) - len(told),
    )


def _status_before_mastery(rank: int, *, within_reach: bool) -> str:
    if rank > 0:
        return "learned"
    if within_reach:
        return "available"
    return "locked"


def _step_up(bench: Bench, rank: int, path: dict[str, int]) -> Offer:
    """The button that takes a power from `rank` to the next, with all that this needs."""
    verb = "Master" if rank > 0 else "Learn"
    what = "the whole path" if len(path) > 1 else "it"
    return offer(f"{verb} {what}{_price(bench, path)}", path)


def _blocked(bench: Bench, power: Power, path: dict[str, int]) -> str:
    """Why the character can never take this path, or nothing if they can."""
    build = bench.build
    if barred(build, power.id):
        if power.side != "either" and traits.may_use_force(build):
            return f"{power.side.capitalize()} Side only"
        return "Needs the Force"
    for trait in path:
        if barred(build, trait) or trait in build.rules.banned:
            return f"{name_of(build, trait)} is closed to you"
    return ""


def _next_step(bench: Bench, power: Power, path: dict[str, int]) -> str:
    rank = path[power.id]
    verb = "Learn" if rank <= LEARNED else "Master"
    if len(path) == 1:
        return verb + _price(bench, path)
    first = lacking(bench.build, power, rank) or [name_of(bench.build, next(iter(path)))]
    return f"{verb} {listed(first)} first"


def _price(bench: Bench, path: dict[str, int]) -> str:
    """The end of a button's label, such as ` for 5 XP`."""
    build = bench.build
    if bench.advancing:
        return f" for {cost(build, path)} XP"
    if build.as_is:
        return ""
    picks = sum(rank - build.rank(trait) for trait, rank in path.items())
    return f" for {counted(picks, 'pick')}"


def _step_back(bench: Bench, power: Power) -> Offer | None:
    """The button that lowers a power, and whatever rests on it. What is paid for stays."""
    build = bench.build
    rank = min(build.rank(power.id), MASTERED) - 1
    if rank < bench.owned(power.id):
        return None
    lowered = build.with_ranks({power.id: rank})
    changes = {}
    for other in traits.powers_of(build):
        if build.rank(other.id) > rank and power.id in traits.path_to(lowered, other, rank + 1):
            changes[other.id] = max(rank, bench.owned(other.id))
    label = "Take back mastery" if rank else "Remove it"
    if len(changes) > 1:
        label += f", with {len(changes) - 1} resting on it"
    return offer(label, changes)

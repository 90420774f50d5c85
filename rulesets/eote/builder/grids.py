"""Talent trees and Force powers, laid out for the builder."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from rulesets.core.choices import Bench, Row, Section, Select
from rulesets.core.problems import Offer
from rulesets.core.text import counted
from rulesets.core.traits import split
from rulesets.eote.builder.edits import resting_on
from rulesets.eote.models import Attribute, Power, Specialization, Talent
from rulesets.eote.rules.legality import banned, force_needed, paths
from rulesets.eote.rules.prices import cell_price
from rulesets.eote.rules.stats import CharacterStats
from rulesets.eote.rules.traits import PlacedCell, choice_name, chosen, place_in

TEMPLATE = "rulesets/eote/tree.html"


@dataclass(frozen=True, slots=True)
class TreeNode:
    """`state` is `owned` once paid for, `taken` while it can be given back, `open` when it is
    next to a held cell, `far` when a `path` leads to it, and `barred` with a `reason`."""

    place: PlacedCell
    trait: str
    state: Literal["owned", "taken", "open", "far", "barred"]
    price: int
    choice: str = ""
    path: tuple[tuple[str, int], ...] = ()
    offers: tuple[Offer, ...] = ()
    reason: str = ""

    @property
    def path_price(self) -> int:
        return sum(price for _, price in self.path)


@dataclass(frozen=True, slots=True)
class Wire:
    """A link, drawn from the cell at `row` and `column` to the next one down or across."""

    row: int
    column: int
    way: Literal["down", "across"]
    state: Literal["taken", "met", "unmet"]


def tree_sections(
    bench: Bench, stats: CharacterStats, owner: Specialization | Power
) -> list[Section]:
    cells, routes = stats.cells_in(owner), paths(stats, owner)
    places = [place_in(stats.content, owner, cell) for cell in owner.tree.cells.values()]
    nodes = [
        _held(bench, stats, place, cells[place.cell.key])
        if place.cell.key in cells
        else _for_sale(stats, place, routes.get(place.cell.key))
        for place in places
    ]
    key = f"{owner.kind}-{owner.key}"
    data = {"nodes": nodes, "wires": list(_wires(owner, cells)), "held": len(cells)}
    found = [Section(key, owner.name, intro=owner.summary, wide=True, template=TEMPLATE, data=data)]
    rows = tuple(row for n in nodes if n.state == "taken" for row in _choice_rows(stats, n))
    return found + [Section(f"{key}-choices", f"{owner.name}: choices", rows, wide=True)] * bool(
        rows
    )


def _held(bench: Bench, stats: CharacterStats, place: PlacedCell, trait: str) -> TreeNode:
    choice = choice_name(stats.content, split(trait).detail)
    if bench.owned(trait):
        return TreeNode(place, trait, "owned", place.cell.xp, choice)
    others = len(resting_on(bench, stats, place)) - 1
    label = f"Give back, with {counted(others, 'cell')} after it" if others else "Give back"
    back = Offer(label, f"take:{place.id}", "0")
    return TreeNode(place, trait, "taken", place.cell.xp, choice, offers=(back,))


def _for_sale(stats: CharacterStats, place: PlacedCell, path: list[PlacedCell] | None) -> TreeNode:
    price = cell_price(stats, place)
    reason = _obstacle(stats, path) if path else "No link leads here."
    if reason or not path:
        return TreeNode(place, place.id, "barred", price, reason=reason)
    steps = tuple(_priced(stats, path))
    field, cost = f"take:{place.id}", sum(xp for _, xp in steps)
    if place.talent and place.talent.choice == "attribute":
        offers = [Offer(name, field, key) for key, name in _options(stats, place.talent)]
    else:
        what = f"Take all {len(path)}" if len(path) > 1 else "Take it"
        offers = [Offer(what if stats.build.as_is else f"{what} for {cost} XP", field, "1")]
    state: Literal["open", "far"] = "open" if len(path) == 1 else "far"
    return TreeNode(place, place.id, state, price, path=steps, offers=tuple(offers))


def _obstacle(stats: CharacterStats, path: list[PlacedCell]) -> str:
    for place in path:
        if name := banned(stats.build, place):
            return f"{name} is not in use in this campaign."
    needed = max(map(force_needed, path))
    return f"Needs Force rating {needed}." if needed > stats.force_rating else ""


def _priced(stats: CharacterStats, path: list[PlacedCell]) -> Iterator[tuple[str, int]]:
    for n, step in enumerate(path):
        talent = step.talent
        repeat = talent and not talent.ranked and any(p.talent is talent for p in path[:n])
        yield step.name, 0 if repeat else cell_price(stats, step)


def _wires(owner: Specialization | Power, held: dict[str, str]) -> Iterator[Wire]:
    states: tuple[Literal["unmet", "met", "taken"], ...] = ("unmet", "met", "taken")
    for key, cell in owner.tree.cells.items():
        for other in (owner.tree.cells[n] for n in owner.tree.neighbours[key]):
            state = states[(key in held) + (other.key in held)]
            if other.row == cell.row + 1:
                yield Wire(cell.row, max(cell.column, other.column), "down", state)
            elif other.row == cell.row and other.column > cell.column:
                yield Wire(cell.row, cell.columns[-1], "across", state)


def _options(stats: CharacterStats, talent: Talent) -> list[tuple[str, str]]:
    if talent.choice == "attribute":
        return [(key, entry.name) for key, entry in stats.content.of(Attribute).items()]
    among = talent.skills if talent.choice == "skill" else ()
    return [(s.key, s.name) for s in stats.skills if not among or s.key in among]


def _choice_rows(stats: CharacterStats, node: TreeNode) -> Iterator[Row]:
    talent = node.place.talent
    if not talent or talent.choice == "none":
        return
    keys = [*chosen(split(node.trait).detail), "", ""]
    options = (("", "Choose…"), *_options(stats, talent))
    labels = ["first skill", "second skill"] if talent.choice == "career-skills" else [""]
    for slot, which in enumerate(labels):
        yield Row(
            node.trait + "+" * slot,
            f"{talent.name}, {which}" if which else talent.name,
            Select(f"choice:{node.place.id}:{slot}", keys[slot], options),
            summary="" if slot else talent.summary,
            held=True,
        )

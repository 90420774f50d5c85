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
from rulesets.eote.rules.character import Character
from rulesets.eote.rules.legality import banned, force_needed, paths
from rulesets.eote.rules.prices import cell_price
from rulesets.eote.rules.traits import Place, choice_name, chosen, place_in

TEMPLATE = "rulesets/eote/tree.html"


@dataclass(frozen=True, slots=True)
class Node:
    """`state` is `owned` once paid for, `taken` while it can be given back, `open` when it is
    next to a held cell, `far` when a `path` leads to it, and `barred` with a `reason`."""

    place: Place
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
    bench: Bench, character: Character, owner: Specialization | Power
) -> list[Section]:
    cells, routes = character.cells_in(owner), paths(character, owner)
    places = [place_in(character.content, owner, cell) for cell in owner.tree.cells.values()]
    nodes = [
        _held(bench, character, place, cells[place.cell.key])
        if place.cell.key in cells
        else _for_sale(character, place, routes.get(place.cell.key))
        for place in places
    ]
    key = f"{owner.kind}-{owner.key}"
    data = {"nodes": nodes, "wires": list(_wires(owner, cells)), "held": len(cells)}
    found = [Section(key, owner.name, intro=owner.summary, wide=True, template=TEMPLATE, data=data)]
    rows = tuple(row for n in nodes if n.state == "taken" for row in _choice_rows(character, n))
    return found + [Section(f"{key}-choices", f"{owner.name}: choices", rows, wide=True)] * bool(
        rows
    )


def _held(bench: Bench, character: Character, place: Place, trait: str) -> Node:
    choice = choice_name(character.content, split(trait).detail)
    if bench.owned(trait):
        return Node(place, trait, "owned", place.cell.xp, choice)
    others = len(resting_on(bench, character, place)) - 1
    label = f"Give back, with {counted(others, 'cell')} after it" if others else "Give back"
    back = Offer(label, f"take:{place.id}", "0")
    return Node(place, trait, "taken", place.cell.xp, choice, offers=(back,))


def _for_sale(character: Character, place: Place, path: list[Place] | None) -> Node:
    price = cell_price(character, place)
    reason = _obstacle(character, path) if path else "No link leads here."
    if reason or not path:
        return Node(place, place.id, "barred", price, reason=reason)
    steps = tuple(_priced(character, path))
    field, cost = f"take:{place.id}", sum(xp for _, xp in steps)
    if place.talent and place.talent.choice == "attribute":
        offers = [Offer(name, field, key) for key, name in _options(character, place.talent)]
    else:
        what = f"Take all {len(path)}" if len(path) > 1 else "Take it"
        offers = [Offer(what if character.build.as_is else f"{what} for {cost} XP", field, "1")]
    state: Literal["open", "far"] = "open" if len(path) == 1 else "far"
    return Node(place, place.id, state, price, path=steps, offers=tuple(offers))


def _obstacle(character: Character, path: list[Place]) -> str:
    for place in path:
        if name := banned(character.build, place):
            return f"{name} is not in use in this campaign."
    needed = max(map(force_needed, path))
    return f"Needs Force rating {needed}." if needed > character.force_rating else ""


def _priced(character: Character, path: list[Place]) -> Iterator[tuple[str, int]]:
    for n, step in enumerate(path):
        talent = step.talent
        repeat = talent and not talent.ranked and any(p.talent is talent for p in path[:n])
        yield step.name, 0 if repeat else cell_price(character, step)


def _wires(owner: Specialization | Power, held: dict[str, str]) -> Iterator[Wire]:
    states: tuple[Literal["unmet", "met", "taken"], ...] = ("unmet", "met", "taken")
    for key, cell in owner.tree.cells.items():
        for other in (owner.tree.cells[n] for n in owner.tree.neighbours[key]):
            state = states[(key in held) + (other.key in held)]
            if other.row == cell.row + 1:
                yield Wire(cell.row, max(cell.column, other.column), "down", state)
            elif other.row == cell.row and other.column > cell.column:
                yield Wire(cell.row, cell.columns[-1], "across", state)


def _options(character: Character, talent: Talent) -> list[tuple[str, str]]:
    if talent.choice == "attribute":
        return [(key, entry.name) for key, entry in character.content.of(Attribute).items()]
    among = talent.skills if talent.choice == "skill" else ()
    return [(s.key, s.name) for s in character.skills if not among or s.key in among]


def _choice_rows(character: Character, node: Node) -> Iterator[Row]:
    talent = node.place.talent
    if not talent or talent.choice == "none":
        return
    keys = [*chosen(split(node.trait).detail), "", ""]
    options = (("", "Choose…"), *_options(character, talent))
    labels = ["first skill", "second skill"] if talent.choice == "career-skills" else [""]
    for slot, which in enumerate(labels):
        yield Row(
            node.trait + "+" * slot,
            f"{talent.name}, {which}" if which else talent.name,
            Select(f"choice:{node.place.id}:{slot}", keys[slot], options),
            summary="" if slot else talent.summary,
            held=True,
        )

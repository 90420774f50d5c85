"""A linked grid of cells, as talent trees and Force powers both are."""

import heapq
from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass

ROWS = 5
COLUMNS = 4


@dataclass(frozen=True, slots=True)
class Cell:
    """A talent tree's cell names a `talent`; a power's has a `name` of its own."""

    row: int
    column: int
    xp: int
    span: int = 1
    talent: str = ""
    name: str = ""
    summary: str = ""

    @property
    def key(self) -> str:
        return f"r{self.row}c{self.column}"

    @property
    def columns(self) -> range:
        return range(self.column, self.column + self.span)


class Tree:
    """Links work both ways. A cell is bought as a root, or along links from one."""

    def __init__(self, cells: Iterable[Cell], links: Iterable[str], roots: Iterable[str]) -> None:
        self.cells = {cell.key: cell for cell in sorted(cells, key=lambda cell: cell.key)}
        self.roots = tuple(roots)
        self.neighbours: dict[str, list[str]] = {key: [] for key in self.cells}
        for link in dict.fromkeys(links):
            one, _, other = link.partition("-")
            if one in self.cells and other in self.cells:
                self.neighbours[one].append(other)
                self.neighbours[other].append(one)

    def connected(self, held: Collection[str]) -> set[str]:
        """The held cells that a chain of held cells joins to a root."""
        reached = [root for root in self.roots if root in held]
        for key in reached:
            reached += [n for n in self.neighbours[key] if n in held and n not in reached]
        return set(reached)

    def paths(self, held: Collection[str], price: Callable[[Cell], int]) -> dict[str, list[Cell]]:
        """For each cell in reach, the cheapest cells still to buy, in order, to end on it."""
        queue: list[tuple[int, int, list[str]]] = []
        found: dict[str, list[Cell]] = {}

        def visit(cost: int, path: list[str], key: str) -> None:
            if key not in held:
                cost += price(self.cells[key])
            heapq.heappush(queue, (cost, len(path), [*path, key]))

        for root in self.roots:
            visit(0, [], root)
        while queue:
            cost, _, path = heapq.heappop(queue)
            if path[-1] not in found:
                found[path[-1]] = [self.cells[key] for key in path if key not in held]
                for key in self.neighbours[path[-1]]:
                    if key not in found:
                        visit(cost, path, key)
        return found

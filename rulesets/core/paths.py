"""The way to a locked choice, through all that it rests on."""

from collections.abc import Callable, Mapping

MOST_OFFERED = 1_000


def foundations(trait: str, needs: Callable[[str], Mapping[str, int]]) -> dict[str, int]:
    """Every rank that a trait rests on, however indirectly, each after its own foundations.

    `needs` gives a trait's direct requirements. Homebrew may chain these thousands deep, or in
    a circle, so there is no recursion and each trait is visited once.
    """
    path: dict[str, int] = {}
    seen = {trait}
    trail = [(trait, 0, iter(needs(trait).items()))]
    while trail:
        below = next((need for need in trail[-1][2] if need[0] not in seen), None)
        if below:
            seen.add(below[0])
            trail.append((*below, iter(needs(below[0]).items())))
        else:
            reached, rank, _ = trail.pop()
            path[reached] = rank
    del path[trait]
    return path


class PathAllowance:
    """Finds the paths that one review offers, until they come to `MOST_OFFERED` ranks in all.

    Each of a thousand traits could otherwise have a path through all of the homebrew.
    """

    def __init__(self) -> None:
        self.left = MOST_OFFERED

    def path(self, find: Callable[[], dict[str, int]]) -> dict[str, int]:
        found = find() if self.left > 0 else {}
        self.left -= len(found)
        return found

"""What a hit is worth, and the ways to absorb it. Every hit, on anyone, goes through here."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, product

from rulesets.core.text import listed
from rulesets.fate.rules.dice import STYLE


@dataclass(frozen=True, slots=True)
class Blow:
    """An attack's total less the defence's, its Weapon value, and the target's Armor value.

    With style, the attacker may have `traded` one shift for a boost.
    """

    margin: int
    weapon: int = 0
    armor: int = 0
    traded: bool = False

    @property
    def with_style(self) -> bool:
        return self.margin >= STYLE

    @property
    def shifts(self) -> int:
        """What the target must absorb. A weapon adds to a tie too."""
        if self.margin < 0:
            return 0
        return max(self.margin + self.weapon - self.armor - int(self.traded), 0)

    @property
    def boosts_attacker(self) -> bool:
        """A tie with no weapon gives a boost, and so does a hit that Armor brings to nothing."""
        return self.traded or (self.margin >= 0 and not self.shifts)

    @property
    def is_stopped(self) -> bool:
        """Whether it would have done harm but for Armor."""
        return self.margin >= 0 and self.margin + self.weapon > 0 and not self.shifts

    @property
    def boosts_defender(self) -> bool:
        return self.margin <= -STYLE


@dataclass(frozen=True, slots=True)
class Box:
    size: int
    track: str = ""
    label: str = "box"


@dataclass(frozen=True, slots=True)
class Slot:
    id: str
    label: str
    absorbs: int


@dataclass(frozen=True, slots=True)
class Defender:
    """The stress boxes and consequence slots that are free for a hit. Earlier ones go first."""

    boxes: Sequence[Box]
    slots: Sequence[Slot]


@dataclass(frozen=True, slots=True)
class Way:
    """One way to absorb a whole hit: at most one box, and consequences, the mildest first."""

    box: Box | None
    slots: tuple[Slot, ...]

    @property
    def key(self) -> str:
        box = f"{self.box.track}:{self.box.size}" if self.box else ""
        return "+".join([box, *(slot.id for slot in self.slots)])

    @property
    def consequences(self) -> list[str]:
        said = []
        for label, count in Counter(slot.label.lower() for slot in self.slots).items():
            if count == 1:
                said.append(f"{_with_article(label)} consequence")
            else:
                said.append(f"{count} {label} consequences")
        return said

    @property
    def text(self) -> str:
        """As in "box 3 and a mild consequence"."""
        boxes = [f"{self.box.label} {self.box.size}"] if self.box else []
        return listed([*boxes, *self.consequences])

    @property
    def severities(self) -> list[int]:
        return [slot.absorbs for slot in self.slots]

    @property
    def box_size(self) -> int:
        return self.box.size if self.box else 0


def ways(defender: Defender, shifts: int) -> list[Way]:
    """Each way that wastes nothing, the lightest first. With none, the defender is taken out."""
    found = []
    for slots in _sets_of(defender.slots):
        left = shifts - sum(slot.absorbs for slot in slots)
        if left <= 0:
            found.append(Way(None, slots))
            continue
        smallest = min((box.size for box in defender.boxes if box.size >= left), default=0)
        found += [Way(box, slots) for box in defender.boxes if box.size == smallest]
    found.sort(key=lambda way: (sum(way.severities), way.box_size, way.severities))
    kept: list[Way] = []
    for way in found:
        if not any(_is_lighter(earlier, way) for earlier in kept):
            kept.append(way)
    return kept


def _sets_of(slots: Sequence[Slot]) -> Iterator[tuple[Slot, ...]]:
    """Every choice of consequences. Slots of one severity are alike, so only their count varies."""
    in_order = sorted(slots, key=lambda slot: slot.absorbs)
    groups = [list(alike) for _, alike in groupby(in_order, key=lambda slot: slot.absorbs)]
    for counts in product(*(range(len(group) + 1) for group in groups)):
        taken = (group[:count] for group, count in zip(groups, counts, strict=True))
        yield tuple(slot for some in taken for slot in some)


def _is_lighter(one: Way, other: Way) -> bool:
    """Whether `one` costs less than `other` in some respect, and more in none."""
    if (one.box_size, one.severities) == (other.box_size, other.severities):
        return False  # the same box of another track
    if one.box_size > other.box_size or len(one.slots) > len(other.slots):
        return False
    worst_first = zip(reversed(one.severities), reversed(other.severities), strict=False)
    return all(mine <= theirs for mine, theirs in worst_first)


def _with_article(word: str) -> str:
    return f"an {word}" if word.startswith("e") else f"a {word}"

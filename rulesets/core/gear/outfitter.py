"""A game's answers about gear, which are its `Ruleset.gear`."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from rulesets.core.build import Build, Item, Rules
from rulesets.core.choices import Section
from rulesets.core.content import Entry
from rulesets.core.encounter import Foe
from rulesets.core.gear.pieces import Piece
from rulesets.core.play import Scene, State
from rulesets.core.problems import Problem
from rulesets.core.values import Term

Condition = Mapping[str, int]


@dataclass(frozen=True)
class ItemKind:
    """A kind of gear that can have its own numbers.

    `fields` are those of the `model` that may be typed, each with a short name for people.
    `wearing` has the words for an item in use and for putting it to use, such as Worn and Wear.
    """

    model: type[Entry]
    noun: str
    fields: Mapping[str, str]
    wearing: tuple[str, str] | None = None


@dataclass(frozen=True, slots=True)
class Figure:
    """One of a piece's numbers, as lists show it. Of two, the one with more `merit` is better.

    A figure with no `merit` is not compared.
    """

    label: str
    shown: int | str
    merit: int | None = None
    terms: tuple[Term, ...] = ()


@dataclass(frozen=True, slots=True)
class Load:
    """How much is carried, of how much can be, in the game's `unit`."""

    label: str
    carried: int
    capacity: int | None
    unit: str = ""
    terms: tuple[Term, ...] = ()
    note: str = ""


class Outfitter:
    """Every method is pure. With no `kinds` and no catalogue, a game has no gear."""

    kinds: ClassVar[Mapping[str, ItemKind]] = {}
    # Drawn with `panel` as `gear`: once on the Gear tab, and in each piece's card, as `piece`.
    tab_template: ClassVar[str] = ""
    piece_template: ClassVar[str] = ""
    # What stays in `Item.condition` while it is carried, and so keeps it out of other stacks.
    lasting: ClassVar[tuple[str, ...]] = ()

    # Numbers

    def fitted(self, rules: Rules, piece: Piece[Entry]) -> Piece[Entry]:
        """The piece, `adjusted` for its attachments and whatever else is part of the item."""
        return piece

    def figures(self, build: Build, piece: Piece[Entry]) -> Sequence[Figure]:
        """Its numbers in this character's hands, the chief one first. It may not be carried yet.

        For the party's stash, `build` is an empty one of the kind `ship`. As in a hold, nobody's
        own ratings are then added.
        """
        return ()

    def spellings(self, entry: Entry) -> Mapping[str, str]:
        """How marks write those fields whose stored value reads badly, such as `+2` for `0D+2`.

        An empty one is left out where all of an item's numbers are listed.
        """
        return {}

    def purpose(self, piece: Piece[Entry]) -> str:
        """The shop compares pieces that have the same purpose. One with none is not compared."""
        return ""

    def damage(self, build: Build) -> Mapping[str, int | str]:
        """Each carried weapon's damage as the sheet shows it, by the item's name."""
        return {}

    def load(self, build: Build) -> Load | None:
        """What a character carries, or a ship has in its hold."""
        return None

    def problems(self, build: Build) -> Iterable[Problem]:
        """What is illegal in its gear, such as more attachments than an item has room for."""
        return ()

    def guess(self, rules: Rules, item: Item) -> Item | None:
        """The item with the numbers that its name or note seems to give, if they give any."""
        return None

    # Using it

    def wearing(self, build: Build, piece: Piece[Entry]) -> tuple[str, str] | None:
        """As `ItemKind.wearing`, for a piece that this holder can simply put on and take off."""
        kind = self.kinds.get(piece.entry.kind)
        if kind is None or build.kind == "ship":
            return None
        return kind.wearing

    def badge(self, build: Build, piece: Piece[Entry]) -> str:
        """A word or two beside a carried piece's name, such as In hand."""
        return ""

    def uses(self, build: Build, piece: Piece[Entry]) -> Sequence[tuple[str, str]]:
        """(value, label) of what `Item.uses` may be set to, starting with the empty value."""
        return ()

    def panel(self, scene: Scene) -> Mapping[str, Any] | None:
        """A `Panel` for the game's own templates on the Gear tab."""
        return None

    def sections(self, build: Build) -> Sequence[Section]:
        """The game's own cards in the builder's gear step. Their fields go to `Ruleset.edit`."""
        return ()

    # Changing hands

    def parting(self, build: Build, piece: Piece[Entry]) -> tuple[State | None, Condition]:
        """The play state once the last of a stack has gone, and what that knew of the piece."""
        return None, {}

    def receiving(self, build: Build, piece: Piece[Entry], condition: Condition) -> State | None:
        """The play state once a piece has come in a `condition` that `parting` gave."""
        return None

    def spoils(self, rules: Rules, foe: Foe) -> Sequence[Item]:
        """What can be taken from a stat line, each under a name of its own."""
        return ()

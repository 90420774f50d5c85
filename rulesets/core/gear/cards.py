"""An item as lists show it: its numbers, how they compare with what is carried, and its marks."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from rulesets.core.build import Build, Item
from rulesets.core.content import Entry
from rulesets.core.gear.catalogue import wares
from rulesets.core.gear.outfitter import Figure
from rulesets.core.gear.own_numbers import Difference, marks
from rulesets.core.gear.pieces import Piece, fault_of, kind_of, piece_of, pieces
from rulesets.core.text import listed
from rulesets.core.values import Value

# A figure's id is `<place>:<label>:<subject>`, and these are places.
CARRIED = "carried"  # the subject is an item's name
FOR_SALE = "ware"  # the subject is a key of the catalogue

BETTER = "better"
WORSE = "worse"
SAME = "same"
WORN = ("Worn", "Wear")  # where a game has no words of its own


class GearValue(Value):
    """The working of a figure or a load, which no entry of the ledger stands behind."""


@dataclass(frozen=True, slots=True)
class Reading:
    """A figure, the id of its working, and its `verdict` if it was compared."""

    figure: Figure
    id: str
    verdict: str = ""


@dataclass(frozen=True, kw_only=True)
class ItemCard:
    """What templates/gear/ draws. `rival` is the best thing for its purpose that is carried.

    `marks` say how it differs from the catalogue or, if it `is_unlisted`, what was typed for it.
    """

    item: Item
    piece: Piece[Entry] | None
    readings: Sequence[Reading] = ()
    rival: str = ""
    summary: str = ""
    marks: Sequence[Difference] = ()
    is_unlisted: bool = False
    fault: str = ""
    wearing: tuple[str, str] | None = None
    badge: str = ""

    @property
    def comparison(self) -> str:
        """Such as `better damage; worse range`."""
        parts = []
        for verdict in (BETTER, WORSE):
            labels = [one.figure.label.lower() for one in self.readings if one.verdict == verdict]
            if labels:
                parts.append(f"{verdict} {listed(labels)}")
        return "; ".join(parts) or "the same numbers"

    def working(self, value_id: str) -> Value | None:
        for reading in self.readings:
            if reading.id == value_id:
                figure = reading.figure
                return GearValue(value_id, figure.label, figure.shown, figure.terms)
        return None


def subject_of(value_id: str) -> tuple[str, str]:
    """The place and the subject in a figure's id."""
    place, _, rest = value_id.partition(":")
    return place, rest.partition(":")[2]


def in_brief(item: Item) -> str:
    """Its name, what is fitted to it, and how many there are, for a list of names."""
    words = [item.name]
    if item.fittings:
        words.append(f"({', '.join(fitting.name for fitting in item.fittings)})")
    if item.quantity > 1:
        words.append(f"×{item.quantity}")
    return " ".join(words)


def wearing_of(build: Build, item: Item, piece: Piece[Entry] | None) -> tuple[str, str] | None:
    """The game's words for using it. A game with only a catalogue says which wares are worn."""
    outfitter = build.ruleset.gear
    if piece and kind_of(item) in outfitter.kinds:
        return outfitter.wearing(build, piece)
    ware = wares(build).get(item.key)
    if ware and ware.wearable and build.kind != "ship":
        return WORN
    return None


@dataclass(frozen=True)
class Appraiser:
    """Makes cards with the numbers that things have, or would have, in one build's hands."""

    build: Build

    def carried(self, item: Item) -> ItemCard:
        """For an item of the build's own."""
        return self._card(item, self._pieces.get(item.name), CARRIED, item.name, None)

    def can_guess(self, item: Item) -> bool:
        """Whether its name or note seems to give numbers that it lacks."""
        return item.is_plain and bool(self.build.ruleset.gear.guess(self.build.rules, item))

    def offered(self, item: Item, place: str, subject: str) -> ItemCard:
        """For an item from elsewhere, which is compared with what the build carries."""
        piece = piece_of(self.build.rules, item)
        rival = None
        if piece and self.build.kind != "ship":
            rival = self._best.get(self.build.ruleset.gear.purpose(piece))
        if rival and item.is_plain and rival.item.is_plain and rival.item.key == item.key:
            rival = None  # nothing is compared with itself
        return self._card(item, piece, place, subject, rival)

    @cached_property
    def _pieces(self) -> dict[str, Piece[Entry]]:
        return {piece.item.name: piece for piece in pieces(self.build)}

    @cached_property
    def _best(self) -> dict[str, Piece[Entry]]:
        """By purpose. The chief figure decides, and then the others in their order."""
        found: dict[str, list[Piece[Entry]]] = {}
        for piece in pieces(self.build):
            if purpose := self.build.ruleset.gear.purpose(piece):
                found.setdefault(purpose, []).append(piece)
        return {purpose: max(alike, key=self._ranking) for purpose, alike in found.items()}

    def _ranking(self, piece: Piece[Entry]) -> list[int]:
        return list(self._merits(piece).values())

    def _merits(self, piece: Piece[Entry]) -> dict[str, int]:
        figures = self.build.ruleset.gear.figures(self.build, piece)
        return {figure.label: figure.merit for figure in figures if figure.merit is not None}

    def _card(
        self,
        item: Item,
        piece: Piece[Entry] | None,
        place: str,
        subject: str,
        rival: Piece[Entry] | None,
    ) -> ItemCard:
        build = self.build
        if piece is None:
            return ItemCard(item=item, piece=None, fault=fault_of(build.rules, item))
        to_beat = self._merits(rival) if rival else {}
        readings = [
            Reading(figure, f"{place}:{figure.label}:{subject}", _verdict(figure, to_beat))
            for figure in build.ruleset.gear.figures(build, piece)
        ]
        is_compared = any(reading.verdict for reading in readings)
        catalogue = wares(build)
        summary = piece.entry.summary
        if item.is_plain and item.key in catalogue:  # a ware's summary may quote its numbers
            summary = catalogue[item.key].summary
        return ItemCard(
            item=item,
            piece=piece,
            readings=readings,
            rival=rival.item.name if rival and is_compared else "",
            summary=summary,
            # Where there is no book, all numbers are typed, and that is no news.
            marks=marks(build.rules, item) if catalogue and piece.is_own else (),
            is_unlisted=piece.listed is None,
            fault=piece.fault,
            wearing=wearing_of(build, item, piece),
            badge=build.ruleset.gear.badge(build, piece) if place == CARRIED else "",
        )


def _verdict(figure: Figure, to_beat: dict[str, int]) -> str:
    other = to_beat.get(figure.label)
    if figure.merit is None or other is None:
        return ""
    if figure.merit == other:
        return SAME
    return BETTER if figure.merit > other else WORSE

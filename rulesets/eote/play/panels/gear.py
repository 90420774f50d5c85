"""Attachments, implants and talents' work, for the Gear tab and the Ship tab.

Nothing is worked out until a template asks, since only one item is open at a time.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from rulesets.core import Build, Entry, Value
from rulesets.core.build import Fitting
from rulesets.core.gear.pieces import Piece, pieces, pieces_of
from rulesets.core.overruling import Breach
from rulesets.core.play import Panel
from rulesets.eote.gear import benefits, limits, prices, rigging, wear
from rulesets.eote.gear.attached import attachments_in, entry_of, tinkered_by
from rulesets.eote.gear.wording import all_described, described
from rulesets.eote.models.attachments import Attachment
from rulesets.eote.models.equipment import Armor, Equipment, Weapon
from rulesets.eote.models.ships import Ship
from rulesets.eote.models.talents import Talent
from rulesets.eote.play.in_play import InPlay
from rulesets.eote.play.panels.attachment import AttachmentCard
from rulesets.eote.play.panels.tray import TrayShown, shown_tray
from rulesets.eote.ships.traits import model_of, model_piece


@dataclass(frozen=True, kw_only=True)
class Candidate:
    """A loose attachment, with what fitting it would still cost and the rules against that."""

    name: str
    gives: str
    hard_points: int
    owed: int
    breaches: Sequence[Breach]

    @property
    def is_suited(self) -> bool:
        return all(breach.rule != limits.FIT for breach in self.breaches)


@dataclass(frozen=True)
class HostCard:
    """An item or a ship, as something to work on. `ship` is an id, on a crew member's sheet."""

    in_play: InPlay
    build: Build
    piece: Piece[Entry]
    ship: str = ""

    @property
    def item(self) -> str:
        """The name that actions know it by. A ship has none."""
        return "" if isinstance(self.piece.entry, Ship) else self.piece.item.name

    @cached_property
    def hard_points(self) -> tuple[int, int]:
        return limits.hard_points(self.build, self.piece)

    @cached_property
    def attachments(self) -> list[AttachmentCard]:
        found = limits.attachments_of(self.build, self.piece)
        return [AttachmentCard(self.in_play, self.build, one, self.ship) for one in found]

    @cached_property
    def itself(self) -> AttachmentCard | None:
        """The card of a piece that is an attachment."""
        if not isinstance(self.piece.entry, Attachment):
            return None
        (attached,) = attachments_in(self.build.content, self.piece)
        return AttachmentCard(self.in_play, self.build, attached, self.ship)

    @cached_property
    def on_the_ship(self) -> Candidate | None:
        """For an attachment in a hold, fitting it to that ship."""
        if self.build.kind != "ship":
            return None
        ship = HostCard(self.in_play, self.build, model_piece(self.build))
        return next((one for one in ship.candidates if one.name == self.item), None)

    @property
    def unknown(self) -> list[Fitting]:
        """What is fitted, but is not in these rules."""
        content = self.build.content
        fittings = self.piece.item.fittings
        return [
            one for one in fittings if not isinstance(entry_of(content, one), Attachment | Talent)
        ]

    def _has_a_place(self, entry: Attachment, listed_as: str) -> bool:
        is_new = all(card.attached.entry.id != listed_as for card in self.attachments)
        return is_new and entry.fits == limits.host_kind(self.piece)

    @cached_property
    def candidates(self) -> list[Candidate]:
        build = self.build
        silhouette = model_of(build).silhouette
        return [
            Candidate(
                name=loose.item.name,
                gives=all_described(build.content, loose.entry.base_mods),
                hard_points=loose.entry.hard_points,
                owed=0 if self.item else prices.still_owed(loose.entry, loose.item, silhouette),
                breaches=list(limits.fitting_breaches(build, self.piece, loose.entry)),
            )
            for loose in pieces_of(build, Attachment)
            if self._has_a_place(loose.entry, loose.item.key)
        ]

    @property
    def unsuited(self) -> list[Candidate]:
        """Those that only a GM's word would let it have."""
        return [one for one in self.candidates if not one.is_suited]

    @cached_property
    def for_sale(self) -> list[tuple[str, str]]:
        """The shop's attachments that suit it, for a drop-down."""
        build = self.build
        silhouette = 1 if self.item else model_of(build).silhouette
        if not self.hard_points[1]:
            return []
        return [
            (one.id, f"{one.name}: {one.hard_points} HP, {prices.price_on(one, silhouette):,} cr")
            for one in build.unbanned(Attachment)
            if self._has_a_place(one, one.id) and not limits.why_unsuited(build, self.piece, one)
        ]

    # What only a character does

    @cached_property
    def _talents(self) -> list[Talent]:
        if self.build.kind == "ship" or not isinstance(
            self.piece.entry, Weapon | Armor | Equipment
        ):
            return []
        return [held.talent for held in self.in_play.stats.own_talents.values()]

    @cached_property
    def riggings(self) -> list[tuple[str, str]]:
        """(value, label) of each improvement that it can have."""
        content = self.build.content
        return [
            (value, f"{talent.name}: {described(content, effect)}")
            for talent in self._talents
            if talent.rigs
            for value, effect in rigging.choices(content, talent, self.piece.entry).items()
        ]

    @property
    def tinkerings(self) -> Iterator[tuple[Talent, bool]]:
        """Each talent that adds hard points, and whether it has."""
        done = tinkered_by(self.build.content, self.piece.item)
        yield from ((talent, True) for talent in done)
        yield from ((one, False) for one in self._talents if one.hard_points and one not in done)

    @property
    def is_implant(self) -> bool:
        entry = self.piece.entry
        return self.build.kind != "ship" and isinstance(entry, Equipment) and entry.cybernetic

    @property
    def implant_breaches(self) -> list[Breach]:
        return list(limits.implant_breaches(self.build))

    @property
    def damage(self) -> int:
        return wear.level_of(self.piece.item)

    @property
    def damage_levels(self) -> list[tuple[int, str]]:
        entry = self.piece.entry
        if self.build.kind == "ship" or not isinstance(entry, Weapon) or entry.is_used_up:
            return []
        labels = (
            ": ".join(filter(None, two)) for two in zip(wear.LEVELS, wear.EFFECTS, strict=True)
        )
        return list(enumerate(labels))


@dataclass(frozen=True, kw_only=True)
class ImplantsShown:
    count: int
    cap: Value
    are_down: bool


@dataclass(frozen=True, kw_only=True)
class GearPanel(Panel):
    in_play: InPlay

    @property
    def cards(self) -> list[HostCard]:
        build = self.in_play.build
        return [HostCard(self.in_play, build, piece) for piece in pieces(build)]

    @property
    def implants(self) -> ImplantsShown | None:
        build = self.in_play.build
        if build.kind == "ship" or not benefits.implants(build):
            return None
        return ImplantsShown(
            count=len(benefits.implants(build)),
            cap=limits.implant_cap(self.in_play.stats),
            are_down=benefits.are_implants_down(build),
        )

    @property
    def tray(self) -> TrayShown | None:
        """The pool builder, while it holds the check for a mod on the character's own gear."""
        if self.in_play.build.kind == "ship" or self.in_play.state.tray.kind != "mod":
            return None
        tray = shown_tray(self.in_play)
        return tray if tray.check.job else None

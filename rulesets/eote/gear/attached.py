"""The attachments that an item has or is, their mods, and the hard points that they take."""

from collections.abc import Iterator
from dataclasses import dataclass

from rulesets.core import Content, Entry, Item
from rulesets.core.build import Fitting, Mod
from rulesets.core.gear.pieces import Piece
from rulesets.core.text import counted
from rulesets.core.traits import split
from rulesets.eote.models.attachments import Attachment
from rulesets.eote.models.equipment import Weapon
from rulesets.eote.models.mods import Effect, Option
from rulesets.eote.models.talents import Talent

# It follows the mod whose check ruined the attachment, which then stays in place and does nothing.
RUINED = Mod(option="is ruined", failed=True)


@dataclass(frozen=True, slots=True)
class Applied:
    """An effect that is in force, `times` over. `source` is what its line of working is called."""

    source: str
    key: str  # tells it from every other effect in the rules
    effect: Effect
    times: int = 1

    @property
    def amount(self) -> int:
        return self.effect.amount * self.times


@dataclass(frozen=True)
class Attached:
    """An attachment with its mods. `item` is what it is fitted to or, if it is loose, itself.

    With no `fitting`, the mods are the item's own. So they are for a crystal that `is_built_in`,
    whose base mods are already in its lightsaber's numbers.
    """

    item: Item
    entry: Attachment
    fitting: Fitting | None = None
    is_built_in: bool = False

    @property
    def name(self) -> str:
        if self.is_built_in:
            return self.entry.name
        return (self.fitting or self.item).name

    @property
    def mods(self) -> tuple[Mod, ...]:
        return (self.fitting or self.item).mods

    @property
    def is_ruined(self) -> bool:
        return RUINED in self.mods

    def installed(self, option: Option) -> int:
        """No more count than the rules now offer."""
        count = sum(mod.option == option.id and not mod.failed for mod in self.mods)
        return min(count, option.times)

    def unrolled(self, option: Option) -> int:
        """How many of those installed were typed in, or recorded by hand."""
        rolled = sum(mod.option == option.id and mod.rolled and not mod.failed for mod in self.mods)
        return max(self.installed(option) - rolled, 0)

    def lost(self, option: Option) -> int:
        return sum(mod.option == option.id and mod.failed for mod in self.mods)

    def left(self, option: Option) -> int:
        """How many may still be tried."""
        return max(option.times - self.installed(option) - self.lost(option), 0)

    @property
    def mod_count(self) -> int:
        return sum(map(self.installed, self.entry.options))

    @property
    def strays(self) -> list[str]:
        """The ids of mods that it has more of than its entry offers, as after a GM's edit."""
        offered = {option.id: option.times for option in self.entry.options}
        held = [mod.option for mod in self.mods if not mod.failed]
        return [one for one in dict.fromkeys(held) if held.count(one) > offered.get(one, 0)]

    def effects(self) -> Iterator[Applied]:
        if self.is_ruined:
            return
        entry = self.entry
        if not self.is_built_in:
            for place, effect in enumerate(entry.base_mods):
                yield Applied(self.name, f"{entry.key}-{place}", effect)
        for place, option in enumerate(entry.options, len(entry.base_mods)):
            if times := self.installed(option):
                source = f"{self.name}, {counted(times, 'mod')}"
                yield Applied(source, f"{entry.key}-{place}", option, times)

    def with_mods(self, mods: tuple[Mod, ...]) -> Item:
        """Its item, with these in place of its mods."""
        if self.fitting is None:
            return self.item.but(mods=mods)
        fittings = list(self.item.fittings)
        fittings[fittings.index(self.fitting)] = self.fitting.but(mods=mods)
        return self.item.but(fittings=tuple(fittings))


def entry_of(content: Content, fitting: Fitting) -> Entry | None:
    """An attachment, or a talent that has added a hard point."""
    kind, key, _ = split(fitting.key)
    return content.find(kind, key)


def attached_to(content: Content, piece: Piece[Entry]) -> list[Attached]:
    """What is fitted to a piece. Any that the rules lack are passed over."""
    found = []
    base = piece.base
    if isinstance(base, Weapon) and base.crystal:
        found.append(Attached(piece.item, content.of(Attachment)[base.crystal], is_built_in=True))
    for fitting in piece.item.fittings:
        entry = entry_of(content, fitting)
        if isinstance(entry, Attachment):
            found.append(Attached(piece.item, entry, fitting))
    return found


def attachments_in(content: Content, piece: Piece[Entry]) -> list[Attached]:
    """As `attached_to`, but an attachment that is an item of its own counts too."""
    if isinstance(piece.entry, Attachment):
        return [Attached(piece.item, content.of(Attachment)[split(piece.item.key).key])]
    return attached_to(content, piece)


def tinkered_by(content: Content, item: Item) -> list[Talent]:
    """The talents that have given an item more hard points."""
    entries = (entry_of(content, fitting) for fitting in item.fittings)
    return [entry for entry in entries if isinstance(entry, Talent)]


def points_taken(attachments: list[Attached]) -> int:
    return sum(one.entry.hard_points for one in attachments)


def lacks_crystal(content: Content, piece: Piece[Entry]) -> bool:
    """Whether it is a lightsaber that has no crystal, or only a ruined one."""
    base = piece.base
    if not (isinstance(base, Weapon) and (base.needs_crystal or base.crystal)):
        return False
    return not any(one.entry.crystal and not one.is_ruined for one in attached_to(content, piece))

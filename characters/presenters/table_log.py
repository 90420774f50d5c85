"""The table's log: attacks, rolls from sheets and the table's own lines, newest first."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property, partial
from typing import NamedTuple

from characters.access import visible_rolls
from characters.models import LoggedAttack, PlayEvent, Roll, table_sql
from characters.models.encounter import Logged
from characters.models.table_sql import RollLine
from characters.presenters.attacks import AttackCard, attack_card
from characters.presenters.gm_screen import Screen
from characters.presenters.parts import Stamps
from characters.queries.attacks import may_see
from characters.queries.fights import LoadedFight
from rulesets.core.play import Rolled

LOG_LENGTH = 40


@dataclass(frozen=True, slots=True)
class Entry:
    """A `roll`, one of the table's own `line`s, or an `attack`'s id."""

    id: str
    stamp: str
    at: datetime
    roll: RollLine | None = None
    line: Logged | None = None
    may_undo: bool = False
    attack: int = 0
    card: AttackCard | None = None  # of an attack that is to be drawn


class Log:
    def __init__(self, screen: Screen) -> None:
        self.screen = screen

    @cached_property
    def waiting(self) -> list[AttackCard]:
        if not self.screen.waiting:
            return []
        at = self.screen.whole_fight
        return [attack_card(at, one) for one in self.screen.waiting if may_see(at, one.attack)]

    @cached_property
    def entries(self) -> list[Entry]:
        found = [*self._rolls(), *self._lines(), *self._attacks()]
        found.sort(key=lambda entry: (entry.at, entry.id), reverse=True)
        latest = found[:LOG_LENGTH]
        held = {entry.id for entry in latest if self.screen.stamps.is_held(entry.stamp)}
        cards = self._cards([one.attack for one in latest if one.attack and one.id not in held])
        shown = []
        for entry in latest:
            if entry.attack in cards:
                shown.append(replace(entry, card=cards[entry.attack]))
            elif entry.id in held or not entry.attack:
                shown.append(entry)
        return shown

    @cached_property
    def stamps(self) -> list[str]:
        return [entry.stamp for entry in self.entries]

    @property
    def newest(self) -> Entry | None:
        """With its card, if it is an attack."""
        if not self.entries:
            return None
        entry = self.entries[0]
        if entry.attack and entry.card is None:
            return replace(entry, card=self._cards([entry.attack]).get(entry.attack))
        return entry

    @property
    def undoable(self) -> int:
        """The move for the Undo beside Next, which must not seem to take back a later roll."""
        stored = self.screen.stored
        if not (self.screen.is_gm and stored.undo):
            return 0
        is_silent = not stored.log or stored.log[-1].move != stored.moves
        return stored.moves if is_silent or self.entries[0].may_undo else 0

    def _rolls(self) -> list[Entry]:
        screen = self.screen
        is_gm = screen.is_gm
        user_id = screen.venue.user.pk
        entries = screen.read("rolls", partial(self._read_rolls, for_gms=True))
        # Players share the GMs' reading, unless rolls that none of them may see take up its room.
        if not is_gm and any(one.roll and one.roll.is_for_gms_alone for one in entries):
            entries = screen.read("rolls for players", partial(self._read_rolls, for_gms=False))
        return [one for one in entries if is_gm or (one.roll and one.roll.is_seen_by(user_id))]

    def _read_rolls(self, *, for_gms: bool) -> list[Entry]:
        screen = self.screen
        stamps = Stamps()
        return [
            Entry(f"log-{roll.id.replace('-', '')}", stamps.of(roll.id, roll[2:]), roll.at, roll)
            for roll in table_sql.latest_rolls(
                screen.campaign.pk, for_gms=for_gms, limit=LOG_LENGTH
            )
        ]

    def _lines(self) -> Iterator[Entry]:
        screen = self.screen
        stored = screen.stored
        lines = [line for line in stored.log if screen.is_gm or not line.secret][-LOG_LENGTH:]
        undone = self._undone_on_sheets(lines)
        for line in lines:
            if line.event in undone:
                line = line.model_copy(update={"undone": True})
            if line.detail and not screen.is_gm:
                line = line.model_copy(update={"detail": ""})
            is_last = bool(screen.is_gm and stored.undo and line.move == stored.moves)
            may_undo = is_last and not line.undone
            stamp = screen.stamps.of("line", line.move, line.text, line.undone, may_undo)
            yield Entry(f"log-{line.move}", stamp, line.at, line=line, may_undo=may_undo)

    def _undone_on_sheets(self, lines: list[Logged]) -> set[int]:
        hits = [line.event for line in lines if line.event]
        if not hits:
            return set()
        events = PlayEvent.objects.filter(pk__in=hits, character__campaign=self.screen.campaign)
        return set(events.exclude(undone_at=None).values_list("pk", flat=True))

    def _attacks(self) -> Iterator[Entry]:
        screen = self.screen
        latest = partial(table_sql.latest_attacks, screen.campaign.pk, limit=LOG_LENGTH)
        for pk, at, version in screen.read("attacks", latest):
            stamp = screen.stamps.of("attack", pk, version, screen.rights)
            yield Entry(f"log-attack-{pk}", stamp, at, attack=pk)

    def _cards(self, ids: list[int]) -> dict[int, AttackCard]:
        """Of those attacks that the viewer may see."""
        if not ids:
            return {}
        found = list(self.screen.venue.attacks.filter(pk__in=ids, waiting=False))
        at = self.screen.fight_among(who for logged in found for who in _named_in(logged))
        return {one.pk: attack_card(at, one) for one in found if may_see(at, one.attack)}


def _named_in(logged: LoggedAttack) -> list[str]:
    """The ids that decide who may see and undo an attack that has ended."""
    attack = logged.attack
    pressed = [who for press in logged.presses for who in press["by"]]
    stepped = [step.who for step in attack.steps]
    return [*attack.ends, attack.waits_for, *pressed, *stepped, *(row.tells for row in attack.rows)]


class StepRoll(NamedTuple):
    """A roll in an attack. A sheet's is also `logged`, and can be opened."""

    rolled: Rolled
    logged: Roll | None = None


def rolls_in(at: LoadedFight, logged: LoggedAttack) -> list[StepRoll]:
    """Those that the viewer may see, in order."""
    stored = visible_rolls(at.venue.user).filter(pk__in=logged.rolls.values())
    by_id = {str(roll.pk): roll for roll in stored}
    found = []
    for step in logged.attack.steps:
        if roll := by_id.get(logged.rolls.get(step.key, "")):
            found.append(StepRoll(roll.rolled, roll))
        elif step.roll and step.key not in logged.rolls and at.knows(step.who):
            found.append(StepRoll(step.roll))
    return found

"""A sheet's Log tab. The lines of one attack are drawn together, under what became of it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby

from characters.access import CharacterAccess
from characters.models import LoggedAttack, PlayEvent
from characters.queries.attacks import headline
from characters.queries.play_log import log_of
from rulesets.core.play import Panel


@dataclass(frozen=True)
class LogLine:
    event: PlayEvent
    note: str


@dataclass(frozen=True, kw_only=True)
class LogEntry:
    """One action, or the steps of one `attack` in the order that they were taken."""

    lines: Sequence[LogLine]
    attack: LoggedAttack | None = None
    title: str = ""
    outcome: str = ""

    @property
    def latest(self) -> PlayEvent:
        return self.lines[-1].event

    @property
    def first(self) -> PlayEvent:
        """Its actor signs the entry, since a later line may be only the GM's nod."""
        return self.lines[0].event

    @property
    def is_undone(self) -> bool:
        return bool(self.attack.undone_at if self.attack else self.latest.undone_at)


@dataclass(frozen=True, kw_only=True)
class LogPanel(Panel):
    entries: Sequence[LogEntry]


def log_panel(viewer: CharacterAccess) -> LogPanel:
    return LogPanel(entries=log_entries(viewer, log_of(viewer)))


def log_entries(viewer: CharacterAccess, events: Iterable[PlayEvent]) -> list[LogEntry]:
    entries = []
    for logged, run in groupby(events, key=lambda event: event.attack):
        if logged and _may_read(viewer, logged):
            entries.append(_attack_entry(logged, list(run)[::-1]))
        else:
            entries += [LogEntry(lines=[LogLine(event, event.note)]) for event in run]
    return entries


def _may_read(viewer: CharacterAccess, logged: LoggedAttack) -> bool:
    if logged.campaign_id != viewer.character.campaign_id:
        return False
    attack = logged.attack
    is_an_end = viewer.edits and str(viewer.character.pk) in attack.ends
    return viewer.is_gm or is_an_end or not attack.secret


def _attack_entry(logged: LoggedAttack, events: Sequence[PlayEvent]) -> LogEntry:
    """A note ends with the verdict of its day, which a point spent since may have overturned."""
    attack = logged.attack
    title = headline(attack)
    return LogEntry(
        lines=[LogLine(event, event.note.partition(title)[0].strip()) for event in events],
        attack=logged,
        title=title,
        outcome="Not settled" if attack.waiting else attack.verdict,
    )

"""What an attack alters in a fight, field by field, so that it can be taken back."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, Literal, Self

from rulesets.core.encounter import Fight, Foe
from rulesets.core.errors import BadInput
from rulesets.core.play import State

# A sheet's play state, a stat line's numbers, the party's play state, and `Encounter.own`.
Where = Literal["sheet", "foe", "shared", "own"]


class Change(State):
    """The same fields of one place, before and after. It is stored, so its names are permanent."""

    where: Where
    who: str = ""
    before: dict[str, Any]
    after: dict[str, Any]

    @property
    def inverse(self) -> Self:
        return self.but(before=self.after, after=self.before)


def _stat_line(fight: Fight, who: str) -> Foe | None:
    return next((foe for foe in fight.encounter.foes if foe.id == who), None)


def _fields(fight: Fight, where: Where, who: str) -> Mapping[str, Any] | None:
    """All that a place holds, or None if it has left the fight."""
    if where == "shared":
        return fight.shared
    if where == "own":
        return fight.encounter.own
    if where == "sheet":
        return fight.builds[who].play if who in fight.builds else None
    foe = _stat_line(fight, who)
    return foe.stats if foe else None


def _difference(
    where: Where, who: str, old: Mapping[str, Any], new: Mapping[str, Any]
) -> list[Change]:
    after = {name: value for name, value in new.items() if old[name] != value}
    if not after:
        return []
    return [Change(where=where, who=who, before={name: old[name] for name in after}, after=after)]


def state_changes(fight: Fight, where: Where, who: str, state: State | None) -> list[Change]:
    """How a new state differs from the one in the fight: one change, or none."""
    if state is None:
        return []
    # Through the model, so that defaults which were never stored do not count as changes.
    old = type(state).model_validate(_fields(fight, where, who))
    return _difference(where, who, old.model_dump(mode="json"), state.model_dump(mode="json"))


def stat_changes(foe: Foe, stats: Mapping[str, int]) -> list[Change]:
    return _difference("foe", foe.id, {name: foe[name] for name in stats}, stats)


def write(fight: Fight, change: Change) -> None:
    """Make the fields read as they do after the change. A place that has left is passed over."""
    old = _fields(fight, change.where, change.who)
    if old is None:
        return
    new = {**old, **change.after}
    if change.where == "shared":
        fight.shared = new
    elif change.where == "own":
        fight.encounter.own = new
    elif change.where == "sheet":
        fight.builds = {**fight.builds, change.who: replace(fight.builds[change.who], play=new)}
    elif foe := _stat_line(fight, change.who):
        foe.stats = new


def take_back(fight: Fight, changes: Sequence[Change]) -> list[Change]:
    """Reverse changes, unless that would wipe out something later. Returns what it wrote."""
    inverses = [change.inverse for change in reversed(changes)]
    for inverse in inverses:
        now = _fields(fight, inverse.where, inverse.who)
        if now is not None and any(now.get(name) != was for name, was in inverse.before.items()):
            name = _name(fight, inverse)
            raise BadInput(
                f"{name} changed after this attack, so it stands. "
                "First undo what came after it, or have things set by hand."
            )
        write(fight, inverse)
    return inverses


def _name(fight: Fight, change: Change) -> str:
    if change.where == "sheet":
        return fight.builds[change.who].name
    foe = _stat_line(fight, change.who)
    return foe.name if foe and not foe.hidden else "The fight"

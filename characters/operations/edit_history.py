"""The steps that the builder's Undo and Redo take. The caller holds the character's lock.

A draft or a basket is seen as named parts, such as `name` or `trait:skill:dodge`. A step lists
the parts that an edit changed, each with its value before and after. Secret notes are never a part.
"""

import json
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from characters.models import Character, EditHistory
from characters.models.sql import row_with_id
from characters.operations.sql import save_fields
from characters.queries.advances import digest

MOST_STEPS = 50
MOST_TEXT = 200_000  # characters of JSON; the latest step is kept whatever its size
MOST_KEYS = 100

Parts = dict[str, Any]
Fits = Callable[[str, Any], bool]  # whether a part may still take a value


@dataclass(frozen=True)
class EditStep:
    """`changes` lists [part, before, after], with None for a part that is absent.

    `order` is the order of all parts before a step that removed some. `run` names a run of typing.
    """

    label: str
    changes: list[list[Any]]
    order: list[str] = field(default_factory=list)
    preset: str = ""  # the field, where the step was a template or the like
    run: str = ""


@dataclass(frozen=True)
class Move:
    """The parts that Undo or Redo wants, and those that it left since they had changed."""

    label: str
    parts: Parts
    moved: list[str]
    left: list[str]


class History:
    """A character's `EditHistory`, changed in memory until `save`."""

    def __init__(self, character: Character) -> None:
        self._row = row_with_id(EditHistory, character.pk) or EditHistory(character=character)
        # Words that were deleted must not come back for a new player or GM, and a draft's
        # steps mean nothing to a basket.
        audience = digest(
            character.is_draft, character.owner_id, character.campaign_id, character.visibility
        )
        if self._row.audience != audience:
            self._row.audience = audience
            self.clear()

    @property
    def to_undo(self) -> EditStep | None:
        return EditStep(**self._row.done[-1]) if self._row.done else None

    @property
    def to_redo(self) -> EditStep | None:
        return EditStep(**self._row.undone[-1]) if self._row.undone else None

    def has_seen(self, key: str) -> bool:
        """Whether a save with this key has already been made."""
        return digest(key) in self._row.keys

    def clear(self) -> None:
        self._row.done = []
        self._row.undone = []

    def record(
        self, label: str, before: Parts, after: Parts, preset: str = "", run: str = ""
    ) -> None:
        """Add a step for an edit, which leaves nothing to redo."""
        if before == after:
            return
        last = self.to_undo
        if run and last and last.run == run and not self._row.undone:
            # A run of typing is one step, so this edit takes the place of the last.
            before = _move(last, before, lambda part, value: True, backwards=True).parts
            self._row.done.pop()
        self._row.undone = []
        changes = [
            [part, before.get(part), after.get(part)]
            for part in {**after, **before}
            if before.get(part) != after.get(part)
        ]
        if changes:
            order = list(before) if before.keys() - after.keys() else []
            self._row.done.append(vars(EditStep(label, changes, order, preset, run)))
        self._trim()

    def _trim(self) -> None:
        done = self._row.done[-MOST_STEPS:]
        while len(done) > 1 and len(json.dumps(done, ensure_ascii=False)) > MOST_TEXT:
            done.pop(0)
        self._row.done = done

    def take(self, parts: Parts, fits: Fits, *, backwards: bool) -> Move | None:
        """Undo or redo one step. What cannot be moved any more is dropped from it."""
        source = self._row.undone
        target = self._row.done
        if backwards:
            source, target = target, source
        if not source:
            return None
        step = EditStep(**source.pop())
        move = _move(step, parts, fits, backwards=backwards)
        changes = [change for change in step.changes if change[0] in move.moved]
        if changes:
            target.append(vars(EditStep(step.label, changes, step.order, step.preset)))
        return move

    def save(self, key: str = "") -> None:
        if key:
            self._row.keys = [*self._row.keys, digest(key)][-MOST_KEYS:]
        if self._row._state.adding:
            self._row.save(force_insert=True)
        else:
            save_fields(self._row, "audience", "done", "undone", "keys")


def _move(step: EditStep, parts: Parts, fits: Fits, *, backwards: bool) -> Move:
    result = dict(parts)
    moved = []
    left = []
    for part, before, after in step.changes:
        if backwards:
            before, after = after, before
        if parts.get(part) == before and fits(part, after):
            result[part] = after
            moved.append(part)
        else:
            left.append(part)
    order = list(result)
    if backwards:
        order = step.order + order
    wanted = {part: result[part] for part in order if result.get(part) is not None}
    return Move(step.label, wanted, moved, left)

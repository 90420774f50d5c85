"""Saving a draft or a basket, a field at a time. An illegal result always saves."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from django.db import transaction

from characters.access import CharacterAccess, Need
from characters.models import Basket, Character
from characters.operations.drafts_and_baskets import Editable, OpenBasket, OpenDraft
from characters.operations.edit_history import History
from characters.operations.locks import lock_character, require_active
from characters.queries.edit_words import name_of_edit, swept_away
from rulesets.core import BadInput
from rulesets.core.choices import Bench, Control, Text

Edits = Sequence[tuple[str, str]]
UNDO = "undo"
REDO = "redo"


class Stale(BadInput):
    """The page that sent an edit no longer shows what is stored."""


class ShownField(Protocol):
    """A field as the builder shows it. `value` is written as the page would send it."""

    @property
    def label(self) -> str: ...

    @property
    def control(self) -> Control: ...

    @property
    def value(self) -> str: ...


# Looks a field up by name on the step that a page has open. It gives None for a button.
FindField = Callable[[Character, Bench, str], ShownField | None]


@dataclass(frozen=True)
class Page:
    """The builder page that sent an edit, and what it was showing."""

    token: str = ""  # an open page's own
    revision: int | None = None  # the last that it was shown
    find_field: FindField | None = None
    was: str | None = None  # what the edited control showed before; empty for a button
    key: str = ""  # the same each time that one save is sent
    run: str = ""  # the same throughout a run of typing in one box

    def is_behind(self, revision: int, editor: str) -> bool:
        """A page whose last reply was lost has missed only its own edit, which does not count."""
        if self.revision in (None, revision):
            return False
        return not self.token or self.token != editor


NO_PAGE = Page()


@dataclass
class Edited:
    """What a save did, for the reply to show. `errors` are by field."""

    character: Character
    before: Bench
    after: Bench
    revision: int
    basket: Basket | None
    history: History
    caught_up: bool  # whether the page was showing `before`
    behind: bool  # whether it had missed an edit from elsewhere
    errors: dict[str, str] = field(default_factory=dict)
    clashes: dict[str, str] = field(default_factory=dict)  # refused fields, with what they hold
    swept: str = ""  # a sentence on the other choices that the edit replaced


def require_draft(character: Character) -> None:
    if not character.is_draft:
        raise Stale(f"{character} has been approved, so further changes are advances.")


@transaction.atomic
def edit_draft(character_access: CharacterAccess, edits: Edits, page: Page = NO_PAGE) -> Edited:
    character_access = lock_character(character_access, Need.EDIT, campaign=False)
    character = character_access.character
    require_draft(character)
    return _carry_out(OpenDraft(character, secrets=character_access.manages), edits, page)


@transaction.atomic
def edit_basket(
    character_access: CharacterAccess, payer: Character, edits: Edits, page: Page = NO_PAGE
) -> Edited:
    character = lock_character(character_access, Need.EDIT, campaign=False).character
    require_active(character)
    return _carry_out(OpenBasket(character, payer), edits, page)


def _carry_out(editable: Editable, edits: Edits, page: Page) -> Edited:
    edited = Edited(
        editable.character,
        before=editable.bench,
        after=editable.bench,
        revision=editable.revision,
        basket=editable.basket,
        history=History(editable.character),
        caught_up=page.revision == editable.revision,
        behind=page.is_behind(editable.revision, editable.editor),
    )
    if edited.history.has_seen(page.key):
        return edited
    if edited.behind:
        _refuse_clashes(editable, edits, page, edited)
        if edited.errors:
            return edited
    if len(edits) == 1 and edits[0][0] in (UNDO, REDO):
        _undo_or_redo(editable, edits[0][0], edited)
    else:
        _apply(editable, edits, page, edited)
        if edits and len(edited.errors) == len(edits):
            return edited
    # A page that was behind stays so until it hears the reply.
    editable.save(editor="" if edited.behind else page.token)
    edited.history.save(page.key)
    edited.after = editable.bench
    edited.revision = editable.revision
    return edited


def _refuse_clashes(editable: Editable, edits: Edits, page: Page, edited: Edited) -> None:
    """A page that is behind may still set a field that nobody else has changed."""
    if page.was is None or page.find_field is None:
        raise Stale("This was changed on another page, so your last change was not saved.")
    for name, value in edits:
        shown = page.find_field(editable.character, editable.bench, name)
        stored = editable.own_value(name)
        if stored is None and shown:
            stored = shown.value
        if stored is None:
            edited.errors[name] = "This was changed on another page, so that did nothing."
            continue
        any_case = bool(shown and isinstance(shown.control, Text) and shown.control.short)
        if not any(_reads_as(stored, text, any_case) for text in (page.was, value)):
            what = shown.label if shown else "That"
            edited.errors[name] = f"{what} was changed on another page, so yours was not saved."
            edited.clashes[name] = stored


def _reads_as(stored: str, typed: str, any_case: bool) -> bool:
    """Whether two texts match, given that stored text has been tidied and typed text has not."""
    if any_case:
        stored = stored.casefold()
        typed = typed.casefold()
    return "".join(stored.split()) == "".join(typed.split())


def _apply(editable: Editable, edits: Edits, page: Page, edited: Edited) -> None:
    """Each edit in turn, as one step. One that cannot be read is reported; the others count."""
    parts = editable.parts()
    applied = []
    for name, value in edits:
        try:
            if name in (UNDO, REDO):
                raise BadInput(f"Your changes were saved first. Press {name.capitalize()} again.")
            editable.edit(name, value)
        except BadInput as error:
            edited.errors[name] = str(error)
        else:
            applied.append((name, value))
    if not applied:
        return
    name, value = applied[0]
    before = edited.before.build
    after = editable.bench.build
    last = edited.history.to_undo
    preset = name if name in after.ruleset.presets else ""
    is_trying_presets = preset and last and last.preset == preset
    if not is_trying_presets:
        edited.swept = swept_away(before, after, name)
    label = "Several changes"
    if len(applied) == 1:
        label = name_of_edit(before, after, name, value)
    edited.history.record(label, parts, editable.parts(), preset=preset, run=page.run)


def _undo_or_redo(editable: Editable, way: str, edited: Edited) -> None:
    move = edited.history.take(editable.parts(), editable.fits, backwards=way == UNDO)
    if move is None:
        edited.errors[way] = f"There is nothing to {way}."
        return
    editable.restore(move.parts)
    if move.left:
        how_much = "all of " if move.moved else ""
        edited.errors[way] = (
            f"Could not {way} {how_much}“{move.label}”, because it was changed elsewhere since."
        )

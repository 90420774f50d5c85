"""Adding, editing and removing one item: in a draft, in play, or by asking the GM."""

from dataclasses import dataclass, replace
from uuid import UUID

from django.db import transaction

from characters.access import CharacterAccess, Need
from characters.models import AdvanceRequest, Character
from characters.models.ledger import NOTE_LENGTH
from characters.operations import approvals, mail, notices, play
from characters.operations.character_rows import touch
from characters.operations.drafts_and_baskets import OpenDraft
from characters.operations.edit_history import History
from characters.operations.editing import require_draft
from characters.operations.item_changes import follow, post_change
from characters.operations.ledger import client_key
from characters.operations.locks import lock_character, require_active
from characters.queries.advances import digest
from characters.queries.builds import Loaded, load
from characters.queries.item_requests import Waiting, numbers_wait, quote_for, waiting_changes
from rulesets.core import BadInput, Build
from rulesets.core.choices import Bench
from rulesets.core.gear import stacks
from rulesets.core.gear.catalogue import wares
from rulesets.core.gear.changes import ItemChange, changed, name_clash
from rulesets.core.gear.own_numbers import has_same_numbers
from rulesets.core.gear.pieces import listed_entry
from rulesets.core.gear.stacks import Gear
from rulesets.core.play import Params
from rulesets.core.text import paragraphs


@dataclass(frozen=True)
class Saved:
    """`name` is the item's now. `told` says what took effect, and `request` is what must wait.

    An earlier request about the item was withdrawn, or else `still_waits`.
    """

    name: str
    told: str = ""
    request: AdvanceRequest | None = None
    withdrew: bool = False
    still_waits: bool = False


def _own_key(key: str) -> str:
    """Its events and requests must not be mistaken for others that were sent with the same key."""
    return digest("item", client_key(key))


@transaction.atomic
def save_item(
    character_access: CharacterAccess,
    change: ItemChange,
    *,
    key: str = "",
    note: str = "",
    replaces: UUID | None = None,
) -> Saved:
    """Make a change to the stack that was read as `change.before`, or add a new item.

    `note` is for the GM, if it must wait. `replaces` is a request that the user was revising, which
    is withdrawn even if the numbers are now left as they are.
    """
    key = _own_key(key)
    if character_access.character.is_draft:
        return _save_in_draft(character_access, change, key)
    character_access = lock_character(character_access, Need.EDIT)
    character = character_access.character
    sent = character.requests.filter(key=key).first()
    if sent or character.events.filter(key=key).exists():
        return Saved(change.after.name, request=sent)
    require_active(character)
    loaded = load(character)
    _require_possible(loaded.build, change)
    earlier = [one for one in waiting_changes(character) if _is_about(one, change, replaces)]
    if change.has_numbers and numbers_wait(character_access):
        return _ask(character_access, loaded, change, earlier, key=key, note=note)
    saved = Saved(change.after.name)
    if not _changes_nothing(change):
        made = post_change(loaded, change, character_access.user, key=key)
        saved = Saved(made.after.name, made.told(loaded.build.rules))
        if made.has_numbers and character_access.is_gm:
            news = f"{character_access.user} changed the gear of {character}. {saved.told}."
            notices.tell_of_character(character, character_access.user, news)
    for one in earlier:
        if change.has_numbers or one.request.pk == replaces:
            _withdraw(character_access, one)
            saved = replace(saved, withdrew=True)
        else:
            saved = replace(saved, still_waits=True)
            if change.before and change.after.quantity == change.before.quantity:
                follow(one, saved.name)
    return saved


def _require_possible(build: Build, change: ItemChange) -> None:
    if not build.ruleset.has_gear:
        raise BadInput(f"{build.ruleset.name} has no gear.")
    if change.before:
        stack = stacks.find(build.gear, change.before.name, build.name)
        if stack != change.before:
            raise BadInput(f"{stack.name} has just changed, so nothing was saved. Send it again.")
        stacks.take(build.gear, stack, change.after.quantity)  # which refuses too many
    if clash := name_clash(build, change):
        raise BadInput(clash)


def _changes_nothing(change: ItemChange) -> bool:
    before = change.before
    return before is not None and change.after.but(quantity=before.quantity) == before


def _is_about(waiting: Waiting, change: ItemChange, replaces: UUID | None) -> bool:
    if waiting.request.pk == replaces:
        return True
    if change.before:
        return not waiting.is_new and waiting.name == change.before.name
    return waiting.is_new and waiting.name == change.after.name


def _withdraw(character_access: CharacterAccess, waiting: Waiting) -> None:
    why = f"A later change to {waiting.name} took its place."
    approvals.close(waiting.request, AdvanceRequest.Status.WITHDRAWN, character_access.user, why)
    touch(character_access.character)


def _ask(
    character_access: CharacterAccess,
    loaded: Loaded,
    change: ItemChange,
    earlier: list[Waiting],
    *,
    key: str,
    note: str,
) -> Saved:
    """Change the name and the note at once, and send the numbers to the GM."""
    character = character_access.character
    note = paragraphs(note, NOTE_LENGTH, "The note for the GM")
    changed(loaded.build, change)  # which refuses it if there is no room
    change, told = _words_first(character_access, loaded, change, key)
    quote = quote_for(loaded.build.rules, change)
    request = None
    for one in earlier:
        if _asks_the_same(one, change, note) and one.request.quote["changes"] == quote["changes"]:
            follow(one, change.name)
            request = one.request
        else:
            _withdraw(character_access, one)
    if request is None:
        request = AdvanceRequest.objects.create(
            kind=AdvanceRequest.Kind.GEAR,
            character=character,
            payer=character,
            campaign=character.campaign,
            key=key,
            quote=quote,
            note=note,
            requested_by=character_access.user,
        )
        touch(character)
        mail.tell_of_request(request)
    return Saved(change.name, told, request)


def _words_first(
    character_access: CharacterAccess, loaded: Loaded, change: ItemChange, key: str
) -> tuple[ItemChange, str]:
    """Carry out a change of name and note. Gives what is left to do, and what was done.

    The name of the entry that it is to become would mislead until then, so that waits too.
    """
    stack = change.before
    wanted = change.after
    if stack is None:
        return change, ""
    listed = listed_entry(loaded.build.rules, wanted)
    name_waits = listed is not None and wanted.key != stack.key and wanted.name == listed.name
    name = stack.name if name_waits else wanted.name
    if (name, wanted.note) == (stack.name, stack.note):
        return change, ""
    worded = stack.but(name=name, note=wanted.note, quantity=wanted.quantity)
    user = character_access.user
    made = post_change(loaded, ItemChange(before=stack, after=worded), user, key=key)
    build = load(loaded.character).build
    stack = stacks.find(build.gear, made.after.name, build.name)
    if not name_waits:
        wanted = wanted.but(name=stack.name)
    return ItemChange(before=stack, after=wanted), made.told(build.rules)


def _asks_the_same(waiting: Waiting, change: ItemChange, note: str) -> bool:
    asked = waiting.change.after
    wanted = change.after
    if note not in ("", waiting.request.note) or waiting.is_new != (change.before is None):
        return False
    if waiting.is_new:
        return asked == wanted
    is_the_same = has_same_numbers(asked, wanted) and asked.quantity == wanted.quantity
    return is_the_same and waiting.change.new_name == change.new_name


# Drafts


def _lock_draft(character_access: CharacterAccess) -> Character:
    character = lock_character(character_access, Need.EDIT, campaign=False).character
    require_draft(character)
    return character


def _save_in_draft(character_access: CharacterAccess, change: ItemChange, key: str) -> Saved:
    character = _lock_draft(character_access)
    history = History(character)
    if history.has_seen(key):
        return Saved(change.after.name)
    draft = OpenDraft(character, secrets=False)
    build = draft.bench.build
    change = _priced(build, change)
    _require_possible(build, change)
    if _changes_nothing(change):
        return Saved(change.after.name)
    result = changed(build, change)
    made = result.change
    if made.after.price != change.after.price and not build.as_is:
        raise BadInput(
            f"{build.name} has {made.after.name} at another price, and one stack has one price. "
            "Give this a name of its own."
        )
    verb = "Edit" if change.before else "Add"
    _store_draft(draft, history, result.gear, f"{verb} {made.after.name}", key)
    return Saved(made.after.name, made.told(build.rules))


def _priced(build: Build, change: ItemChange) -> ItemChange:
    """What is in the catalogue costs what it is listed at, or what was paid for it already."""
    item = change.after
    before = change.before
    if not item.key:
        return change
    if before and before.key == item.key:
        return change.but(after=item.but(price=before.price))
    return change.but(after=item.but(price=wares(build)[item.key].price or 0))


def _store_draft(draft: OpenDraft, history: History, gear: Gear, label: str, key: str) -> None:
    """As one step of the builder's Undo."""
    before = draft.parts()
    draft.bench = Bench(replace(draft.bench.build, gear=gear))
    history.record(label, before, draft.parts())
    draft.save(editor="")
    history.save(key)


@transaction.atomic
def remove_item(
    character_access: CharacterAccess, name: str, quantity: int, *, price: int = 0, key: str = ""
) -> None:
    """Give some of a stack up or, in play and with a `price` for each, sell them."""
    key = _own_key(key)
    if not character_access.character.is_draft:
        fields = {"item": name, "quantity": str(quantity), "price": str(price)}
        play.act(character_access, "gear-drop", Params(fields), key)
        return
    if price:
        raise BadInput("A draft sells nothing. What it puts back is simply not paid for.")
    character = _lock_draft(character_access)
    history = History(character)
    if not history.has_seen(key):
        draft = OpenDraft(character, secrets=False)
        build = draft.bench.build
        gear = stacks.take(build.gear, stacks.find(build.gear, name, build.name), quantity)
        _store_draft(draft, history, gear, f"Put back {name}", key)

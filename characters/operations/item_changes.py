"""Writing a change to an item in play, with its history. The caller holds the locks."""

from characters.models import AdvanceRequest, LedgerEntry, PlayEvent, User
from characters.models.ledger import NOTE_LENGTH, EntryDetails
from characters.models.play import ITEM_CHANGE, Place, PlayChange, dump_changes, read_changes
from characters.operations import play_changes
from characters.operations.ledger import client_key, post
from characters.queries.builds import Loaded
from characters.queries.item_requests import Waiting, waiting_changes
from rulesets.core import Item
from rulesets.core.gear.changes import Changed, ItemChange, changed
from rulesets.core.gear.stacks import count_changes, counts
from rulesets.core.ledger import Receipt
from rulesets.core.play import Outcome


def write_gear(loaded: Loaded, result: Changed) -> list[PlayChange]:
    """Store the gear and the play state, and say how they differ from what was there."""
    character = loaded.character
    everyone = {character.pk: loaded}
    outcome = Outcome(gear=result.gear, state=result.state)
    changes = play_changes.find_changes(loaded, everyone, outcome, None)
    play_changes.apply_changes(character, everyone, changes)
    play_changes.announce(character)
    return changes


def post_change(
    loaded: Loaded,
    change: ItemChange,
    actor: User,
    *,
    key: str = "",
    request: AdvanceRequest | None = None,
) -> ItemChange:
    """Carry a change out, log it, and give it as it was made. New numbers get a ledger entry."""
    build = loaded.build
    result = changed(build, change)
    made = result.change
    told = made.told(build.rules)
    changes = write_gear(loaded, result)
    entry = None
    if made.has_numbers:
        entry = post(
            loaded.character,
            build,
            Receipt(),
            LedgerEntry.Kind.GEAR,
            reason=told[:NOTE_LENGTH],
            actor=actor,
            request=request,
            details=EntryDetails(item_change=made.model_dump(mode="json")),
        )
    # On the sheet its player could undo it, so such a change is undone from the history.
    is_the_gms_word = entry is not None and loaded.character.owner_id not in (None, actor.pk)
    PlayEvent.objects.create(
        character=loaded.character,
        actor=actor,
        key=client_key(key),
        action=ITEM_CHANGE,
        note=f"{told}.",
        changes=dump_changes(changes),
        undoable=not is_the_gms_word,
        entry=entry,
    )
    return made


def follow(waiting: Waiting, name: str) -> None:
    """Keep a request with its item, which may have been renamed."""
    asked = waiting.change
    if asked.before and asked.before.name != name:
        renamed = ItemChange(before=asked.before.but(name=name), after=asked.after.but(name=name))
        waiting.request.quote["item_change"] = renamed.model_dump(mode="json")
        waiting.request.save(update_fields=["quote"])


def follow_undo(event: PlayEvent) -> None:
    """Once the sheet's Undo has taken a new name back, a request about the item has the old one."""
    if event.action != ITEM_CHANGE:
        return
    for change in read_changes(event.changes):
        if change.place is Place.GEAR:
            restored = [Item(**item) for item in change.before["items"]]
            undone = [Item(**item) for item in change.after["items"]]
            gone = counts(undone).keys() - counts(restored).keys()
            back = [name for name, gain in count_changes(undone, restored).items() if gain > 0]
            for waiting in waiting_changes(event.character):
                if back and waiting.name in gone:
                    follow(waiting, back[0])

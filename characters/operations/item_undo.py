"""Taking back a change of an item's numbers, from the history. The caller holds the locks."""

from django.utils import timezone

from characters.models import LedgerEntry, PlayEvent
from characters.operations.item_changes import write_gear
from characters.queries.builds import Loaded
from rulesets.core.gear.changes import ItemChange, taken_back


def is_item_change(entry: LedgerEntry) -> bool:
    return "item_change" in entry.details


def take_back(entry: LedgerEntry, loaded: Loaded) -> str:
    """Put the item back as it was, and say so. The caller posts the reversal."""
    build = loaded.build
    result = taken_back(build, ItemChange.model_validate(entry.details["item_change"]))
    write_gear(loaded, result)
    PlayEvent.objects.filter(entry=entry).update(undone_at=timezone.now(), undoable=False)
    change = result.change
    if change.before is None:
        return f"{build.name} is without {change.after.quantity} × {change.after.name} again."
    return f"{change.told(build.rules)}."

"""Keeping a user's data sets. Each operation locks the user first, and then any campaign."""

import hashlib
import json
from dataclasses import dataclass
from typing import Any, Literal
from uuid import UUID

from django.db import transaction
from django.utils import timezone

from characters.models import KeptDataSet, User
from characters.models.data_set import MAX_DATA_SETS, MAX_GUEST_DATA_SETS
from characters.operations.discards import erase_some, put_away
from characters.operations.rules import record_rules
from characters.queries.data_sets import own_entries, sets_of
from rulesets.core import BadInput, Rules
from rulesets.core.homebrew import with_entries
from rulesets.core.importing.data_sets import DataSet, rested_on
from rulesets.core.importing.reading import NAME_LENGTH
from rulesets.core.text import line

GONE = "That data set has been removed."


class NoRoom(BadInput):
    """The user has as many data sets as are allowed."""


@dataclass(frozen=True)
class Read:
    """A set that is ready to keep. `rules` are the book's with it, and with what it `borrowed`."""

    name: str
    found: DataSet
    rules: Rules
    borrowed: list[str]
    digest: str


@dataclass(frozen=True)
class Keeping:
    """What became of a set. `dropped` names what an older copy had, and this one lacks."""

    kept: KeptDataSet
    was: Literal["new", "the same", "replaced"]
    dropped: tuple[str, ...] = ()


def prepare(name: str, found: DataSet, beside: Rules) -> Read:
    """The slow half, which takes no lock. The set may name homebrew of the rules `beside` it."""
    game = beside.ruleset
    lenders = [entry for entry in beside.homebrew if not game.stock.find(entry.kind, entry.key)]
    borrowed = rested_on(found.entries, lenders)
    digest = hashlib.sha256(json.dumps([game.key, found.matches], sort_keys=True).encode())
    for entry in sorted(found.entries, key=lambda entry: entry.id):
        digest.update(entry.kind.encode() + entry.model_dump_json().encode())
    rules = with_entries(game.rules(), [*found.entries, *borrowed])
    return Read(name, found, rules, [entry.id for entry in borrowed], digest.hexdigest())


def lock_owner(user: User) -> User:
    """While it is held, none of the user's sets is replaced or removed."""
    # The weaker lock lets others go on writing rows that name this user.
    users = User.objects.select_for_update(no_key=True)
    owner = users.filter(pk=user.pk, deleted_at=None).first()
    if owner is None:
        raise BadInput("This account has been deleted.")
    return owner


def lock_set(user: User, set_id: UUID) -> KeptDataSet:
    kept = sets_of(lock_owner(user)).filter(pk=set_id).first()
    if kept is None:
        raise BadInput(GONE)
    return kept


def most_sets(user: User) -> int:
    return MAX_GUEST_DATA_SETS if user.is_guest else MAX_DATA_SETS


def require_room(user: User) -> None:
    if user.data_sets.count() < most_sets(user):
        return
    if user.is_guest:
        raise NoRoom(
            f"A guest can keep {MAX_GUEST_DATA_SETS} data set. Replace or remove yours, or create "
            f"an account, which keeps {MAX_DATA_SETS}."
        )
    raise NoRoom(f"You have {MAX_DATA_SETS} data sets, which is the limit. Remove one first.")


@transaction.atomic
def keep(user: User, read: Read, replacing: UUID | None = None) -> Keeping:
    """Keep a set, unless the user has it. It takes the place of an older copy of itself."""
    owner = lock_owner(user)
    sets = list(sets_of(owner, read.rules.ruleset))
    for kept in sets:
        if kept.digest == read.digest:
            return Keeping(kept, "the same")
    older = lock_set(owner, replacing) if replacing else _older_copy(sets, read)
    if older is None:
        require_room(owner)
        name = _free_name(read.name, sets)
        fields = _contents(owner, name, read, sets)
        return Keeping(KeptDataSet.objects.create(owner=owner, name=name, **fields), "new")
    ids = {entry.id for entry in read.found.entries}
    dropped = tuple(entry.name for entry in own_entries(older) if entry.id not in ids)
    KeptDataSet.objects.filter(pk=older.pk).update(**_contents(owner, older.name, read, sets))
    erase_some(put_away([], [older.rules_id]))
    return Keeping(KeptDataSet.objects.get(pk=older.pk), "replaced", dropped)


def _older_copy(sets: list[KeptDataSet], read: Read) -> KeptDataSet | None:
    """A set of the same name, most of which this one has too. Many are called just `Data`."""
    ids = {entry.id for entry in read.found.entries}
    for kept in sets:
        if kept.name.casefold() == read.name.casefold():
            shared = sum(entry.id in ids for entry in own_entries(kept))
            if 2 * shared > kept.size:
                return kept
    return None


def _free_name(name: str, sets: list[KeptDataSet]) -> str:
    taken = {kept.name.casefold() for kept in sets}
    free = name
    count = 1
    while free.casefold() in taken:
        count += 1
        free = f"{name[: NAME_LENGTH - 5]} ({count})"
    return free


def _contents(owner: User, name: str, read: Read, others: list[KeptDataSet]) -> dict[str, Any]:
    """The columns that come from the file. Entries that `others` have too are not stored again."""
    sharing = [kept.rules_id for kept in others]
    return {
        "ruleset": read.rules.ruleset.key,
        "rules": record_rules(read.rules, owner, reason=reason_for([name]), sharing=sharing),
        "size": len(read.found.entries),
        "borrowed": read.borrowed,
        "matches": read.found.matches,
        "stock": read.found.stock,
        "skipped": read.found.skipped,
        "digest": read.digest,
        "loaded_at": timezone.now(),
    }


def reason_for(names: list[str]) -> str:
    """What the history of some rules says of the revision that took these sets."""
    return f"Data set{'s' * (len(names) > 1)}: {', '.join(names)[:450]}."


@transaction.atomic
def describe(user: User, set_id: UUID, name: str, *, is_default: bool) -> None:
    kept = lock_set(user, set_id)
    kept.name = line(name, NAME_LENGTH, "The name")
    kept.is_default = is_default
    if not kept.name:
        raise BadInput("Give the data set a name.")
    kept.save(update_fields=["name", "is_default"])


@transaction.atomic
def remove(user: User, set_id: UUID) -> None:
    """Characters and campaigns keep what they have of it. Its other rows are erased."""
    kept = lock_set(user, set_id)
    kept.delete()
    erase_some(put_away([], [kept.rules_id]))

"""House rules. A change is a new revision, and touches no balance or receipt."""

from typing import Any
from uuid import UUID

from django.db import transaction

from characters.access import Need, Seat, Table
from characters.models import Character, Homebrew, RulesRevision, User
from characters.operations.locks import lock_seat, lock_table
from characters.operations.storing import touch
from rulesets.core import BadInput, Entry, Rules
from rulesets.core.text import line


def record_rules(
    rules: Rules, author: User | None, previous: RulesRevision | None = None, reason: str = ""
) -> RulesRevision:
    """Store rules as a revision, sharing the homebrew rows that have not changed."""
    revision = RulesRevision.objects.create(
        ruleset=rules.ruleset.key,
        previous=previous,
        number=previous.number + 1 if previous else 1,
        options=rules.options.model_dump(mode="json"),
        banned=sorted(rules.banned),
        reason=line(reason, 500, "The reason"),
        author=author,
    )
    if rules.homebrew:
        old = {(row.kind, row.key): row for row in previous.homebrew.all()} if previous else {}
        rows = []
        for entry in rules.homebrew:
            row, data = old.get((entry.kind, entry.key)), _stored(entry)
            same = row is not None and row.data == data
            rows.append(
                row if row and same else Homebrew(kind=entry.kind, key=entry.key, data=data)
            )
        Homebrew.objects.bulk_create([row for row in rows if row.pk is None])
        revision.homebrew.set(rows)
    return revision


def _stored(entry: Entry) -> dict[str, Any]:
    """Tables go as lists of pairs, since JSONB does not keep the order of keys."""
    return {
        name: [list(pair) for pair in value.items()] if isinstance(value, dict) else value
        for name, value in entry.model_dump(mode="json").items()
    }


def _require_unchanged(current: UUID, seen: UUID) -> None:
    if current != seen:
        raise BadInput(
            "Someone changed the rules while you were editing. Check them and save again."
        )


@transaction.atomic
def revise_campaign(table: Table, rules: Rules, reason: str, seen: UUID) -> RulesRevision:
    """`seen` is the revision that `rules` was made from."""
    campaign = lock_table(table)
    _require_unchanged(campaign.rules_id, seen)
    campaign.rules = record_rules(rules, table.user, campaign.rules, reason)
    campaign.save(update_fields=["rules"])
    return campaign.rules


def ships_under(pilot: Character) -> list[UUID]:
    """The ships that share a solo pilot's rules, and so follow a change to them."""
    ships = pilot.ships.filter(campaign=None, owner=pilot.owner_id, own_rules=pilot.own_rules_id)
    return list(ships.values_list("pk", flat=True))


@transaction.atomic
def revise_solo(seat: Seat, rules: Rules, reason: str, seen: UUID) -> RulesRevision:
    seat, locked = lock_seat(seat, Need.APPROVE, ships_under(seat.character))
    character = seat.character
    if character.campaign:
        raise BadInput(f"{character} follows the house rules of {character.campaign}.")
    _require_unchanged(character.own_rules_id, seen)
    revision = record_rules(rules, seat.user, character.own_rules, reason)
    for bound in locked.values():
        touch(bound, own_rules=revision)
    return revision

"""Each write that is written as SQL leaves the database as the ORM would."""

from datetime import UTC, datetime
from uuid import uuid4

import pytest
from django.db import DatabaseError, IntegrityError, transaction
from django.db.models import F

from characters.models import (
    AdvanceRequest,
    Character,
    Gear,
    Homebrew,
    LedgerEntry,
    LedgerLine,
    RulesRevision,
    Trait,
)
from characters.operations import sql
from characters.operations.rules import record_rules
from characters.operations.stand_in_copies import copy_id, copy_id_in_sql, copy_of
from tests.characters.models.awkward import JSON, awkward_world, columns

MOMENT = datetime(2001, 2, 3, 4, 5, 6, 789, tzinfo=UTC)
Listing = RulesRevision.homebrew.through


@pytest.fixture
def tessa(db):
    awkward_world()
    return Character.objects.get(name="Tessa")


def table_after(model, write):
    """The table as a write leaves it, which is then rolled back.

    Numbered ids count only for their order, since PostgreSQL does not give them out twice.
    """
    with transaction.atomic():
        write()
        rows = [columns(row) for row in model.objects.order_by("pk")]
        transaction.set_rollback(True)
    if model._meta.pk.get_internal_type().endswith("AutoField"):
        return [row[1:] for row in rows]
    return rows


def assert_same(model, by_sql, by_orm):
    expected = table_after(model, by_orm)
    assert expected != table_after(model, lambda: None)
    assert table_after(model, by_sql) == expected


def test_rows_are_updated_where_every_field_matches(tessa):
    values = {"rank": -3, "note": JSON["text"]}
    where = {"character": tessa.pk, "kind": "attribute", "detail": ""}
    assert_same(
        Trait,
        lambda: sql.update_rows(Trait, values, where),
        lambda: Trait.objects.filter(**where).update(**values),
    )
    assert sql.update_rows(Trait, values, where) == Trait.objects.filter(**where).count()
    assert sql.update_rows(Trait, values, where | {"character": uuid4()}) == 0


def test_only_the_named_fields_are_saved(tessa):
    values = {
        "play": JSON,
        "as_is": True,
        "deleted_at": MOMENT,
        "campaign": None,
        "parent": Character.objects.get(name="Villain"),
        "own_rules_id": RulesRevision.objects.exclude(pk=tessa.own_rules_id).first().pk,
        "status": Character.Status.DEAD,
        "play_counter": 2**40,
    }
    for name, value in values.items():
        setattr(tessa, name, value)
    tessa.name = "Not saved"
    assert_same(
        Character, lambda: sql.save_fields(tessa, *values), lambda: tessa.save(update_fields=values)
    )
    sql.save_fields(tessa)
    with pytest.raises(DatabaseError, match="has gone"):
        sql.save_fields(Character(), "name")


def test_rows_are_inserted_with_shared_values_and_defaults(tessa):
    shared = {"character_id": tessa.pk, "rules_id": tessa.own_rules_id, "imported": True}
    cases = [(JSON["text"], JSON, tessa.campaign_id), ("", {}, None), ("\\N", {"by": "\\N"}, None)]
    rows = [
        {
            "sequence": 100 + number,
            "key": f"key {number}",
            "kind": "award",
            "ends_session": number == 1,
            "reason": reason,
            "details": details,
            "campaign_id": campaign_id,
            "created_at": MOMENT,
        }
        for number, (reason, details, campaign_id) in enumerate(cases)
    ]
    assert_same(
        LedgerEntry,
        lambda: sql.insert(LedgerEntry, rows, **shared),
        lambda: LedgerEntry.objects.bulk_create(LedgerEntry(**row, **shared) for row in rows),
    )
    sql.insert(LedgerEntry, [])
    with pytest.raises(IntegrityError), transaction.atomic():
        sql.insert(LedgerEntry, [rows[0], rows[0]], **shared)


def test_reserved_ids_lie_between_all_earlier_and_later_ones(db):
    def created():
        return Homebrew.objects.create(kind="skill", key="a", data={}).pk

    assert sql.reserve_ids(Homebrew, 1)[0] > 0
    deleted = created()
    Homebrew.objects.all().delete()
    ids = sql.reserve_ids(Homebrew, 3)
    sql.insert(Homebrew, [{"id": pk} for pk in ids], kind="skill", key="b", data=JSON)
    assert list(Homebrew.objects.order_by("pk").values_list("pk", flat=True)) == ids
    assert deleted < ids[0] < ids[1] < ids[2] < created()


def test_rows_are_copied_in_their_order_with_values_and_expressions(tessa):
    heir = Character.objects.get(name="Villain")
    gear = tessa.gear.order_by("-position")
    assert_same(
        Gear,
        lambda: sql.copy_rows(gear, character=heir.pk, price=F("price") + 1),
        lambda: Gear.objects.bulk_create(
            copy_of(row, character_id=heir.pk, price=row.price + 1) for row in gear
        ),
    )


def test_copies_get_the_ids_that_python_would_give_them(tessa):
    heir = Character.objects.get(name="Villain")
    asked = tessa.requests.all()
    same = {"campaign": None, "cost": JSON}
    assert_same(
        AdvanceRequest,
        lambda: sql.copy_rows(asked, id=copy_id_in_sql(heir, "id"), character=heir.pk, **same),
        lambda: AdvanceRequest.objects.bulk_create(
            copy_of(
                row, id=copy_id(heir, row.pk), character_id=heir.pk, campaign_id=None, cost=JSON
            )
            for row in asked
        ),
    )


def test_each_row_is_given_its_own_value(tessa):
    undo = tessa.entries.exclude(reverses=None).first()
    first, second = tessa.entries.order_by("sequence")[:2]
    for name, values in (
        ("details", {first.pk: JSON, second.pk: {"by": "Ω"}}),
        ("reverses", {undo.pk: None, second.pk: first.pk}),
    ):

        def by_orm(name=name, values=values):
            for pk, value in values.items():
                LedgerEntry.objects.filter(pk=pk).update(**{name: value})

        def by_sql(name=name, values=values):
            sql.set_each(LedgerEntry, name, values)

        assert_same(LedgerEntry, by_sql, by_orm)


def test_only_the_chosen_rows_are_deleted(tessa):
    lines = LedgerLine.objects.filter(entry__character=tessa, entry__campaign__isnull=False)
    assert_same(LedgerLine, lambda: sql.delete_rows(lines), lambda: lines.all().delete())


def test_homebrew_is_listed_copied_and_shared(world):
    source, unrelated, first, second = [record_rules(world.game.rules(), None) for _ in range(4)]
    rows = [Homebrew.objects.create(kind="skill", key=key, data={}) for key in "abc"]
    ids = [row.pk for row in rows[:2]]
    source.homebrew.add(*ids)
    unrelated.homebrew.add(*rows[1:])

    def listed_after(write):
        return sorted([value for _, value in row] for row in table_after(Listing, write))

    in_first = listed_after(lambda: first.homebrew.add(*ids))
    assert listed_after(lambda: sql.list_homebrew(first.pk, ids)) == in_first
    assert listed_after(lambda: sql.copy_homebrew(source.pk, first.pk)) == in_first
    in_both = listed_after(lambda: [one.homebrew.add(*ids) for one in (first, second)])
    assert listed_after(lambda: sql.share_homebrew(source.pk, [first.pk, second.pk])) == in_both
    assert (len(in_first), len(in_both)) == (6, 8)

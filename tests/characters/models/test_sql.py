"""Each query that is written as SQL gives what the ORM would."""

import json
from collections import Counter
from datetime import timedelta
from itertools import product
from uuid import uuid4

import pytest
from django.db import connection, transaction
from django.db.models import Count, Max, Q, Sum
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from characters.access import memberships, role_in
from characters.models import (
    AdvanceRequest,
    Campaign,
    Character,
    EditHistory,
    Gear,
    LedgerEntry,
    LedgerLine,
    LoggedAttack,
    PlayEvent,
    RollCall,
    Trait,
    sql,
)
from characters.models.sheet_sql import LastAction, goings_on
from characters.operations import play, play_keys
from characters.queries.builds import in_play
from tests.characters.models.awkward import act, awkward_world, columns, everyone, users


@pytest.fixture
def world(db):
    return awkward_world()


def sheet_rows_by_orm(ids, *, ledgers, without):
    for row in Trait.objects.filter(character__in=ids).order_by("position", "id"):
        texts = (row.kind, row.key, row.detail, row.note)
        yield "trait", row.character_id, row.position, *texts, row.rank, row.created_rank, row.pk
    for row in Gear.objects.filter(character__in=ids).order_by("position"):
        texts = (row.key, row.name, json.dumps(row.extras), row.note)
        yield "gear", row.character_id, row.position, *texts, row.quantity, row.price, row.equipped
    if not ledgers:
        return
    lines = LedgerLine.objects.filter(character__in=ids).exclude(currency="").order_by()
    for pk, currency, total in lines.values_list("character", "currency").annotate(Sum("amount")):
        yield "sum", pk, 0, currency, "", "", "", total, 0, 0
    for request in AdvanceRequest.objects.filter(payer__in=ids, status="pending"):
        yield "reserved", request.payer_id, 0, json.dumps(request.cost), "", "", "", 0, 0, 0
    named = LedgerEntry.objects.filter(character__in=ids, reversal=None).exclude(name="")
    groups = named.exclude(pk=without).values_list("character", "kind", "name")
    for pk, kind, name, last, count in groups.annotate(last=Max("sequence"), n=Count("pk")):
        yield "named", pk, last, kind, name, "", "", count, 0, 0


def in_order(rows, part, pk):
    return [row for row in rows if row[:2] == (part, pk)]


def test_sheets_are_read_whole_and_in_order(world, monkeypatch):
    ids = [character.pk for character in everyone()]
    latest_minor = LedgerEntry.objects.filter(name="minor").latest("sequence").pk
    for batch, ledgers, without in product((150, 4), (False, True), (0, latest_minor)):
        monkeypatch.setattr(sql, "MOST_IDS", batch)
        found = list(sql.sheet_rows([*ids, uuid4()], ledgers=ledgers, without=without))
        expected = list(sheet_rows_by_orm(ids, ledgers=ledgers, without=without))
        assert Counter(found) == Counter(expected)
        for pk in ids:
            assert in_order(found, "trait", pk) == in_order(expected, "trait", pk)
            assert in_order(found, "gear", pk) == in_order(expected, "gear", pk)
            places = [row[2] for row in in_order(found, "named", pk)]
            assert places == sorted(places)
    assert {row[0] for row in found} == {"trait", "gear", "sum", "reserved", "named"}
    assert list(sql.sheet_rows([], ledgers=True)) == []


def test_what_waits_for_a_user_is_counted(world):
    expected = {}
    for user in users():
        led = memberships(user).filter(role="gm").values("campaign")
        to_decide = AdvanceRequest.objects.filter(campaign__in=led, status="pending")
        answers = user.requests.filter(unread=True)
        expected[user] = to_decide.count() + answers.count() + user.notices.count()
    assert {user: sql.waiting_count(user.pk) for user in users()} == expected
    assert len(set(expected.values())) > 2


def last_action_by_orm(character):
    event = play.last_action(character)
    if event is None:
        return None
    note = event.note or None
    secret = None
    if event.roll:
        note = note or f"{event.roll.label}: {event.roll.summary}"
        secret = event.roll.gm_only
    return LastAction(event.pk, event.actor_id, event.action, secret, note, event.attack_id)


def newest_by_orm(character):
    event = PlayEvent.objects.filter(character=character, undone_at=None).order_by("id").last()
    if event is None:
        return None
    secret = event.roll.gm_only if event.roll else None
    return LastAction(event.pk, event.actor_id, event.action, secret, event.note, event.attack_id)


def test_recent_actions_are_the_latest_that_can_be_undone_and_the_latest_that_stands(world):
    character = world.active()
    character_access = world.access_to(character)

    def check():
        for one in everyone():
            assert goings_on(one, timezone.now())[:2] == (
                last_action_by_orm(one),
                newest_by_orm(one),
            )
        return goings_on(character, timezone.now()).undoable

    assert check() is None
    paid = act(character_access, "credits", way="gain", amount="5")
    roll = act(character_access, "roll", pool="skill:dodge", real="2 3 4", gm_only="1").roll
    assert check().pk == paid.pk
    amending = act(character_access, "spend-cp", roll=str(roll.pk), real="5")
    assert check().secret
    PlayEvent.objects.update(note="")
    assert check().note.startswith("Dodge: ")
    play.undo_action(character_access, amending.pk)
    assert (check().pk, check().note) == (paid.pk, None)


def test_recent_labels_are_the_latest_that_the_user_may_know_of(world):
    character = world.active()
    act(world.access_to(character), "roll", pool="skill:dodge", gm_only="1")
    act(world.access_to(character, world.gm), "roll", pool="skill:search", gm_only="1")
    act(world.access_to(character, world.gm), "roll", pool="skill:blaster")
    assert sql.recent_labels(character.pk, world.player.pk) == ["Blaster", "Dodge"]
    assert sql.recent_labels(character.pk, world.gm.pk, most=2) == ["Blaster", "Search"]


def test_live_attacks_are_those_that_wait_and_those_that_are_recent(world):
    character = world.active()
    alone = Character(owner=world.player)
    now = timezone.now()
    earlier = now - timedelta(hours=1)
    waiting, _, recent, both = (
        LoggedAttack.objects.create(campaign=world.campaign, data={}, waiting=waits, updated_at=at)
        for waits, at in ((True, earlier), (False, earlier), (False, now), (True, now))
    )
    since = now - timedelta(minutes=1)
    assert sorted(goings_on(character, since).live_attacks) == [waiting.pk, recent.pk, both.pk]
    assert goings_on(alone, since).live_attacks == []


def test_a_sheet_learns_whether_there_are_open_calls_or_requests_to_read(world):
    def check():
        found = set()
        for one in everyone():
            calls = RollCall.objects.filter(campaign=one.campaign_id, closed_at=None)
            requests = one.requests.filter(Q(status="pending") | Q(unread=True))
            told = goings_on(one, timezone.now())
            assert (told.has_calls, told.has_requests) == (calls.exists(), requests.exists())
            found.add((told.has_calls, told.has_requests))
        return found

    call = RollCall.objects.create(campaign=world.campaign, difficulty=10)
    assert check() >= {(True, True), (False, False)}
    call.closed_at = timezone.now()
    call.save()
    AdvanceRequest.objects.update(unread=False)
    assert check() == {(False, True), (False, False)}


def test_open_requests_are_those_that_wait_and_a_users_unread_answers(world):
    statuses = set()
    for one, user in product(everyone(), users()):
        is_open = Q(status="pending") | Q(unread=True, requested_by=user)
        expected = one.requests.filter(is_open).order_by("created_at")
        assert list(map(columns, sql.open_requests(one, user.pk))) == list(map(columns, expected))
        statuses |= {request.status for request in expected}
    assert statuses > {"pending"}


def test_standing_attacks_are_those_asked_for_that_have_not_been_undone(world):
    first, undone, _, last = (
        LoggedAttack.objects.create(campaign=world.campaign, data={"stage": "done"}, undone_at=at)
        for at in (None, timezone.now(), None, None)
    )
    found = sql.standing_attacks([last.pk, undone.pk, first.pk])
    expected = LoggedAttack.objects.filter(pk__in=[first.pk, last.pk]).order_by("id")
    assert list(map(columns, found)) == list(map(columns, expected))
    assert sql.standing_attacks([]) == []


def test_the_latest_events_are_a_characters_own(world):
    character_access = world.access_to(world.active())
    for _ in range(3):
        act(character_access, "roll", pool="skill:dodge")
    for one in everyone():
        found = PlayEvent.objects.filter(pk__in=sql.latest_events(one.pk, 2)).order_by("-id")
        assert list(found) == list(one.events.order_by("-id")[:2])


def test_a_press_is_known_by_its_line_in_the_log_or_by_its_remembered_key(world):
    character = world.active()
    logged = act(world.access_to(character), "roll", pool="skill:dodge").key
    play_keys.remember(character.pk, "switch")
    for one, key in product(everyone(), (logged, "switch", "new")):
        expected = one.events.filter(key=key).exists() or play_keys.was_used(one.pk, key)
        assert sql.was_pressed(one.pk, key) == expected == (one == character and key != "new")


def test_those_in_play_are_a_campaigns_active_sheets(world):
    for campaign in Campaign.objects.all():
        expected = sorted(in_play().filter(campaign=campaign), key=lambda one: (one.name, one.pk))
        assert list(map(columns, sql.in_play_at(campaign))) == list(map(columns, expected))


def test_a_row_is_found_by_its_id(world):
    for model in (Campaign, Character, EditHistory):
        assert model.objects.exists()
        for row in model.objects.all():
            found = sql.row_with_id(model, row.pk)
            assert columns(found) == columns(row)
            assert not found._state.adding
        assert sql.row_with_id(model, uuid4()) is None


def test_a_row_is_locked_only_if_that_is_asked_for(world):
    for lock in (False, True):
        with transaction.atomic(), CaptureQueriesContext(connection) as made:
            assert sql.row_with_id(Campaign, world.campaign.pk, lock=lock) == world.campaign
        is_locked = "FOR NO KEY UPDATE" in made[0]["sql"]
        assert is_locked == (lock and connection.vendor == "postgresql")


def test_a_membership_gives_its_campaign_and_role_until_the_member_leaves(world):
    roles = set()
    for campaign, user in product(Campaign.objects.all(), users()):
        found = sql.membership(campaign.pk, user.pk)
        role = role_in(user, campaign.pk)
        roles.add(role)
        if role is None:
            assert found is None
        else:
            assert (columns(found[0]), found[1]) == (columns(campaign), role)
    assert roles == {"gm", "player", None}


@pytest.mark.parametrize("lock", [False, True])
def test_characters_come_in_id_order_with_their_campaigns_and_the_users_role(world, lock):
    stored = everyone()
    ids = [uuid4(), *(character.pk for character in reversed(stored))]
    for user in users():
        with transaction.atomic(), CaptureQueriesContext(connection) as queries:
            found = sql.characters(ids, user.pk, lock=lock)
            campaigns = [character.campaign for character, _ in found]
        (query,) = [one["sql"] for one in queries if "SELECT" in one["sql"]]
        assert ("FOR NO KEY UPDATE" in query) == (lock and connection.vendor == "postgresql")
        assert [columns(character) for character, _ in found] == [columns(one) for one in stored]
        assert [role for _, role in found] == [role_in(user, one.campaign_id) for one in stored]
        for campaign, character in zip(campaigns, stored, strict=True):
            assert campaign == character.campaign
            assert campaign is None or columns(campaign) == columns(character.campaign)
    assert sql.characters([]) == []


def companions_by_orm(character):
    others = Character.objects.filter(status="active", deleted_at=None)
    others = others.exclude(kind="npc").exclude(pk=character.pk).order_by("created_at")
    if character.campaign_id:
        other_npcs = Character.objects.filter(kind="npc").exclude(pk=character.pk)
        return list(others.filter(campaign=character.campaign_id).exclude(parent__in=other_npcs))
    return list(others.filter(Q(pk=character.parent_id) | Q(parent=character), campaign=None))


def test_companions_are_the_party_or_else_ones_own_pilot_or_ships(world):
    for character in everyone():
        assert sql.companions(character) == companions_by_orm(character)
    assert len(sql.companions(Character.objects.get(name="Leaver", campaign=None))) == 2

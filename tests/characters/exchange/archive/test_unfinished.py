"""An import is many short transactions, and leaves everything or nothing."""

import io
import json
from datetime import timedelta

import pytest
from django.core.exceptions import PermissionDenied
from django.core.management import call_command
from django.db import connection
from django.urls import reverse
from django.utils import timezone

from characters.exchange.archive.file import read_archive
from characters.exchange.archive.writing import write_archive
from characters.jobs.archive_import import import_campaign
from characters.maintenance.backups import restore_backup, write_backup
from characters.models import Campaign, Character, Discard, Roll, User
from characters.operations import account_deletion, discards, leaving, short_transactions
from characters.queries.audit import audit
from rulesets.core import BadInput
from tests.characters.exchange.archive.moving import crowd, exported, without_ids
from tests.characters.exchange.archive.test_refusals import census
from tests.world import World, client_for

STAGES = [
    "Storing the homebrew",
    "Storing the rules",
    "Storing the characters",
    "Storing the ledger",
    "Storing the sheets' logs",
    "Auditing the ledger",
]


class Killed(BaseException):
    """Nothing catches it, as nothing runs after a kill."""


def archive_of(world):
    crowd(world)
    return read_archive(json.dumps(exported(world.campaign)).encode())


def at(wanted, action):
    """A progress callback that does something once, when a stage begins."""
    actions = [action]

    def progress(stage, done, total):
        if stage == wanted and actions:
            actions.pop()()

    return progress


def kill():
    raise Killed


def killed_import(world, archive, stage="Storing the ledger"):
    with pytest.raises(Killed):
        import_campaign(world.outsider, archive, "once", at(stage, kill))


def erase_after_an_hour():
    Discard.objects.update(due_at=timezone.now() - timedelta(hours=1))
    while Discard.objects.exists():
        discards.erase_due()


def test_a_killed_import_is_seen_by_nobody_and_is_erased_in_time(world):
    archive = archive_of(world)
    client = client_for(world.outsider)
    before = census()
    audited = audit()
    for stage in STAGES:
        killed_import(world, archive, stage)
        assert audit() == audited and not world.outsider.memberships.exists()
        for campaign in Campaign.objects.exclude(pk=world.campaign.pk):
            pages = [campaign, *campaign.characters.all(), *campaign.roll_set.all()]
            assert {client.get(page.get_absolute_url()).status_code for page in pages} == {404}
        discards.erase_due()
        assert Discard.objects.exists()  # for all that a worker knows, it is still running
        erase_after_an_hour()
        assert census() == before


def test_a_retry_after_a_kill_imports_once(world):
    archive = archive_of(world)
    killed_import(world, archive)
    campaign = import_campaign(world.outsider, archive, "once")
    after = census()
    assert import_campaign(world.outsider, archive, "once") == campaign and census() == after
    assert (after["Campaign"], after["Roll"], after["Homebrew"], after["Discard"]) == (2, 2, 2, 0)
    assert without_ids(exported(campaign)) == without_ids(exported(world.campaign))


def test_an_import_that_is_overtaken_stops_and_spares_the_one_that_took_over(world):
    archive = archive_of(world)
    again = at("Storing the ledger", lambda: import_campaign(world.outsider, archive, "once"))
    with pytest.raises(BadInput, match="started again"):
        import_campaign(world.outsider, archive, "once", again)
    campaign = world.outsider.memberships.get().campaign
    assert without_ids(exported(campaign)) == without_ids(exported(world.campaign))


def test_an_account_that_is_deleted_meanwhile_gets_no_campaign(world):
    archive = archive_of(world)
    before = census()
    goodbye = at("Storing the ledger", lambda: account_deletion.delete_account(world.outsider))
    with pytest.raises(PermissionDenied):
        import_campaign(world.outsider, archive, "once", goodbye)
    assert census() == before


def test_a_backup_taken_meanwhile_restores_soundly(transactional_db, tmp_path):
    world = World("d6")
    path = tmp_path / "backup.gz"
    archive = archive_of(world)
    before = census()
    with path.open("wb") as file:
        import_campaign(world.outsider, archive, "", at(STAGES[3], lambda: write_backup(file)))
    call_command("flush", interactive=False)
    restore_backup(path)
    assert audit()[1] == [] and not User.objects.get(pk=world.outsider.pk).memberships.exists()
    erase_after_an_hour()
    assert census() == before


def test_an_export_is_of_one_moment_and_lets_others_write(transactional_db):
    world = World("d6")
    crowd(world)
    before = exported(world.campaign)
    packed = io.BytesIO()

    def another_connection_writes():
        other = connection.copy()
        with other.cursor() as cursor:
            cursor.execute("UPDATE characters_roll SET label = 'Changed'")
        other.close()

    write_archive(world.campaign.pk, packed, at("Writing the rules", another_connection_writes))
    assert Roll.objects.get().label == "Changed"
    assert read_archive(packed.getvalue()).rolls[0].label == before["rolls"][0]["label"]


def test_writing_rests_for_longer_than_a_waiting_connection_sleeps(transactional_db, monkeypatch):
    class Clock:
        now = 0.0
        rests = []

        def monotonic(self):
            return self.now

        def sleep(self, seconds):
            self.rests.append((self.now, seconds))
            self.now += seconds

    clock = Clock()
    monkeypatch.setattr(short_transactions, "time", clock)
    writer = short_transactions.ShortTransactions()
    for _ in range(5):
        with writer.atomic():
            clock.now += 0.2
    assert len(clock.rests) == (2 if connection.vendor == "sqlite" else 0)
    assert all(seconds > 0.1 for _, seconds in clock.rests)


def test_what_a_deletion_has_yet_to_erase_is_out_of_reach(world, monkeypatch):
    tessa, ship = crowd(world)
    Character.objects.filter(pk=ship.pk).update(owner=None, parent=None, share_token="shared")
    Character.objects.filter(name="Brak").update(owner=None, claim_token="offered")
    monkeypatch.setattr(discards, "MOST_IN_A_REQUEST", 0)
    leaving.delete_campaign(world.gm_access)
    unowned = Character.objects.filter(owner=None)
    assert unowned.filter(pk=ship.pk).exists() and audit()[1] == []
    assert set(unowned.values_list("share_token", "claim_token")) == {(None, None)}
    for user in (world.gm, world.player, world.fellow):
        client = client_for(user)
        assert {client.get(one.get_absolute_url()).status_code for one in unowned} == {404}
        assert client.get(reverse("campaign", args=[world.campaign.pk])).status_code == 404
    assert client_for(world.player).get(tessa.get_absolute_url()).status_code == 200

    monkeypatch.undo()
    erase_after_an_hour()
    assert not unowned.all() and audit()[1] == []
    assert Roll.objects.get().character == tessa

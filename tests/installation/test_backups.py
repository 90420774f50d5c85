import gzip
import json
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from threading import Event

import pytest
from django.core.management import call_command

from characters.maintenance.backups import restore_backup, write_backup
from characters.models import Campaign, User
from rulesets.core import BadInput
from tests.installation.running import ROOT, Installation, needs_postgresql, wait_until
from tests.world import World


def records(path):
    return [json.loads(line) for line in gzip.decompress(path.read_bytes()).splitlines()]


def test_a_backup_taken_amid_writes_restores_under_a_running_server(laptop, tmp_path):
    seeded = laptop.seed()
    backup = tmp_path / "backup.gz"
    given = []
    enough = Event()
    sheet = f"characters/{seeded['characters'][0]}"

    def keep_awarding(server):
        while not enough.wait(0.02):
            given.append(server.api(seeded["gm"], f"{sheet}/awards", {"amounts": {"cp": 1}}).json())

    with laptop.serving() as server, ThreadPoolExecutor(1) as pool:
        writer = pool.submit(keep_awarding, server)
        try:
            wait_until(lambda: given or writer.done())
            before = len(given)
            laptop.run("backup", backup)
        finally:
            enough.set()
        writer.result()
    assert backup.stat().st_mode & 0o077 == 0

    spare = Installation(tmp_path / "spare")
    with spare.serving() as server:
        assert "Restart any running server" in spare.run("restore", backup)
        points = server.api(seeded["player"], sheet).json()["balances"]["cp"]
    assert 5 + before <= points <= 5 + len(given)
    assert spare.run("audit") == "Audited 2 characters: clean.\n"
    assert "has users" in spare.refusal("restore", backup)


@needs_postgresql
def test_an_installation_moves_to_postgresql_and_back_unchanged(laptop, hosted, tmp_path):
    seeded = laptop.seed()
    home = Installation(tmp_path / "home")
    there, onward, back = (tmp_path / f"{name}.gz" for name in ("there", "onward", "back"))
    laptop.run("backup", there)
    hosted.run("restore", there)
    sheet = f"characters/{seeded['characters'][1]}"
    with hosted.serving() as server:
        hosted.run("backup", onward)
        page = server.request(f"/{sheet}/", headers={"Cookie": seeded["cookie"]})
        assert page.status == 200 and "Zoë Дарк" in page.body.decode()  # still signed in
        # New rows must be numbered after the restored ones.
        award = server.api(seeded["gm"], f"{sheet}/awards", {"amounts": {"cp": 1}}).json()
        assert award["sequence"] == 1
    home.run("restore", onward)
    home.run("backup", back)
    assert records(there) == records(onward) == records(back)


def test_a_backup_overwrites_only_a_backup(laptop):
    notes = laptop.folder / "notes.txt"
    notes.write_text("The Hutt's real name")
    assert "not a backup" in laptop.refusal("backup", notes)
    assert "cannot be written" in laptop.refusal("backup", laptop.folder / "nowhere" / "backup.gz")
    assert notes.read_text() == "The Hutt's real name"


def packed(lines):
    return gzip.compress(b"\n".join(lines))


DAMAGE = {
    "empty": (lambda lines: b"", "not a Holosheet backup"),
    "text": (lambda lines: b"Dear diary", "is not a backup"),
    "cut in a block": (lambda lines: packed(lines)[:-200], "cut off"),
    "cut in a table": (lambda lines: packed(lines[:-1]), "cut off"),
    "cut after a table": (lambda lines: packed(lines[: lines.index(b"null") + 1]), "cut off"),
    "wrong checksum": (lambda lines: packed(lines)[:-8] + bytes(8), "damaged"),
    "no key": (lambda lines: packed([lines[0].replace(b'"key"', b'"k"'), *lines[1:]]), "damaged"),
    "a row gone": (lambda lines: packed(x for x in lines if b"Karrow" not in x), "does not fit"),
    "newer format": (lambda lines: packed([b'{"holosheet_backup": 2}']), "newer Holosheet"),
    "newer tables": (
        lambda lines: packed([b'{"holosheet_backup": 1, "migration": "9999_later"}']),
        "newer Holosheet",
    ),
}


def test_a_damaged_or_newer_backup_is_refused_and_restores_nothing(transactional_db, tmp_path):
    World().active()
    path = tmp_path / "backup.gz"
    with path.open("wb") as file:
        write_backup(file)
    lines = gzip.decompress(path.read_bytes()).splitlines()
    call_command("flush", interactive=False)
    for name, (damaged, cause) in DAMAGE.items():
        path.write_bytes(damaged(lines))
        with pytest.raises(BadInput, match=cause) as refusal:
            restore_backup(path)
        assert "\n" not in str(refusal.value) and not User.objects.exists(), name
    path.write_bytes(packed(lines))
    restore_backup(path)
    assert Campaign.objects.get().name == "Ashes of Karrow Reach"


LATER = """
from django.db import migrations, models

class Migration(migrations.Migration):
    dependencies = [("characters", "{latest}")]
    operations = [migrations.AddField("campaign", "motto", models.TextField(default="Hope"))]
"""


def columns(database):
    with closing(sqlite3.connect(database)) as connection:
        cursor = connection.execute("SELECT * FROM characters_campaign")
        return dict(
            zip([column[0] for column in cursor.description], cursor.fetchone(), strict=True)
        )


def test_a_later_version_copies_sqlite_before_migrating_and_opens_old_backups(laptop, tmp_path):
    code = tmp_path / "later"
    backup = tmp_path / "backup.gz"
    shutil.copytree(ROOT / "characters", code / "characters")
    migrations = code / "characters" / "migrations"
    latest = max(path.stem for path in migrations.glob("0*.py"))
    (migrations / "9999_later.py").write_text(LATER.format(latest=latest))
    both = f"{code}:{ROOT}"
    laptop.seed()
    assert not list(laptop.data.glob("*.before-*"))

    upgraded = Installation(laptop.folder, both)
    upgraded.run("backup", backup)
    upgraded.run("audit")
    (copy,) = laptop.data.glob("*.before-*.sqlite3")
    assert columns(copy)["name"] == "Ashes of Karrow Reach" and "motto" not in columns(copy)
    assert columns(laptop.data / "holosheet.sqlite3")["motto"] == "Hope"
    assert "newer Holosheet" in laptop.refusal("audit")

    fresh = Installation(tmp_path / "fresh", both)
    fresh.run("restore", backup)
    assert columns(fresh.data / "holosheet.sqlite3")["motto"] == "Hope"

import re
import socket
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from django.contrib.auth.hashers import PBKDF2PasswordHasher

from config.environment import database
from rulesets.core import BadInput
from tests.installation.running import Installation, needs_postgresql


def sql(installation, statement):
    with (
        closing(sqlite3.connect(installation.data / "holosheet.sqlite3")) as connection,
        connection,
    ):
        return connection.execute(statement).fetchall()


@pytest.mark.parametrize(
    "url",
    [
        "mysql://gm:hunter2@127.0.0.1/holosheet",
        "postgresql://gm:hunter2@127.0.0.1:port/holosheet",
        "postgresql://gm:hunter2@127.0.0.1/",
        "sqlite://",
        "sqlite://:memory:",
    ],
)
def test_a_bad_database_url_is_refused_without_its_password(url, monkeypatch, tmp_path):
    monkeypatch.setenv("DATABASE_URL", url)
    with pytest.raises(BadInput, match="must look like") as refusal:
        database(tmp_path)
    assert "hunter2" not in str(refusal.value)


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("DATABASE_URL", "holosheet", "DATABASE_URL must look like"),
        ("HOLOSHEET_URL", "sheets.example.org", "HOLOSHEET_URL must look like"),
        ("HOLOSHEET_TIME_ZONE", "Tatooine/Mos_Eisley", "Tatooine/Mos_Eisley"),
        ("HOLOSHEET_SMTP_URL", "pigeon://127.0.0.1", "pigeon"),
    ],
)
def test_a_bad_variable_gives_one_line(tmp_path, name, value, cause):
    assert cause in Installation(tmp_path, **{name: value}).refusal("audit")


def test_a_busy_port_gives_one_line(laptop):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"Cannot listen on 127.0.0.1:{port}" in laptop.refusal("serve", "--port", port)


def test_a_database_that_is_down_gives_one_line(tmp_path):
    with socket.socket() as deaf:  # ours, and not listening
        deaf.bind(("127.0.0.1", 0))
        url = f"postgresql://gm:hunter2@127.0.0.1:{deaf.getsockname()[1]}/holosheet"
        line = Installation(tmp_path, DATABASE_URL=url).refusal("backup", "backup.gz")
    assert "The database cannot be used" in line and "hunter2" not in line
    assert not (tmp_path / "backup.gz").exists()


def test_a_password_is_set_only_for_an_account_that_exists_or_is_asked_for(laptop):
    assert "Add --create" in laptop.refusal("password", "Keeper")
    laptop.run("password", "Keeper", "--create")
    password = re.search(r"password (\S+)", laptop.run("password", "keeper"))[1]
    ((stored,),) = sql(laptop, "SELECT password FROM characters_user")
    assert PBKDF2PasswordHasher().verify(password, stored)


def test_the_audit_names_a_rank_that_the_ledger_never_gave(laptop):
    laptop.seed()
    sql(laptop, "UPDATE characters_trait SET rank = 7 WHERE key = 'blaster'")
    done = laptop.python("-m", "config", "audit")
    assert done.returncode == 1 and "skill:blaster is 7, but the ledger gives 6" in done.stdout
    assert done.stdout.endswith("Audited 2 characters: 2 faults.\n")


@needs_postgresql
def test_processes_that_start_together_on_a_new_postgresql_all_work(hosted):
    with ThreadPoolExecutor(3) as pool:
        assert set(pool.map(hosted.run, ["audit"] * 3)) == {"Audited 0 characters: clean.\n"}

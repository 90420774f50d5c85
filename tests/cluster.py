"""A throwaway PostgreSQL cluster on loopback, for the tests and the benchmarks."""

import os
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

PLACES = (
    "usr/lib/postgresql/*/bin",
    "usr/pgsql-*/bin",
    "opt/homebrew/opt/postgresql*/bin",
    "usr/local/opt/postgresql*/bin",
)


def programs():
    """The folder of PostgreSQL's server programs, or None."""
    folders = [folder for place in PLACES for folder in sorted(Path("/").glob(place), reverse=True)]
    if on_path := shutil.which("initdb"):
        folders.append(Path(on_path).resolve().parent)
    return next((f for f in folders if (f / "initdb").exists() and (f / "postgres").exists()), None)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Cluster:
    """Use it in a `with`. Unless it is `durable`, it trades safety in a power cut for speed."""

    def __init__(self, durable=False):
        self.programs = programs()
        self.port = free_port()
        self.durable = durable
        self.url = f"postgresql://holosheet@127.0.0.1:{self.port}/postgres"
        self.account = {}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root
            import pwd

            names = {entry.pw_name: entry for entry in pwd.getpwall()}
            owner = names.get("postgres") or names["nobody"]
            self.account = {"user": owner.pw_uid, "group": owner.pw_gid, "extra_groups": []}

    def __enter__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="holosheet-pg-", dir="/tmp"))
        if self.account:
            os.chown(self.folder, self.account["user"], self.account["group"])
        account = ["--username=holosheet", "--auth=trust"]
        self._run("initdb", *account, "--encoding=UTF8", "--no-locale", "--no-sync")
        self.start()
        return self

    def __exit__(self, *error):
        try:
            self.stop()
        finally:
            shutil.rmtree(self.folder, ignore_errors=True)

    def start(self):
        options = f"-p {self.port} -k {self.folder} -c listen_addresses=127.0.0.1"
        if not self.durable:
            options += " -c fsync=off -c full_page_writes=off"
        self._run(
            "pg_ctl", "start", "--wait", f"--log={self.folder / 'log'}", f"--options={options}"
        )

    def stop(self):
        """Without warning, as a crash would."""
        self._run("pg_ctl", "stop", "-w", "-m", "immediate")

    def _run(self, program, *arguments):
        command = [self.programs / program, "-D", self.folder / "data", *arguments]
        done = subprocess.run(
            command, capture_output=True, text=True, cwd=self.folder, **self.account
        )
        if done.returncode:
            raise RuntimeError(f"{program} failed: {done.stderr.strip()}")

"""The `holosheet` command. Each subcommand is a module of `config.commands`."""

import argparse
import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from rulesets.core import BadInput

# Only the chosen module is imported, so that `check` and `odds` start without Django.
COMMANDS = {
    "serve": "run the web server",
    "worker": "do background jobs, for a server started with --no-worker",
    "check": "judge character files",
    "odds": "compute the chances of a dice pool",
    "convert": "turn another tool's file into a character file, or a data set into a rules file",
    "pdf": "print a character file as a PDF",
    "backup": "write the whole installation to one file",
    "restore": "load a backup into an empty installation",
    "password": "set an account's password",
    "audit": "prove that every character matches its ledger",
    "demo": "create a played-in campaign for each game, and print the logins",
}


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}\n")


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    parser = Parser(prog="holosheet", description="Star Wars characters, built and played.")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary)
        if words[:1] == [name]:
            module = import_module(f"config.commands.{name}")
            module.add_arguments(command)
            command.set_defaults(run=module.run)
    arguments = parser.parse_args(words)
    try:
        status: int = arguments.run(arguments)
        sys.stdout.flush()
    except BrokenPipeError:  # the reader, such as `head`, has had enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except BadInput as error:
        print(f"holosheet {arguments.command}: {error}", file=sys.stderr)
        return 2
    return status

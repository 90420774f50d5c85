"""`holosheet convert FILE`"""

import io
import json
import sys
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Iterable
from pathlib import Path

from config.commands.check import read_file
from rulesets.core.importing import convert
from rulesets.core.importing.data_sets import (
    MAX_ZIP,
    DataSet,
    data_set_name,
    game_of,
    name_for,
    read_data_set,
)
from rulesets.core.importing.misplaced import is_data_set
from rulesets.core.rules_file import DataSetPart, write_data_set


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="the file, or - for standard input")


def run(arguments: Namespace) -> int:
    if arguments.file == Path("-"):
        source = sys.stdin.buffer.read(MAX_ZIP + 1)
    else:
        source = read_file(arguments.file, MAX_ZIP)
    if is_data_set(source):
        _convert_data_set(source, name_for(arguments.file.name))
    else:
        _convert_character(source)
    return 0


def _convert_character(source: bytes) -> None:
    done = convert(source)
    print(json.dumps(done.file.model_dump(mode="json", exclude_unset=True), indent=2))
    print(f"Read as: {done.format}.", file=sys.stderr)
    for heading, remarks in done.report.items():
        _report(heading, remarks)


def _convert_data_set(source: bytes, name: str) -> None:
    file = io.BytesIO(source)
    game = game_of(file)
    *_, found = read_data_set(file, game.rules())
    assert isinstance(found, DataSet)
    entries = found.added_to(game.rules()).homebrew
    content, loss = write_data_set(game, entries, DataSetPart(name=name, matches=found.matches))
    # As bytes, since the terminal's encoding may not be the file's.
    sys.stdout.buffer.write(content)
    print(f"Read as: {data_set_name(game)}. {loss}".strip(), file=sys.stderr)
    counts = Counter(game.homebrew.plural(entry.kind) for entry in entries)
    _report("In the rules file", [f"{kind}: {count:,}" for kind, count in counts.items()])
    _report("Holosheet’s own, left as they are", [", ".join(found.stock)])
    shared, single = found.left_out()
    _report("Left out", [*(f"{why} {', '.join(names)}" for why, names in shared), *single])


def _report(heading: str, lines: Iterable[str]) -> None:
    if said := list(filter(None, lines)):
        print(f"{heading}:", *said, sep="\n  ", file=sys.stderr)

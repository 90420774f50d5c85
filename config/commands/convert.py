"""`holosheet convert FILE`"""

import json
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from config.commands.check import read_file
from rulesets.core.file import MAX_BYTES
from rulesets.core.importing import convert


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="the file, or - for standard input")


def run(arguments: Namespace) -> int:
    if arguments.file == Path("-"):
        source = sys.stdin.buffer.read(MAX_BYTES + 1)
    else:
        source = read_file(arguments.file)
    done = convert(source)
    print(json.dumps(done.file.model_dump(mode="json", exclude_unset=True), indent=2))
    print(f"Read as: {done.format}.", file=sys.stderr)
    for heading, remarks in done.report.items():
        print(f"{heading}:", *remarks, sep="\n  ", file=sys.stderr)
    return 0

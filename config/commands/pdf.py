"""`holosheet pdf FILE... -o OUT [--paper a4|letter] [--blank] [--secrets]`"""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from characters.exchange.printing.pdf import PAPERS, Printable, laid_out
from characters.exchange.thumbnails import portrait_of
from config.commands.check import read_file
from rulesets import get_ruleset
from rulesets.core import BadInput
from rulesets.core.file import read_character
from rulesets.core.replay import replay
from rulesets.core.text import counted


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("files", nargs="+", type=Path, metavar="FILE")
    add("-o", "--output", type=Path, required=True, metavar="OUT", help="the PDF to write")
    add("--paper", type=str.lower, choices=PAPERS, default="a4", help="a4 unless told")
    add("--blank", action="store_true", help="leave the boxes blank, with no damage ticked")
    add("--secrets", action="store_true", help="include secret notes")


def run(arguments: Namespace) -> int:
    output: Path = arguments.output
    sheets = [_printable(path, arguments.secrets) for path in arguments.files]
    printout = laid_out(sheets)
    title = ", ".join(sheet.build.name or "Unnamed" for sheet in sheets)
    document = printout.pdf(title, arguments.paper, marks=not arguments.blank, limited=False)
    try:
        if output.exists() and any(output.samefile(path) for path in arguments.files):
            raise BadInput(f"{output} is a character file being printed. Name another for the PDF.")
        output.write_bytes(document)
    except OSError as error:
        raise BadInput(f"{output} cannot be written: {error.strerror}.") from None
    if printout.warning:
        _warn(printout.warning)
    return 0


def _printable(path: Path, secrets: bool) -> Printable:
    try:
        file = read_character(read_file(path))
        verdict = replay(get_ruleset(file.ruleset), file)
        portrait = portrait_of(file) or b""
    except BadInput as error:
        raise BadInput(f"{path}: {error}") from None
    if not verdict.legal:
        problems = counted(len(verdict.problems), "problem")
        _warn(f"{path} is printed as it stands, with {problems} that `holosheet check` explains.")
    return Printable(verdict.build, file.story, file.secret if secrets else "", portrait)


def _warn(sentence: str) -> None:
    print(f"holosheet pdf: {sentence}", file=sys.stderr)

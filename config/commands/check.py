"""`holosheet check FILE... [--json]`"""

import json
from argparse import ArgumentParser, Namespace
from pathlib import Path

from rulesets import get_ruleset
from rulesets.core import BadInput
from rulesets.core.file import MAX_BYTES, read_character
from rulesets.core.replay import Verdict, replay


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE")
    parser.add_argument("--json", action="store_true", help="print one line of JSON for each file")


def read_file(path: Path, limit: int = MAX_BYTES) -> bytes:
    """At most one byte past the limit, which is enough for the reader to refuse it."""
    try:
        with path.open("rb") as file:
            return file.read(limit + 1)
    except OSError as error:
        raise BadInput(f"The file cannot be opened: {error.strerror}.") from None


def run(arguments: Namespace) -> int:
    status = 0
    for path in arguments.files:
        try:
            file = read_character(read_file(path))
            verdict = replay(get_ruleset(file.ruleset), file)
        except BadInput as error:
            print(json.dumps({"error": str(error)}) if arguments.json else f"{path}: {error}")
            status = 2
        else:
            print(json.dumps(verdict.as_json()) if arguments.json else _readable(path, verdict))
            status = max(status, 0 if verdict.legal else 1)
    return status


def _readable(path: Path, verdict: Verdict) -> str:
    build = verdict.build
    judgement = "legal" if verdict.legal else "not legal"
    lines = [f"{path}: {build.name or 'The character'} is {judgement}."]
    for word, findings in (("Problem", verdict.problems), ("Warning", verdict.warnings)):
        for problem, step in findings:
            place = "" if step is None else f" in step {step}"
            lines.append(f"  {word}{place} ({problem.code}): {problem.message}")
    purse = (f"{build.balances[c.key]:,} {c.unit}" for c in build.ruleset.currencies)
    return "\n".join([*lines, f"  Balance: {', '.join(purse)}"])

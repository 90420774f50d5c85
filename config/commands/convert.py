"""`holosheet convert FILE`"""

import io
import json
import sys
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path

from config.commands.check import read_file
from rulesets.core import BadInput
from rulesets.core.importing import Conversion, Part, convert, split_characters
from rulesets.core.importing.data_sets import (
    MAX_ZIP,
    DataSet,
    data_set_name,
    game_of,
    name_for,
    read_data_set,
)
from rulesets.core.importing.homebrew import Brew, HomebrewBlock, read_homebrew
from rulesets.core.importing.misplaced import is_data_set
from rulesets.core.importing.pages import read_page
from rulesets.core.importing.reading import brief
from rulesets.core.importing.several import holds_several
from rulesets.core.rules_file import DataSetPart, write_data_set
from rulesets.core.text import counted


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="the file, or - for standard input")
    parser.add_argument(
        "--only", type=int, metavar="N", help="of a page of several characters, convert the Nth"
    )
    parser.add_argument(
        "--parts", action="store_true", help="also report what each part of a text was taken for"
    )


def run(arguments: Namespace) -> int:
    if arguments.file == Path("-"):
        source = sys.stdin.buffer.read(MAX_ZIP + 1)
    else:
        source = read_file(arguments.file, MAX_ZIP)
    if is_data_set(source):
        _convert_data_set(source, name_for(arguments.file.name))
    elif arguments.only is None:
        _convert_character(source, with_parts=arguments.parts)
    else:
        _convert_character(_one_of(source, arguments.only), with_parts=arguments.parts)
    return 0


def _one_of(source: bytes, number: int) -> bytes:
    texts = split_characters(source)
    if not 1 <= number <= len(texts):
        raise BadInput(f"--only takes a number from 1 to {len(texts)} for this file.")
    return texts[number - 1].encode()


def _roll_call(source: bytes) -> Iterator[str]:
    """A line for each character of a page."""
    page = read_page(source)
    for number, text in enumerate(page.texts, 1):
        try:
            done = convert(text.encode())
        except BadInput as error:
            yield f"{number}. Cannot be read: {error}"
        else:
            questions = counted(len(done.questions), "question")
            yield f"{number}. {done.file.name or 'Unnamed'} ({questions})"
    yield from page.left_out


def _convert_character(source: bytes, *, with_parts: bool) -> None:
    done: Conversion | Brew
    try:
        done = convert(source)
        print(json.dumps(done.file.model_dump(mode="json", exclude_unset=True), indent=2))
    except HomebrewBlock:
        done = read_homebrew(source)
        about = DataSetPart(name=done.entry.name)  # so that loading it changes no house rule
        sys.stdout.buffer.write(write_data_set(done.rules.ruleset, done.rules.homebrew, about)[0])
    except BadInput as error:
        if not holds_several(source, error):
            raise
        _report("On this page", _roll_call(source))
        raise BadInput("Convert one character at a time. Choose it with --only N.") from None
    print(f"Read as: {done.format}.", file=sys.stderr)
    if with_parts and done.account:
        _report("Each part", map(_accounted, done.account.parts))
    for heading, remarks in done.report.items():
        _report(heading, remarks)


def _accounted(part: Part) -> str:
    standing = "left over" if part.standing == "left" else part.standing
    return f"Line {part.line}, {standing}: “{brief(part.text)}” → {part.taken_for}"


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

"""A zip of another tool's content, read in memory as homebrew."""

import re
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import IO, Any, cast
from xml.etree.ElementTree import Element

from rulesets import all_rulesets
from rulesets.core.build import Rules
from rulesets.core.content import Entry
from rulesets.core.errors import BadInput
from rulesets.core.file import MAX_BYTES
from rulesets.core.homebrew import with_entries
from rulesets.core.importing.reading import NAME_LENGTH, brief
from rulesets.core.importing.xml import read_xml, tags_in
from rulesets.core.ruleset import Ruleset
from rulesets.core.text import decode

MAX_ZIP = 100 * 2**20
MAX_UNPACKED = 40 * 2**20
MAX_SET_TAGS = 600_000
MAX_FILES = 20_000
MAX_DIRECTORY = 4 * 2**20

_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, NotImplementedError, OverflowError)
_TOO_MANY = f"The zip is over the limit of {MAX_FILES:,} files."


@dataclass(frozen=True, slots=True)
class Progress:
    done: int
    total: int


@dataclass
class DataSet:
    """`stock` names what these rules have already, and `matches` leads the set's keys to it.

    Each line of `skipped` reads `Name (kind): why`. A report gathers the names that share a why.
    """

    entries: list[Entry] = field(default_factory=list)
    stock: list[str] = field(default_factory=list)
    matches: dict[str, str] = field(default_factory=dict)
    skipped: list[str] = field(default_factory=list)

    def added_to(self, rules: Rules) -> Rules:
        """The rules with these entries added. Each replaces an earlier import of itself."""
        return with_entries(rules, self.entries)

    def left_out(self) -> tuple[list[tuple[str, list[str]]], list[str]]:
        """`skipped` as reasons with their names, the commonest first, and the lines left over."""
        names = defaultdict(list)
        for line in dict.fromkeys(self.skipped):
            cut = line.find("): ") + 1 or line.find(": ")
            if cut > 0:
                names[line[cut + 2 :]].append(line[:cut])
            else:
                names[line].append("")
        shared = []
        single = []
        for why, subjects in sorted(names.items(), key=lambda pair: -len(pair[1])):
            if len(subjects) > 1:
                shared.append(_gathered(why, sorted(subjects, key=str.casefold)))
            else:
                single.append(f"{subjects[0]}: {why}".removeprefix(": "))
        return shared, single


def _gathered(why: str, subjects: list[str]) -> tuple[str, list[str]]:
    """A heading and its names. A kind that they all have goes in the heading."""
    kind = subjects[0].rpartition(" (")[2]
    if kind.endswith(")") and kind[:1].isalpha() and all(s.endswith(f" ({kind}") for s in subjects):
        why = f"{kind[:-1]}: {why}"
        subjects = [subject.removesuffix(f" ({kind}") for subject in subjects]
    return why[:1].upper() + why[1:], subjects


def rested_on(entries: Iterable[Entry], among: Iterable[Entry]) -> list[Entry]:
    """The other entries `among` these that the `entries` name, directly or through one another."""
    wanted = list(entries)
    count = len(wanted)
    others = {(entry.kind, entry.key): entry for entry in among}
    for entry in wanted:
        others.pop((entry.kind, entry.key), None)
    for entry in wanted:
        wanted += [others.pop(pair) for pair in entry.references() if pair in others]
    return wanted[count:]


class _Guarded:
    """A file whose zip directory is refused, unread, if it is too long to be parsed quickly."""

    def __init__(self, file: IO[bytes]) -> None:
        self.file = file
        self.limit = MAX_DIRECTORY

    def read(self, size: int = -1) -> bytes:
        if size > self.limit:
            raise BadInput(_TOO_MANY)
        return self.file.read(size)

    def __getattr__(self, name: str) -> Any:
        return getattr(self.file, name)


class Archive:
    def __init__(self, file: IO[bytes]) -> None:
        size = file.seek(0, 2)
        if not size:
            raise BadInput("The file is empty.")
        if size > MAX_ZIP:
            raise BadInput(f"The zip is over the limit of {MAX_ZIP // 2**20} MB.")
        guarded = _Guarded(file)
        try:
            self._zip = zipfile.ZipFile(cast(IO[bytes], guarded))
        except BadInput:
            raise
        except (*_DAMAGE, ValueError):
            raise BadInput("This is not a zip file, or it is cut off or damaged.") from None
        guarded.limit = MAX_ZIP
        self.files = [info for info in self._zip.infolist() if not info.filename.endswith("/")]
        if len(self.files) > MAX_FILES:
            raise BadInput(_TOO_MANY)

    def admit(self, wanted: list[zipfile.ZipInfo]) -> None:
        """Refuse what is too large, unparsed. No file is read past the size that it declares."""
        if sum(info.file_size for info in wanted) > MAX_UNPACKED:
            raise BadInput(f"Unpacked, the data is over the limit of {MAX_UNPACKED // 2**20} MB.")
        for info in wanted:
            name = info.filename[-80:]
            if info.file_size > MAX_BYTES:
                raise BadInput(f"{name!r} is over the limit of {MAX_BYTES // 2**20} MB a file.")
            if info.flag_bits & 1:
                raise BadInput("The zip has a password. Zip the folder again without one.")
            if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise BadInput("The zip uses an unusual compression. Zip it again with Deflate.")
        tags = 0
        for info in wanted:
            tags += tags_in(self.data(info).decode("latin-1"))
            if tags > MAX_SET_TAGS:
                raise BadInput(f"The data is over the limit of {MAX_SET_TAGS:,} XML tags.")

    def data(self, info: zipfile.ZipInfo) -> bytes:
        try:
            with self._zip.open(info) as member:
                return member.read(MAX_BYTES)
        except (*_DAMAGE, ValueError):
            raise BadInput(f"The zip is damaged at {info.filename[-80:]!r}.") from None


def xml_in(data: bytes) -> Element:
    return read_xml(decode(data))


def data_set_name(ruleset: Ruleset) -> str:
    """What the game's data sets are called, or nothing if it reads none."""
    return ruleset.importers.data_set


def name_for(file_name: str) -> str:
    """What to call a data set that came in this file."""
    stem = re.sub(r"(?i)(\.rules)?\.(zip|json)$", "", file_name)
    return brief(stem, NAME_LENGTH).strip("-") or "Data set"


def games_with_data_sets() -> list[Ruleset]:
    return [game for game in all_rulesets() if game.importers.read_data_set]


def game_of(file: IO[bytes]) -> Ruleset:
    """The first game whose reader finds something to read in the zip."""
    refusal = BadInput("No game here has data sets to import.")
    for game in games_with_data_sets():
        try:
            next(read_data_set(file, game.rules()))
        except BadInput as error:
            refusal = error
        else:
            return game
    raise refusal


def read_data_set(file: IO[bytes], rules: Rules) -> Iterator[Progress | DataSet]:
    """Progress as each file is read, and last of all the result."""
    read = rules.ruleset.importers.read_data_set
    if read is None:
        raise BadInput(f"{rules.ruleset.name} has no data sets to import.")
    yield from read(Archive(file), rules)

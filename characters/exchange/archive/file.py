"""The campaign archive: gzipped JSON, whose fields are permanent.

Ids only tie its parts together; an import gives everything new ones. The ledger is one list for
the whole campaign, since an entry may join a ship to its pilot, a request and a game session.
The fields with defaults are absent from format 1: who did what, former names, and who has left.
It is written and read a record at a time.
"""

import datetime
import io
import tempfile
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import IO, Annotated, Any, Literal
from uuid import UUID

from pydantic import AfterValidator, AwareDatetime, ConfigDict, Field, ValidationError

from characters.exchange.archive.packing import unpacked, write_document
from characters.exchange.archive.scanning import Scanner
from characters.exchange.archive.spool import Spool
from characters.exchange.progress import Progress, unwatched
from characters.models import AdvanceRequest, Campaign, Character, LedgerEntry
from characters.models.character import MOST_FORMER_NAMES
from characters.models.prepared import MAX_ENCOUNTERS
from characters.models.roll_call import CALL_NOTE_LENGTH, MAX_OPEN_CALLS, Asked
from characters.queries.advances import Change
from characters.queries.game_sessions import (
    FIRST_DAY,
    LAST_DAY,
    MAX_SESSIONS,
    TEXT_LENGTH,
    TITLE_LENGTH,
)
from characters.queries.journal import MAX_ENTRIES
from rulesets.core import BadInput
from rulesets.core.attacks import Attack
from rulesets.core.content import Frozen
from rulesets.core.errors import first_error
from rulesets.core.file import CharacterFile, HomebrewEntry, Points, read_json
from rulesets.core.homebrew import MAX_HOMEBREW
from rulesets.core.quotes import PriceLine
from rulesets.core.saved_encounters import MAX_SQUADS, Squad
from rulesets.core.traits import MAX_RANK, MAX_TRAITS, normalised

FORMAT = 2
MARK = "holosheet_campaign"
MAX_BYTES = 256 * 2**20  # unpacked
MAX_HOMEBREW_BYTES = 32 * 2**20  # an import holds all of it in memory
MAX_CHARACTERS = 1_000
MAX_REVISIONS = 2_000
MAX_ROLLS = 250_000  # and as many attacks, and lines of the sheets' logs
MAX_ROWS = 100_000  # of any other kind

Short = Annotated[str, Field(max_length=100)]
Person = Annotated[str, Field(max_length=150)]
Label = Annotated[str, Field(max_length=400)]
Note = Annotated[str, Field(max_length=1000)]
Text = Annotated[str, Field(max_length=TEXT_LENGTH)]
Trait = Annotated[Label, AfterValidator(normalised)]
Rank = Annotated[int, Field(ge=-MAX_RANK, le=MAX_RANK)]
Changes = Annotated[list[tuple[Trait, Rank, Rank]], Field(max_length=MAX_TRAITS)]
Flags = Annotated[dict[Short, bool], Field(max_length=100)]
Time = Annotated[
    AwareDatetime,
    Field(
        ge=datetime.datetime(1970, 1, 1, tzinfo=datetime.UTC),
        lt=datetime.datetime(3000, 1, 1, tzinfo=datetime.UTC),
    ),
]


class Revision(Frozen):
    """`homebrew` lists places in the archive's homebrew. `previous` comes earlier in the list."""

    id: UUID
    previous: UUID | None
    options: dict[str, Any]
    homebrew: list[Annotated[int, Field(ge=0)]] = Field(max_length=MAX_HOMEBREW)
    banned: list[Label] = Field(max_length=2 * MAX_HOMEBREW)
    reason: str = Field(max_length=500)
    by: Person = ""
    created_at: Time


class Settings(Frozen):
    name: Short = Field(pattern=r"\S")
    about: str = Field(max_length=500)
    ruleset: Short
    rules: UUID
    policy: Campaign.Policy
    policy_price: int = Field(ge=0, le=10**9)
    policy_kinds: list[Short] = Field(max_length=100)
    shared_play: dict[str, Any]
    encounter: dict[str, Any]
    matches: dict[Note, Note] = Field(max_length=10_000)
    created_at: Time


class Member(Frozen):
    """A character, an NPC or a ship. `sheet` is a character file of it as it stands today."""

    id: UUID
    parent: UUID | None
    status: Character.Status
    visibility: Character.Visibility
    created_at: Time
    updated_at: Time
    deleted_at: Time | None
    left_at: Time | None = None
    original: UUID | None = None  # in the archive only if that character has come back
    former_names: list[tuple[Short, Time]] = Field(default=[], max_length=2 * MOST_FORMER_NAMES)
    sheet: CharacterFile


class Basket(Frozen):
    character: UUID
    changes: Changes
    flags: Flags


class Quoted(Frozen):
    changes: list[Change] = Field(default_factory=list, max_length=MAX_TRAITS)
    lines: list[PriceLine] = Field(default_factory=list, max_length=10 * MAX_TRAITS)
    training_days: int = 0
    problems: list[Label] = Field(default_factory=list, max_length=10 * MAX_TRAITS)


class Request(Frozen):
    id: UUID
    kind: AdvanceRequest.Kind
    status: AdvanceRequest.Status
    character: UUID
    payer: UUID
    changes: Changes
    flags: Flags
    cost: Points
    quote: Quoted
    note: Note
    answer: Note
    created_at: Time
    decided_at: Time | None
    by: Person = ""
    answered_by: Person = ""


class Details(Frozen):
    """`by` names who made the entry. Any other field is a mark, such as `correction`."""

    model_config = ConfigDict(extra="allow")
    __pydantic_extra__: dict[str, bool]

    by: Person = ""
    game_session_key: Short = ""
    game_session: str = Field(default="", max_length=TITLE_LENGTH)  # of a campaign that it left
    lines: list[PriceLine] = Field(default_factory=list, max_length=10 * MAX_TRAITS)
    training_days: int = Field(default=0, ge=0, le=10**9)
    flags: Flags = Field(default_factory=dict)
    counts_at: int = Field(default=0, ge=0, le=10**9)  # see `characters.queries.renewals`
    used: int = Field(default=0, ge=0, le=10**9)


class Raise(Frozen):
    trait: Trait
    before: Rank
    after: Rank
    label: Label
    shown_before: Short
    shown_after: Short


class Entry(Frozen):
    """`amounts` are the `payer`'s. An `earlier` entry was made alone or in another campaign."""

    id: int
    character: UUID
    kind: LedgerEntry.Kind
    name: Label
    ends_session: bool
    reason: Note
    details: Details
    earlier: bool
    game_session: UUID | None
    rules: UUID
    request: UUID | None
    reverses: int | None
    created_at: Time
    payer: UUID
    amounts: dict[str, Annotated[int, Field(ge=-(10**13), le=10**13)]]
    ranks: list[Raise] = Field(max_length=2 * MAX_TRAITS)


class Roll(Frozen):
    id: UUID
    character: UUID
    label: Text
    summary: Text
    detail: Text
    data: dict[str, Any]
    real: bool
    gm_only: bool
    created_at: Time
    amended_at: Time | None
    by: Person = ""


class LoggedAttack(Frozen):
    """`rolls` are its sheets' rolls, by the key of their step."""

    attack: Attack
    rolls: dict[Label, UUID] = Field(max_length=1000)
    created_at: Time
    undone_at: Time | None
    undone_by_gm: bool

    @property
    def waits(self) -> bool:
        return self.attack.waiting and not self.undone_at


class RollCall(Frozen):
    """A call for a roll that is still open."""

    skill: Label
    skill_name: Label
    difficulty: int
    note: str = Field(max_length=CALL_NOTE_LENGTH)
    gm_only: bool
    sheets: list[Asked] = Field(max_length=MAX_CHARACTERS)
    created_at: Time


class Event(Frozen):
    """A line of a sheet's log. `attack` is a place in the archive's attacks."""

    character: UUID
    action: str = Field(max_length=60)
    note: Text
    entry: int | None
    roll: UUID | None
    created_at: Time
    undone_at: Time | None
    by: Person = ""
    attack: int | None = None


class GameSession(Frozen):
    id: UUID
    date: datetime.date = Field(ge=FIRST_DAY, le=LAST_DAY)
    title: str = Field(max_length=TITLE_LENGTH)
    recap: Text
    gm_notes: Text
    created_at: Time


class Attendance(Frozen):
    game_session: UUID
    character: UUID
    present: bool


class JournalEntry(Frozen):
    kind: Short
    name: Label
    body: Text
    data: dict[str, int | str | list[str] | None]
    gm_only: bool
    updated_at: Time


class SavedEncounter(Frozen):
    name: Short
    notes: Text
    lines: list[Squad] = Field(max_length=MAX_SQUADS)


class Archive(Frozen):
    """In one that has been read, each list is a `Spool`."""

    holosheet_campaign: Literal[1, 2]
    campaign: Settings
    homebrew: Sequence[HomebrewEntry]
    revisions: Sequence[Revision]
    characters: Sequence[Member]
    baskets: Sequence[Basket]
    requests: Sequence[Request]
    ledger: Sequence[Entry]
    rolls: Sequence[Roll]
    events: Sequence[Event]
    game_sessions: Sequence[GameSession]
    attendance: Sequence[Attendance]
    journal: Sequence[JournalEntry]
    saved_encounters: Sequence[SavedEncounter] = ()
    attacks: Sequence[LoggedAttack] = ()
    roll_calls: Sequence[RollCall] = ()


# The shape of each list's records, and how many it may hold.
LISTS: dict[str, tuple[type[Frozen], int]] = {
    "homebrew": (HomebrewEntry, MAX_ROWS),
    "revisions": (Revision, MAX_REVISIONS),
    "characters": (Member, MAX_CHARACTERS),
    "baskets": (Basket, MAX_CHARACTERS),
    "requests": (Request, MAX_ROWS),
    "ledger": (Entry, MAX_ROWS),
    "rolls": (Roll, MAX_ROLLS),
    "events": (Event, MAX_ROLLS),
    "game_sessions": (GameSession, MAX_SESSIONS),
    "attendance": (Attendance, MAX_ROWS),
    "journal": (JournalEntry, MAX_ENTRIES),
    "saved_encounters": (SavedEncounter, MAX_ENCOUNTERS),
    "attacks": (LoggedAttack, MAX_ROLLS),
    "roll_calls": (RollCall, MAX_OPEN_CALLS),
}


def pack(document: Mapping[str, Any]) -> bytes:
    """An archive that is in memory, as a file."""
    packed = io.BytesIO()
    write_document(document.items(), packed)
    check_opens(packed)
    return packed.getvalue()


def check_opens(packed: IO[bytes], progress: Progress = unwatched) -> None:
    """Refuses what an import would, so that nobody keeps a file that will not open."""
    try:
        with open_archive(packed, progress):
            pass
    except BadInput as error:
        raise BadInput(
            f"This campaign does not fit in an archive. {error} "
            "Whoever runs this site can still copy it with holosheet backup."
        ) from None


def read_archive(data: bytes) -> Archive:
    """As `open_archive`, with everything in memory."""
    return _read(io.BytesIO(data), io.BytesIO(), unwatched)


@contextmanager
def open_archive(packed: IO[bytes], progress: Progress = unwatched) -> Iterator[Archive]:
    """Check the shape of every record, and keep them all in a temporary file."""
    with tempfile.TemporaryFile() as store:
        yield _read(packed, store, progress)


def _read(packed: IO[bytes], store: IO[bytes], progress: Progress) -> Archive:
    with unpacked(packed, MAX_BYTES) as (stream, size):
        scanner = Scanner(stream)
        if not scanner.peek():
            raise BadInput("The file is empty.")
        if scanner.peek() != "{":
            scanner.value("The file")
            raise _not_an_archive()
        fields: dict[str, Any] = {}
        for name in scanner.names():
            _check_name(name, fields)
            if name in LISTS:
                shape, _ = LISTS[name]
                spool = Spool(shape, store)
                fields[name] = spool
                for text in _records(scanner, name):
                    spool.add(text)
                    progress("Checking the archive", min(store.tell(), size), size)
            elif name == MARK:
                fields[name] = _version(read_json(scanner.value(name).encode()))
            else:
                fields[name] = _checked(Settings, scanner.value(name).encode(), name)
        scanner.finish()
    if MARK not in fields:
        raise _not_an_archive()
    for name, part in Archive.model_fields.items():
        if part.is_required() and name not in fields:
            raise BadInput(f"{name}: Field required.")
    return Archive.model_construct(**fields)


def _check_name(name: str, earlier: Collection[str]) -> None:
    if name in earlier:
        raise BadInput(f"{name!r} appears twice in one object. Remove one of them.")
    if name in Archive.model_fields:
        return
    if MARK in earlier:
        raise BadInput(f"{name[:60]!r} is not a part of an archive; check its spelling.")
    raise _not_an_archive(is_sheet=name in CharacterFile.model_fields)


def _not_an_archive(*, is_sheet: bool = False) -> BadInput:
    what = "a character file, not a campaign" if is_sheet else "not a Holosheet campaign archive"
    return BadInput(f"This is {what}. A GM exports one from the campaign's Settings.")


def _version(version: object) -> int:
    if type(version) is not int or version < 1:
        raise _not_an_archive()
    if version > FORMAT:
        raise BadInput("This archive is from a newer Holosheet. Update Holosheet to open it.")
    return version


def _records(scanner: Scanner, name: str) -> Iterator[bytes]:
    shape, most = LISTS[name]
    size = 0
    for number, text in enumerate(scanner.items(name)):
        data = text.encode()
        size += len(data)
        if number >= most:
            raise BadInput(f"{name}: there are more than the limit of {most:,}.")
        if name == "homebrew" and size > MAX_HOMEBREW_BYTES:
            raise BadInput(f"The homebrew is over the limit of {MAX_HOMEBREW_BYTES // 2**20} MB.")
        _checked(shape, data, f"{name}.{number}")
        yield data


def _checked(shape: type[Frozen], data: bytes, what: str) -> Frozen:
    try:
        return shape.model_validate(read_json(data, len(data)))
    except ValidationError as error:
        raise first_error(error, what) from None

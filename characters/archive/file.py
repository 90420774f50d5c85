"""The campaign archive: gzipped JSON, whose fields are permanent.

Ids only tie its parts together; an import gives everything new ones. The ledger is one list for
the whole campaign, since an entry may join a ship to its pilot, a request and a game session.
The fields with defaults are absent from format 1: who did what, former names, and who has left.
"""

import datetime
import gzip
import json
import zlib
from typing import Annotated, Any, Literal
from uuid import UUID

from pydantic import AfterValidator, AwareDatetime, ConfigDict, Field, ValidationError

from characters.evenings import FIRST_DAY, LAST_DAY, MAX_SESSIONS, TEXT_LENGTH, TITLE_LENGTH
from characters.journal import MAX_ENTRIES
from characters.models import AdvanceRequest, Campaign, Character, LedgerEntry
from characters.models.character import MOST_FORMER_NAMES
from characters.quoting import Change
from rulesets.core import BadInput
from rulesets.core.content import Frozen
from rulesets.core.errors import first_error
from rulesets.core.file import CharacterFile, HomebrewEntry, Points, read_json
from rulesets.core.homebrew import MAX_HOMEBREW
from rulesets.core.quotes import PriceLine
from rulesets.core.traits import MAX_RANK, MAX_TRAITS, normalised

FORMAT = 2
MARK = "holosheet_campaign"
MAX_BYTES = 32 * 2**20  # unpacked; reading it takes many times that in memory
MAX_CHARACTERS = 1_000
MAX_REVISIONS = 2_000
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
    counts_at: int = Field(default=0, ge=0, le=10**9)  # see `characters.renewals`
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


class Event(Frozen):
    """A line of a sheet's log."""

    character: UUID
    action: str = Field(max_length=60)
    note: Text
    entry: int | None
    roll: UUID | None
    created_at: Time
    undone_at: Time | None
    by: Person = ""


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


class Archive(Frozen):
    holosheet_campaign: Literal[1, 2]
    campaign: Settings
    homebrew: list[HomebrewEntry] = Field(max_length=MAX_ROWS, fail_fast=True)
    revisions: list[Revision] = Field(max_length=MAX_REVISIONS, fail_fast=True)
    characters: list[Member] = Field(max_length=MAX_CHARACTERS, fail_fast=True)
    baskets: list[Basket] = Field(max_length=MAX_CHARACTERS, fail_fast=True)
    requests: list[Request] = Field(max_length=MAX_ROWS, fail_fast=True)
    ledger: list[Entry] = Field(max_length=MAX_ROWS, fail_fast=True)
    rolls: list[Roll] = Field(max_length=MAX_ROWS, fail_fast=True)
    events: list[Event] = Field(max_length=MAX_ROWS, fail_fast=True)
    game_sessions: list[GameSession] = Field(max_length=MAX_SESSIONS, fail_fast=True)
    attendance: list[Attendance] = Field(max_length=MAX_ROWS, fail_fast=True)
    journal: list[JournalEntry] = Field(max_length=MAX_ENTRIES, fail_fast=True)


def pack(document: dict[str, Any]) -> bytes:
    """Refuses what `read_archive` would, so that nobody keeps a file that will not open."""
    text = json.dumps(document, ensure_ascii=False, separators=(",", ":"), default=str).encode()
    try:
        read_archive(text)
    except BadInput as error:
        raise BadInput(
            f"This campaign does not fit in an archive. {error} "
            "Whoever runs this site can still copy it with holosheet backup."
        ) from None
    return gzip.compress(text, 6, mtime=0)


def _unpacked(data: bytes) -> bytes:
    """Some browsers unpack a download, so plain JSON is taken too."""
    if not data.startswith(b"\x1f\x8b"):
        return data
    stream = zlib.decompressobj(wbits=31)
    try:
        text = stream.decompress(data, MAX_BYTES + 1)
    except zlib.error:
        raise BadInput("The file is damaged. Export the campaign again.") from None
    if len(text) <= MAX_BYTES and not stream.eof:
        raise BadInput("The file is cut off. Export the campaign again.")
    return text


def read_archive(data: bytes) -> Archive:
    document = read_json(data if len(data) > MAX_BYTES else _unpacked(data), MAX_BYTES)
    if not isinstance(document, dict) or MARK not in document:
        sheet = isinstance(document, dict) and "format" in document
        what = "a character file, not a campaign" if sheet else "not a Holosheet campaign archive"
        raise BadInput(f"This is {what}. A GM exports one from the campaign's Settings.")
    if isinstance(version := document[MARK], int) and version > FORMAT:
        raise BadInput("This archive is from a newer Holosheet. Update Holosheet to open it.")
    try:
        return Archive.model_validate(document)
    except ValidationError as error:
        raise first_error(error) from None

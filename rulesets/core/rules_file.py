"""The rules file: a table's house rules, homebrew and bans, for another table to load."""

import json
import zlib
from collections.abc import Mapping, Sequence
from typing import Annotated, Any, Literal

from pydantic import Field, ValidationError

from rulesets.core.build import Rules
from rulesets.core.content import Entry, Frozen
from rulesets.core.errors import BadInput, first_error
from rulesets.core.file import HomebrewEntry, read_json
from rulesets.core.homebrew import MAX_HOMEBREW, with_bans, with_entries
from rulesets.core.ruleset import Ruleset

FORMAT = 1
MARK = "holosheet_rules"
MAX_PACKED = 1_800_000  # bytes, compressed, as the page that loads a file carries it

_SHORTER_SUMMARIES = (1000, 500, 200, 0)

_Id = Annotated[str, Field(max_length=200, pattern=r"^[^\x00-\x1f]+$")]


class DataSetPart(Frozen):
    """Marks a file that is only homebrew. `matches` lead another tool's keys to stock entries."""

    name: str = Field(default="", max_length=100)
    matches: dict[_Id, _Id] = Field(default_factory=dict)


class RulesFile(Frozen):
    holosheet_rules: Literal[1]
    ruleset: str = Field(max_length=40)
    options: dict[str, Any] = Field(default_factory=dict)
    homebrew: list[HomebrewEntry] = Field(default_factory=list, max_length=MAX_HOMEBREW)
    banned: list[str] = Field(default_factory=list, max_length=2 * MAX_HOMEBREW)
    data_set: DataSetPart | None = None


def write_rules(rules: Rules) -> bytes:
    document = {
        MARK: FORMAT,
        "ruleset": rules.ruleset.key,
        "options": rules.options.model_dump(mode="json"),
        "homebrew": [{"kind": e.kind, "entry": e.model_dump(mode="json")} for e in rules.homebrew],
        "banned": sorted(rules.banned),
    }
    return _compact(document)


def _compact(document: Mapping[str, Any]) -> bytes:
    return json.dumps(document, ensure_ascii=False, separators=(",", ":")).encode()


def write_data_set(
    ruleset: Ruleset, entries: Sequence[Entry], about: DataSetPart
) -> tuple[bytes, str]:
    """A rules file within the limits of loading one, and a sentence if text was cut for that."""
    written = [entry.model_dump(mode="json", exclude_defaults=True) for entry in entries]
    homebrew = [{"kind": e.kind, "entry": data} for e, data in zip(entries, written, strict=True)]
    head = {MARK: FORMAT, "ruleset": ruleset.key, "data_set": about.model_dump()}
    content = _compact(head | {"homebrew": homebrew})
    loss = ""
    lengths = iter(_SHORTER_SUMMARIES)
    while excess := _excess(content):
        length = next(lengths, None)
        if length is None:
            raise BadInput(f"This data set is too large for a rules file. {excess}")
        for data in written:
            if len(data.get("summary", "")) > length:
                data["summary"] = data["summary"][:length] + "…"
        content = _compact(head | {"homebrew": homebrew})
        loss = f"Descriptions are cut to {length:,} characters, so that the file can be loaded."
    return content, loss


def _excess(content: bytes) -> str:
    """Why a file is too large to be loaded, if it is."""
    try:
        read_json(content)
    except BadInput as error:
        return str(error)
    return "It holds too much text." if len(zlib.compress(content)) > MAX_PACKED else ""


def read_rules(data: bytes) -> RulesFile:
    document = read_json(data)
    if not isinstance(document, dict) or MARK not in document:
        sheet = isinstance(document, dict) and "format" in document
        what = "a character file, not a rules file" if sheet else "not a Holosheet rules file"
        raise BadInput(f"This is {what}. Export one from a House rules page.")
    if isinstance(version := document[MARK], int) and version > FORMAT:
        raise BadInput("This file is from a newer Holosheet. Update Holosheet to load it.")
    try:
        return RulesFile.model_validate(document)
    except ValidationError as error:
        raise first_error(error) from None


def loaded_into(rules: Rules, file: RulesFile, *, whole: bool = True) -> Rules:
    """With the file's homebrew; and if `whole`, its options and its bans of stock entries.

    Homebrew that the file lacks stays, since characters may have it. A data set has no options.
    """
    ruleset = rules.ruleset
    if file.ruleset != ruleset.key:
        raise BadInput(f"These rules are for the game {file.ruleset!r}, not for {ruleset.name}.")
    entries: dict[str, Entry] = {}
    for brewed in file.homebrew:
        entry = ruleset.stock.parse(brewed.kind, brewed.entry)
        if entries.setdefault(entry.id, entry) is not entry:
            raise BadInput(f"The file lists {entry.id} twice. Remove one of them.")
    merged = with_entries(rules, entries.values())
    stock = {entry.id for entry in ruleset.stock}
    if file.data_set is not None:
        return merged
    if not whole:
        own = entries.keys() - stock
        return with_bans(merged, own.intersection(file.banned), own)
    merged = merged.with_options(file.options)
    return with_bans(merged, file.banned, stock | entries.keys())

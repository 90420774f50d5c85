"""The rules file: a table's house rules, homebrew and bans, for another table to load."""

import json
from typing import Any, Literal

from pydantic import Field, ValidationError

from rulesets.core.build import Rules
from rulesets.core.content import Entry, Frozen
from rulesets.core.errors import BadInput, first_error
from rulesets.core.file import HomebrewEntry, read_json
from rulesets.core.homebrew import MAX_HOMEBREW, with_bans, with_entries

FORMAT = 1
MARK = "holosheet_rules"


class RulesFile(Frozen):
    holosheet_rules: Literal[1]
    ruleset: str = Field(max_length=40)
    options: dict[str, Any] = Field(default_factory=dict)
    homebrew: list[HomebrewEntry] = Field(default_factory=list, max_length=MAX_HOMEBREW)
    banned: list[str] = Field(default_factory=list, max_length=2 * MAX_HOMEBREW)


def write_rules(rules: Rules) -> bytes:
    document = {
        MARK: FORMAT,
        "ruleset": rules.ruleset.key,
        "options": rules.options.model_dump(mode="json"),
        "homebrew": [{"kind": e.kind, "entry": e.model_dump(mode="json")} for e in rules.homebrew],
        "banned": sorted(rules.banned),
    }
    return json.dumps(document, ensure_ascii=False, separators=(",", ":")).encode()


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

    Homebrew that the file lacks stays, since characters may have it.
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
    if not whole:
        own = entries.keys() - stock
        return with_bans(merged, own.intersection(file.banned), own)
    merged = merged.with_options(file.options)
    return with_bans(merged, file.banned, stock | entries.keys())

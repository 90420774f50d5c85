"""A game's content and options: typed, bounded, and validated on load."""

import tomllib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, ClassVar, Self, TypeVar, get_args, get_origin

from pydantic import BaseModel, ConfigDict, Field, ValidationError, ValidationInfo, field_validator

from rulesets.core.errors import BadInput, first_error
from rulesets.core.traits import KEY_LENGTH


class Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    def but(self, **changes: Any) -> Self:
        """A copy with these fields changed. They are not validated."""
        return self.model_copy(update=changes)


def number(title: str, default: int = 0, high: int = 10, low: int = 0, about: str = "") -> Any:
    """A bounded whole number, for a model that a form is drawn from."""
    return Field(default=default, ge=low, le=high, title=title, description=about or None)


class Options(Frozen):
    """House rules: flat fields of bool, bounded int or Literal, each with a title and description.

    The house-rules form is drawn from the model.
    """


@dataclass(frozen=True)
class Ref:
    """Marks a field that names entries of a kind: `Annotated[tuple[str, ...], Ref("skill")]`.

    The field holds one key, several, or a table whose keys they are.
    """

    kind: str


@dataclass(frozen=True)
class Spelled:
    """Marks a choice that people write otherwise: `Annotated[System, Spelled("tafs", "TAFS")]`."""

    choice: str
    words: str


class Entry(Frozen):
    """One piece of content. Its key is permanent.

    `kind` names its tables in TOML and, where a character can hold it, is its trait kind.
    `brewable` kinds are offered to GMs as homebrew, through a form drawn from the model.
    """

    kind: ClassVar[str]
    brewable: ClassVar[bool] = False

    key: str = Field(pattern=r"^[^:\s]+$", max_length=KEY_LENGTH)
    name: str = Field(min_length=1, max_length=100)
    summary: str = Field(default="", max_length=2000)

    @field_validator("*", mode="before")
    @classmethod
    def _pairs_as_table(cls, value: Any, info: ValidationInfo) -> Any:
        """A table may come as a list of pairs, which keeps its order in JSONB."""
        if isinstance(value, list) and info.field_name in _table_fields(cls):
            with suppress(TypeError, ValueError):
                return dict(value)
        return value

    @property
    def id(self) -> str:
        return f"{self.kind}:{self.key}"

    def references(self) -> Iterator[tuple[str, str]]:
        """The kind and key of every entry that this one names."""
        return _references(self)


@cache
def _table_fields(model: type[BaseModel]) -> frozenset[str]:
    fields = model.model_fields.items()
    return frozenset(name for name, field in fields if get_origin(field.annotation) is dict)


@cache
def _referring_fields(model: type[BaseModel]) -> list[tuple[str, str]]:
    """Each field that names entries, with their kind; or that holds records, with no kind."""
    found = []
    for name, field in model.model_fields.items():
        kind = next((mark.kind for mark in field.metadata if isinstance(mark, Ref)), "")
        held = (field.annotation, *get_args(field.annotation))
        if kind or any(isinstance(one, type) and issubclass(one, BaseModel) for one in held):
            found.append((name, kind))
    return found


def _references(model: BaseModel) -> Iterator[tuple[str, str]]:
    for name, kind in _referring_fields(type(model)):
        value = getattr(model, name)
        items = value if isinstance(value, (tuple, list, dict, frozenset)) else [value]
        for item in items:
            if kind and item:
                yield kind, item
            elif isinstance(item, BaseModel):
                yield from _references(item)


E = TypeVar("E", bound=Entry)


class Content:
    """Entries by kind and key, in the order written. Hashable by identity, so it can key caches."""

    def __init__(self, kinds: Iterable[type[Entry]], entries: Iterable[Entry] = ()) -> None:
        self.kinds = {model.kind: model for model in kinds}
        self._entries: dict[str, dict[str, Any]] = {kind: {} for kind in self.kinds}
        for entry in entries:
            self._entries[entry.kind][entry.key] = entry

    @classmethod
    def load(cls, folder: Path, kinds: Iterable[type[Entry]]) -> "Content":
        """Every `[[kind]]` table of every TOML file in the folder."""
        content = cls(kinds)
        for path in sorted(folder.rglob("*.toml")):
            for kind, tables in tomllib.loads(path.read_text(encoding="utf-8")).items():
                for table in tables:
                    entry = content.parse(kind, table)
                    if content.find(kind, entry.key):
                        raise BadInput(f"{path.name} repeats {entry.id}.")
                    content._entries[kind][entry.key] = entry
        content.check_references(content)
        return content

    def parse(self, kind: str, data: Mapping[str, Any]) -> Entry:
        if kind not in self.kinds:
            raise BadInput(f"This game has no content of the kind {kind[:40]!r}.")
        try:
            return self.kinds[kind].model_validate(data)
        except ValidationError as error:
            raise first_error(error, f"{kind}:{data.get('key', '?')}") from None

    def check_references(self, entries: Iterable[Entry]) -> None:
        for entry in entries:
            for kind, key in entry.references():
                if self.find(kind, key) is None:
                    raise BadInput(f"{entry.name} refers to {kind}:{key}, which does not exist.")

    def extended(self, entries: Iterable[Entry]) -> "Content":
        """With homebrew added. An entry under a stock key takes that entry's place."""
        added = list(entries)
        content = self.with_unchecked(added)
        content.check_references(added)
        return content

    def with_unchecked(self, entries: Sequence[Entry]) -> "Content":
        """As `extended`, for entries whose references are known to hold."""
        if not entries:
            return self
        content = Content(self.kinds.values())
        content._entries = {kind: dict(held) for kind, held in self._entries.items()}
        for entry in entries:
            content._entries[entry.kind][entry.key] = entry
        return content

    def of(self, model: type[E]) -> Mapping[str, E]:
        return self._entries[model.kind]

    def find(self, kind: str, key: str) -> Entry | None:
        return self._entries.get(kind, {}).get(key)

    def __len__(self) -> int:
        return sum(map(len, self._entries.values()))

    def __iter__(self) -> Iterator[Entry]:
        return (entry for entries in self._entries.values() for entry in entries.values())

"""What the API takes and gives. Fields may be added to these, but never removed or renamed."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from datetime import datetime
from typing import Annotated, Any, TypeVar
from uuid import UUID

from django.db.models import Model, QuerySet
from ninja import Schema
from pydantic import BaseModel, ConfigDict, Field

from characters.models import Character
from rulesets.core import Problem, Ruleset, Value
from rulesets.core.file import Pairs
from rulesets.core.play import Params

M = TypeVar("M", bound=Model)
Note = Annotated[str, Field(max_length=1000)]
Fields = dict[str, str | int | bool | list[str]]


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid")


class KeyedBody(Body):
    key: str = Field(
        default="", max_length=64, description="One for each call. Repeat both to retry safely."
    )


def params_of(fields: Mapping[str, object]) -> Params:
    """As a page's form would send them."""
    return Params({name: v if isinstance(v, list) else str(v) for name, v in fields.items()})


class Window(Schema):
    limit: int = Field(default=100, ge=1, le=200)
    offset: int = Field(default=0, ge=0, le=10**9)

    def of(self, rows: QuerySet[M]) -> QuerySet[M]:
        return rows[self.offset : self.offset + self.limit]


class OpenWindow(Schema):
    """For the lists that programs expect whole."""

    limit: int | None = Field(default=None, ge=1, le=10**9, description="Without it, all of them.")
    offset: int = Field(default=0, ge=0, le=10**9)

    def of(self, rows: QuerySet[M]) -> QuerySet[M]:
        return rows[self.offset :][: self.limit]


class Working(BaseModel):
    label: str
    shown: int | str
    terms: list[dict[str, Any]]


def working(value: Value) -> Working:
    return Working(label=value.label, shown=value.shown, terms=[*map(asdict, value.terms)])


class Finding(BaseModel):
    code: str
    trait: str | None
    message: str


def finding(problem: Problem) -> dict[str, Any]:
    return {"code": problem.code.value, "trait": problem.trait, "message": problem.message}


def findings(problems: Sequence[Problem]) -> list[Finding]:
    return [Finding(**finding(problem)) for problem in problems]


def ranks(game: Ruleset, pairs: Pairs) -> dict[str, int]:
    return {trait: game.parse_rank(trait, written) for trait, written in pairs}


class Listed(BaseModel):
    id: UUID
    name: str
    ruleset: str
    kind: str
    status: str
    campaign: UUID | None
    revision: int
    updated_at: datetime


def listed(character: Character) -> Listed:
    plain = {name: getattr(character, name) for name in Listed.model_fields if name != "campaign"}
    return Listed(campaign=character.campaign_id, **plain)

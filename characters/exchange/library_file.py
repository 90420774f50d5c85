"""A GM's own adversaries for one game, as a JSON file. Its fields are permanent."""

from typing import Literal

from pydantic import Field, ValidationError

from characters.exchange.character_file import as_bytes
from characters.models import User
from characters.models.prepared import MAX_ADVERSARIES
from rulesets.core import BadInput, Ruleset
from rulesets.core.content import Frozen
from rulesets.core.encounter import Foe
from rulesets.core.errors import first_error
from rulesets.core.file import read_json

MARK = "holosheet_adversaries"
MAX_BYTES = 4 * 2**20


class LibraryFile(Frozen):
    holosheet_adversaries: Literal[1]
    ruleset: str
    adversaries: list[Foe] = Field(max_length=MAX_ADVERSARIES)


def write_library(user: User, ruleset: str) -> bytes:
    foes = [row.foe for row in user.adversaries.filter(ruleset=ruleset)]
    foes.sort(key=lambda foe: (foe.name, foe.id))
    written = [foe.model_dump(mode="json", exclude={"hidden", "model"}) for foe in foes]
    return as_bytes({MARK: 1, "ruleset": ruleset, "adversaries": written})


def read_library(data: bytes, game: Ruleset) -> list[Foe]:
    """The stat lines, whose numbers have yet to be checked."""
    document = read_json(data, MAX_BYTES)
    if not isinstance(document, dict) or MARK not in document:
        raise BadInput("This is not a file of adversaries. The library’s Download makes one.")
    try:
        file = LibraryFile.model_validate(document)
    except ValidationError as error:
        raise first_error(error, "The file") from None
    if file.ruleset != game.key:
        raise BadInput(f"These adversaries are for another game, not {game.short_name}.")
    return file.adversaries

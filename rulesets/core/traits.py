"""Trait ids: `kind:key`, or `kind:key:detail` where the player supplies the text."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from rulesets.core.errors import BadInput
from rulesets.core.text import line

KIND_LENGTH = 40
KEY_LENGTH = 100
DETAIL_LENGTH = 200
MAX_RANK = 9_999
MAX_TRAITS = 1_000


class TraitId(NamedTuple):
    kind: str
    key: str
    detail: str = ""

    def __str__(self) -> str:
        return ":".join(self) if self.detail else f"{self.kind}:{self.key}"


@lru_cache(maxsize=4096)
def split(trait: str) -> TraitId:
    kind, _, rest = trait.partition(":")
    key, _, detail = rest.partition(":")
    return TraitId(kind, key, detail)


def normalised(trait: str) -> str:
    """The stored spelling of an id that came from a file or a form."""
    kind, _, rest = trait.partition(":")
    key, _, detail = rest.partition(":")
    found = TraitId(
        line(kind, KIND_LENGTH, "A trait's kind").lower(),
        line(key, KEY_LENGTH, "A trait's key").lower(),
        line(detail, DETAIL_LENGTH, "A trait's text"),
    )
    if not found.kind or not found.key:
        raise BadInput(f"{trait[:60]!r} is not a trait id. Write kind:key, as in skill:dodge.")
    return str(found)


def slug(name: str) -> str:
    """The key for a name: `Twi'lek` is `twilek`, and `Climbing/Jumping` is `climbing-jumping`."""
    plain = name.lower()
    if not plain.isascii():
        plain = unicodedata.normalize("NFKD", plain)
        plain = "".join(c for c in plain if not unicodedata.combining(c))
    plain = plain.replace("'", "").replace("\u2019", "")
    return re.sub(r"[\W_]+", "-", plain).strip("-")

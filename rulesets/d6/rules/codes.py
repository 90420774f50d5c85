"""Die codes. Every rank in dice is held as pips: 1D is 3, and 3D+1 is 10."""

import re
import unicodedata
from functools import lru_cache
from typing import Annotated

from pydantic import AfterValidator

from rulesets.core import BadInput

DIE = 3

_CODE = re.compile(r"(\d{1,3}) ?d(?:6(?= ?\+|$))? ?(?:\+ ?(\d{1,2}))?", re.ASCII | re.IGNORECASE)
_PIPS = re.compile(r"\+(\d{1,2})|\+?(\d{1,2})pips?", re.ASCII)


@lru_cache(maxsize=512)
def parse_code(text: str) -> int:
    """The pips in `3D+1`, `3d + 1` or `3D+0`. Pips carry, so `3D+4` is 4D+1."""
    found = _CODE.fullmatch(" ".join(unicodedata.normalize("NFKC", text[:200]).split()))
    if found is None:
        raise BadInput(f"{text[:40]!r} is not a die code. Write it like 3D or 3D+1.")
    return int(found[1]) * DIE + int(found[2] or 0)


def parse_bonus(text: str) -> int:
    """The pips in dice that may be written as added: `5d+1`, `+2D`, `+1` for a pip, or `none`."""
    typed = "".join(unicodedata.normalize("NFKC", text[:200]).split()).lower()
    if typed in ("", "0", "none"):
        return 0
    if pips := _PIPS.fullmatch(typed):
        return int(pips[1] or pips[2])
    if not _CODE.fullmatch(typed.removeprefix("+")):
        raise BadInput(f"{text[:40]!r} is not a die code. Write it like 2D, 5D+1, or +1 for a pip.")
    return parse_code(typed.removeprefix("+"))


def format_code(pips: int) -> str:
    """`3D+1`, `0D+2`, `0D`: a code as files hold it. A negative one starts with a minus."""
    if pips < 0:
        return f"-{format_code(-pips)}"
    dice, odd = divmod(pips, DIE)
    if odd:
        return f"{dice}D+{odd}"
    return f"{dice}D"


def show_code(pips: int) -> str:
    """A code for people, who read `0D` poorly: `3D+1`, `2 pips`, `None`."""
    if pips == 0:
        return "None"
    if pips == 1:
        return "1 pip"
    if pips == 2:
        return "2 pips"
    return format_code(pips)


def show_dice(pips: int) -> str:
    """A code in play, where `None` would say that the thing is missing rather than spent."""
    return show_code(pips) if pips else "0D"


def signed_code(pips: int) -> str:
    """A modifier with its sign: `+1D+2`, `+2`."""
    sign = "−" if pips < 0 else "+"
    if abs(pips) < DIE:
        return f"{sign}{abs(pips)}"
    return sign + format_code(abs(pips))


DieCode = Annotated[str, AfterValidator(lambda text: format_code(parse_code(text)))]

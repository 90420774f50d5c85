"""Whether the words of a specialization name a weapon or a ship."""

import re
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from rulesets.core.importing.names import words

# Read from words joined by spaces: DL-44 or YT1300f, X-wing, and AT-ST.
_MODEL = re.compile(
    r"\b(?!(?:mk|no|of|the|mark|type)[ \d])([a-z]{1,3}) ?(\d{1,4})[a-z]{0,2}\b"
    r"|\b([a-z]) ?(wing)s?\b"
    r"|\b(at) ([a-z]{2})s?\b"
)
_ALTERNATIVES = re.compile(r"[,;/&]| and | or ", re.IGNORECASE)
_IRREGULAR = {"knives": "knife", "staves": "staff", "stave": "staff"}
_MAKERS = "blastech merr sonn sorosuub czerka corellian incom koensayr kuat sienar"
_GENERIC = (
    "a an the of my any all custom modified stock standard class series model type "
    "weapon gun cannon launcher ship starship craft vehicle transport freighter starfighter"
)


class Thing(NamedTuple):
    """What a specialization might name.

    `given` is what its owner calls it, and `listed` what the catalogue does. `skill` is the name
    of the skill, whose words go without saying. `unlike` names things that it is not.
    """

    given: str
    listed: tuple[str, ...] = ()
    skill: str = ""
    unlike: tuple[str, ...] = ()


def stem(word: str) -> str:
    """The same for a word and its plural, and for `ax` and `axe`."""
    return _IRREGULAR.get(word, word).rstrip("es") or word


def words_in(name: str) -> list[str]:
    """With `vibroblade` and `dl44` as two words each."""
    parted = re.sub(r"(?<=vibro)|(?<=[a-z])(?=\d)", " ", " ".join(words(name)))
    return parted.split()


def models_in(name: str) -> set[str]:
    """Such as `dl44` and `xwing`."""
    return {"".join(found.groups("")) for found in _MODEL.finditer(" ".join(words(name)))}


def _stems(*names: str) -> set[str]:
    return {stem(word) for name in names for word in words_in(name)}


_UNTELLING = _stems(*_MAKERS.split(), *_GENERIC.split())


@lru_cache(maxsize=4096)
def fits(specialization: str, thing: Thing) -> bool:
    """`Heavy pistols` fits a heavy blaster pistol, and `Knives and clubs` fits either."""
    return any(_names(part, thing) for part in _ALTERNATIVES.split(specialization))


def _names(text: str, thing: Thing) -> bool:
    others = _stems(*thing.unlike) - _stems(*thing.listed) - _UNTELLING
    if _stems(text) & others:
        return False
    # Each name is tried alone, or a blaster pistol called Heavy Betty would be a heavy pistol.
    names = (thing.given, " ".join(thing.listed))
    if wanted := models_in(text):
        if held := models_in(names[0]) | models_in(names[1]):
            return bool(wanted & held)
        rest = _stems(_MODEL.sub(" ", " ".join(words(text)))) - _UNTELLING
        return bool(rest) and any(rest == _stems(name) - _UNTELLING for name in names)
    unsaid = _UNTELLING | _stems(thing.skill)
    if _stems(text) <= unsaid:
        unsaid = set()
    return any(_holds(name, text, unsaid) for name in names)


def _holds(name: str, text: str, unsaid: set[str]) -> bool:
    """Whether the name has every word of the text, however the two join or part them."""
    held = words_in(name)
    forms = {*map(stem, held), *(stem(one + other) for one, other in pairwise(held))}
    wanted = words_in(text)
    found = {word for word in wanted if stem(word) in forms or stem(word) in unsaid}
    for pair in pairwise(wanted):
        if stem("".join(pair)) in forms:
            found.update(pair)
    return bool(wanted) and found == set(wanted)

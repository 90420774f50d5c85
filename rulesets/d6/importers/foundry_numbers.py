"""The numbers of a Foundry document that were not used, each of which becomes a question."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from rulesets.core.importing import Reading
from rulesets.core.importing.documents import objects_at, words_at
from rulesets.core.importing.reading import brief
from rulesets.d6.rules.codes import format_code

_NUMBER = re.compile(r"[-+]?\d{1,12}(?:\.\d{1,12})?")
_IN_PIPS = re.compile(r"(?:^|\.)(?:score|base|mod|attack|pr|er|roll_mod)$|^mods\.damage$")
_FILLERS = ("value", "score", "content", "types", "system", "data")
_SPELT_OUT = {"rof": "rate of fire", "met": "metaphysics", "mod": "modifier", "mods": "modifier to"}
_MOST = 200


def body_of(document: Any) -> Any:
    """Its fields, under either version's name for them."""
    return (document.get("system") or document.get("data")) if isinstance(document, dict) else None


def ask_about(reading: Reading, body: Any, used: Iterable[str], owner: str = "") -> None:
    """Keep every number but 0 that is under none of the `used` paths, in which `*` is any key."""
    paths = "|".join(re.escape(path).replace(r"\*", "[^.]*") for path in used)
    skipped = re.compile(rf"(?:{paths})(?:\.|$)")
    said = [_in_words(path, n) for path, n in _numbers(body, "") if not skipped.match(path)]
    if owner and said:
        reading.story.append(f"{owner}: {', '.join(said)}")
        reading.ask(f"{brief(owner)}: {brief(', '.join(said), 400)}. Kept only as a note.")
        return
    for one in said[:_MOST]:
        reading.keep(one[:1].upper() + one[1:])
    reading.keep(", ".join(said[_MOST:]))


def ask_about_effects(reading: Reading, actor: dict[str, Any]) -> None:
    """An active effect changes a number in Foundry, and not here. An item's may be listed twice."""
    said = []
    for holder in (actor, *objects_at(actor, "items")):
        for effect in objects_at(holder, "effects"):
            name = words_at(effect, "name", rich=False) or words_at(effect, "label", rich=False)
            changes = [
                f"{_spoken(words_at(change, 'key'))} {words_at(change, 'value')}"
                for change in objects_at(effect, "changes")
            ]
            if changes and effect.get("disabled") is not True:
                said.append(f"Effect “{brief(name, 40)}”: {', '.join(changes)}")
    for text in dict.fromkeys(said):
        reading.keep(text)


def _numbers(value: Any, path: str) -> Iterator[tuple[str, str]]:
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _numbers(inner, f"{path}.{key}".lstrip("."))
    elif isinstance(value, int | float | str) and _NUMBER.fullmatch(str(value)) and float(value):
        yield path, str(value)


def _spoken(path: str) -> str:
    words = (_SPELT_OUT.get(key, key) for key in path.split(".") if key not in _FILLERS)
    return brief(" ".join(words).replace("_", " "), 60)


def _in_words(path: str, number: str) -> str:
    if _IN_PIPS.search(path) and "." not in number and not path.startswith("move."):
        number = format_code(int(number))
    return f"{_spoken(path)} {number}"

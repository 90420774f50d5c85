"""OggDude's keys. One key may name things of several kinds, so each is looked up by its kind."""

import tomllib
from functools import cache
from pathlib import Path

from rulesets.core import Content, Entry
from rulesets.core.importing.names import index, squashed
from rulesets.core.importing.reading import custom_key


@cache
def stock_keys() -> dict[str, dict[str, str]]:
    return tomllib.loads(Path(__file__).with_name("oggdude_keys.toml").read_text(encoding="utf-8"))


def homebrew_key(key: str) -> str:
    """Characters and data sets agree on it, so a data set fills in what a character left blank."""
    return custom_key(key.upper(), "oggdude")


def known(content: Content, kind: str, key: str, name: str = "") -> Entry | None:
    """Names get translated, so a name counts only when the key says nothing."""
    named = index(content, (kind,))
    return (
        content.find(kind, stock_keys().get(kind, {}).get(key.upper(), ""))
        or content.find(kind, homebrew_key(key))
        or named.get(squashed(key))
        or named.get(squashed(name))
    )

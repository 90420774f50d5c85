"""A program written against a release keeps working. Additions pass."""

import json
from pathlib import Path

import pytest

from tests.released.surface import signatures_of, surface

RELEASES = sorted(Path(__file__).parent.glob("release-*.json"))


@pytest.fixture(params=RELEASES, ids=lambda path: path.stem)
def release(request):
    return json.loads(request.param.read_text(encoding="utf-8"))


def in_order(words):
    """The names that can be given by position."""
    ahead = words[: words.index("*")] if "*" in words else words
    return [word.rstrip("=") for word in ahead if word != "**"]


def still_takes(old, new):
    """Whether every call that suited the old parameters suits the new."""
    old = old.split()
    new = new.split()
    keeps_order = in_order(new)[: len(in_order(old))] == in_order(old)
    keeps_all = all(word in new or f"{word}=" in new for word in old if word != "*")
    needs_no_more = all(word in old for word in new if word[-1] not in "=*")
    return keeps_order and keeps_all and needs_no_more


@pytest.mark.parametrize(
    ("new", "suits"),
    [
        ("a b= * c=", True),
        ("a= b= d= * c= e=", True),
        ("a b= c=", True),
        ("a b * c=", False),
        ("b= a= * c=", False),
        ("a * b= c=", False),
        ("a b=", False),
        ("a b= * c= d", False),
    ],
)
def test_only_additions_keep_a_signature(new, suits):
    assert still_takes("a b= * c=", new) is suits


def test_released_names_are_there_and_take_what_they_took(release):
    broken = []
    for path, members in release["names"].items():
        try:
            present = signatures_of(path)
        except (ImportError, AttributeError):
            broken.append(f"{path} is gone")
            continue
        for member, old in members.items():
            if member not in present:
                broken.append(f"{path}.{member} is gone")
            elif old is not None and not still_takes(old, present[member] or ""):
                broken.append(f"{path}.{member} took ({old}), and takes ({present[member]})")
    assert not broken


def test_routes_commands_actions_and_stored_shapes_stay_and_need_nothing_more(release):
    present = surface()
    assert not set(release["facts"]) - present.facts
    more = {
        where: present.needs.get(where, set()) - set(needed)
        for where, needed in release["needs"].items()
    }
    assert not {where: names for where, names in more.items() if names}

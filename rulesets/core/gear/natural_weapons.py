"""Telling a stat line's claws and fists from the weapons that can be taken from it."""

import re

_PART_OF_THE_BODY = re.compile(
    r"\b(claw|fist|teeth|fang|bite|horn|tail|tusk|talon|tentacle|stomp|breath)s?\b", re.IGNORECASE
)


def is_natural(name: str) -> bool:
    return bool(_PART_OF_THE_BODY.search(name))

"""The weapon in hand of a sheet that Holosheet wrote, once its gear has been read."""

from rulesets.core.gear.pieces import piece_of
from rulesets.core.importing import Reading
from rulesets.core.importing.reading import brief
from rulesets.ush.models import Weapon


def take_in_hand(reading: Reading, name: str) -> None:
    """The carried weapon that has this name."""
    found = (piece_of(reading.rules, item) for item in reading.gear if item.name == name)
    piece = next(found, None)
    if piece and isinstance(piece.entry, Weapon):
        reading.play["weapon"] = piece.entry.key
    else:
        reading.say("differs", f"{brief(name)} has no numbers here, so the hands are bare.")


def keep_listed_in_hand(reading: Reading) -> None:
    """The first carried copy of a listed weapon would take its place, so it becomes a later one."""
    key = f"weapon:{reading.play.get('weapon')}"
    last = max((item.tag for item in reading.gear), default=1)
    for place, item in enumerate(reading.gear):
        if item.key == key and item.tag == 1:
            reading.gear[place] = item.but(tag=last + 1)

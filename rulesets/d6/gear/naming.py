"""What an item's name says that it is."""

import re
from collections.abc import Iterable
from typing import TypeVar

from rulesets.core import Rules
from rulesets.core.gear import wares_under
from rulesets.core.importing.names import squashed, words
from rulesets.d6.models import Weapon
from rulesets.d6.models.equipment import Equipment
from rulesets.d6.rules.matching import Thing, fits, models_in, stem

E = TypeVar("E", bound=Equipment)

_NATURAL = (
    "fist claw talon bite teeth tooth fang jaw beak tusk horn tail tentacle pincer mandible sting "
    "stinger hoof hooves paw hand unarmed brawl brawling punch kick trample gore spit breath"
)
# The first that has a word of the name is its skill.
_SKILL_WORDS = {
    "lightsaber": "lightsaber",
    "grenade": "grenade detonator",
    "blaster": "blaster",
    "bowcaster": "bowcaster",
    "bows": "bow crossbow longbow",
    "firearms": "slugthrower revolver shotgun musket",
    "flamethrower": "flamethrower",
    "missile-weapons": "missile rocket",
    "thrown-weapons": "throwing thrown javelin",
    "brawling": "fist claw talon bite teeth knuckle knuckler",
    "melee-combat": (
        "knife dagger sword blade ax club staff spear pike baton mace hammer whip stick gaderffii "
        "vibroblade vibroknife vibrosword vibroax vibrodagger electrostaff"
    ),
}
_GUNS = "pistol rifle carbine gun cannon disruptor"
_ARMOUR = "armor vest helmet suit plate jumpsuit jacket mail"
_ABOUT_SOMETHING_ELSE = {"for", "of", "from", "toy", "broken", "replica", "fake"}


def _has(name: str, any_of: str) -> bool:
    return not set(map(stem, words(name))).isdisjoint(map(stem, any_of.split()))


def without_asides(name: str) -> str:
    return re.split(r"[(\[]", name)[0]


def is_natural(name: str) -> bool:
    """Claws are, and a hand blaster is not."""
    is_made = skill_named(name) not in ("", "brawling")
    return _has(name, _NATURAL) and not is_made


def sounds_like_armour(name: str) -> bool:
    return _has(name, _ARMOUR)


def skill_named(name: str) -> str:
    """The key of the skill that the name points to, if it does."""
    for skill, any_of in (*_SKILL_WORDS.items(), ("blaster", _GUNS)):
        if _has(name, any_of):
            return skill
    return ""


def on_offer(rules: Rules, model: type[E]) -> list[E]:
    wares = wares_under(rules)
    return [entry for entry in rules.content.of(model).values() if entry.id in wares]


def named_within(entries: Iterable[E], name: str, *, is_all: bool = False) -> E | None:
    """The entry whose name or model is in this one. If it `is_all` there is, it must end it.

    So a lightsaber repair kit is no lightsaber. Of several, the last and longest counts.
    """
    held = words(name)
    if is_all and _ABOUT_SOMETHING_ELSE.intersection(held):
        return None
    by_name = {stem(squashed(entry.name)): entry for entry in entries}
    ends = [len(held)] if is_all else range(len(held), 0, -1)
    runs = (stem("".join(held[start:end])) for end in ends for start in range(end))
    named = next((by_name[run] for run in runs if run in by_name), None)
    models = models_in(" ".join(held[-2:]) if is_all and not named else name)
    for entry in by_name.values():
        is_its_model = isinstance(entry, Weapon) and models & set(map(squashed, entry.models))
        # A DL-44 blaster pistol is a heavy one, but an E-11 blaster carbine is no rifle.
        if is_its_model and (named is None or fits(named.name, Thing(entry.name))):
            return entry
    return named


def shortened_from(entries: Iterable[E], name: str) -> E | None:
    """The one entry that the name could be short for, as `heavy blaster` is."""
    found = [entry for entry in entries if fits(name, Thing(entry.name))]
    return found[0] if len(found) == 1 else None

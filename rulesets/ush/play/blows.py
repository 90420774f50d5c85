"""A blow, its target and the harm done, as values. `resolver.py` works out the last."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from rulesets.core.content import Frozen
from rulesets.ush.rules.bonuses import Bonus, Bonuses

MOOK_TOUGHNESS = 3
Rank = Literal["named", "supermook", "mook", "ace", "superpilot", "pilot", "capital"]
SHIP_RANKS = ("ace", "superpilot", "pilot", "capital")
# The attacker's effects that act after the dice have fallen.
_QUALITIES = (
    "cleave",
    "damage-per-success",
    "either-defence",
    "fixed-damage",
    "flurry",
    "hit-twice",
    "hunter",
    "ignore-armour",
    "ignore-cover",
    "knockback",
    "mook-toughness",
    "stun-on-sixes",
    "twirl",
    "unstoppable",
)


class Blow(Frozen):
    """An attack, apart from its target. It is stored, so its fields are permanent.

    `threats` are the circumstances that a defence may need, such as "gun" and "melee". `damage` is
    the weapon's, a ship's Payload, or None if it does none. `faces` are empty if nobody said.
    """

    threats: tuple[str, ...]
    damage: int | None = 0
    area_damage: int | None = None  # what an area weapon does with a single success
    star: bool = False
    sabre_safe: bool = False
    qualities: tuple[Bonus, ...] = ()
    successes: int = 0
    faces: tuple[int, ...] = ()
    hits_on: int = 5

    def quality(self, area: str) -> Bonus | None:
        return next((one for one in self.qualities if one.area == area), None)

    def fallen(self, successes: int, faces: Iterable[int] = ()) -> "Blow":
        return self.model_copy(update={"successes": successes, "faces": tuple(faces)})


def qualities_of(bonuses: Bonuses) -> list[Bonus]:
    """Without the mark of a tap, so that a tap which adds nothing leaves the blow the same."""
    best = filter(None, map(bonuses.best, _QUALITIES))
    return [Bonus(one.source.removesuffix(" (tapped)"), one.area, one.amount) for one in best]


@dataclass(frozen=True, kw_only=True)
class Defender:
    """A target as it stands against one blow. `bonuses` are a sheet's, beside these numbers."""

    rank: Rank = "named"
    parry: int = 0
    cover: int = 0
    rating: int = 0  # armour that is worn
    armour: int = 0  # other armour, a Pilot's armour, or a capital ship's shields
    wounds: int = 0  # successes on the next mook, or armour that the next Pilot has lost
    standing: int = 99  # how many of a group are left
    star_eases: bool = False  # by the house rule, a * weapon needs one success fewer
    has_sabre: bool | None = False  # None if nobody knows
    bonuses: Bonuses = field(default_factory=Bonuses)


@dataclass(kw_only=True)
class Harm:
    """What a blow does. `down` and `wounds` are for a group, and `needed` finishes its next.

    `working` adds up the blow's damage, `lines` say what the defender did about it, and `notes`
    are left for the players to apply. `used` has the defender's one-off effects that it took.
    """

    hit: bool = False
    successes: int = 0
    damage: int = 0
    down: int = 0
    wounds: int = 0
    needed: int = 0
    stuns: bool = False
    working: str = ""
    lines: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    used: list[str] = field(default_factory=list)

    @property
    def hurts(self) -> bool:
        return bool(self.damage or self.down or self.wounds)

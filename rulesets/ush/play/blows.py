"""A blow, its target and the harm done, as values. `resolver.py` works out the last."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from rulesets.core.content import Frozen
from rulesets.core.text import counted
from rulesets.ush.rules.bonuses import Bonus, Bonuses

MOOK_TOUGHNESS = 3
SABRE_DAMAGE = 6
FROM_A_MOOK = "from-mook"  # one of a blow's threats
MIND = "mind"  # the threat of a power that only the mind resists
SWAYS = ("bewilder", "illusion", "persuade", "scan")  # the effects that make one
Rank = Literal["named", "supermook", "mook", "ace", "superpilot", "pilot", "capital"]
SHIP_RANKS = ("ace", "superpilot", "pilot", "capital")
# The attacker's effects that act after the dice have fallen.
_QUALITIES = (
    *SWAYS,
    "choke",
    "cleave",
    "damage-per-success",
    "disrupt",
    "dodge-penalty",
    "dodge-sixes",
    "either-defence",
    "fixed-damage",
    "flurry",
    "harmless",
    "hit-twice",
    "hunter",
    "ignore-armour",
    "ignore-cover",
    "knockback",
    "mook-toughness",
    "opening",
    "stun-on-sixes",
    "twirl",
    "unstoppable",
    "unstoppable-damage",
)


class Blow(Frozen):
    """An attack, apart from its target. It is stored, so its fields are permanent.

    `threats` are the circumstances that a defence may need, such as "gun" and "melee". `damage` is
    the weapon's, a ship's Payload, or None if it does none. `faces` are empty if nobody said.
    """

    threats: tuple[str, ...]
    damage: int | None = 0
    added_damage: int = 0  # the part of `damage` that is not the weapon's own
    area_damage: int | None = None  # an area weapon's second rating
    star: bool = False
    sabre_safe: bool = False
    qualities: tuple[Bonus, ...] = ()
    successes: int = 0
    faces: tuple[int, ...] = ()
    hits_on: int = 5
    bonus: str = ""  # what makes it a bonus attack
    cost: int = 0  # in Force points

    @property
    def is_on_the_mind(self) -> bool:
        return MIND in self.threats

    @property
    def in_words(self) -> str:
        """What anyone can see of it."""
        if "force" in self.threats:
            return "A Force attack"
        if self.area_damage is not None:
            return "A blast"
        return "A melee attack" if "melee" in self.threats else "A ranged attack"

    @property
    def base_damage(self) -> int:
        return max((self.damage or 0) - self.added_damage, 0)

    def without(self, *areas: str) -> "Blow":
        return self.but(qualities=tuple(one for one in self.qualities if one.area not in areas))

    def quality(self, area: str) -> Bonus | None:
        return next((one for one in self.qualities if one.area == area), None)

    def fallen(self, successes: int, faces: Iterable[int] = ()) -> "Blow":
        return self.model_copy(update={"successes": successes, "faces": tuple(faces)})


def qualities_of(bonuses: Bonuses) -> list[Bonus]:
    """Without the mark of a tap, so that a tap which adds nothing leaves the blow the same."""
    best = filter(None, map(bonuses.best, _QUALITIES))
    return [Bonus(one.name, one.area, one.amount) for one in best]


@dataclass(frozen=True, kw_only=True)
class Mind:
    """What resists a power on the mind. For a `crowd`, it is the strongest among them."""

    willpower: int = 0
    assumed: bool = False  # its stat line gives no Willpower
    force_defence: int = 0
    has_force: bool = False
    droid: bool = False
    shrouded: str = ""
    obscured: Bonus | None = None  # multiplies the successes that reading it takes
    crowd: bool = False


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
    sabre_damage: int = SABRE_DAMAGE
    bonuses: Bonuses = field(default_factory=Bonuses)
    lent_parry: Bonus | None = None  # a bodyguard's, which counts if it is the higher
    shield: int = 0  # the mooks' successes that are ignored
    grips: int = 0  # how often it has been gripped
    reflected: int = 0  # shots, this turn
    outstares: bool | None = None  # whether its will beats the attacker's, if that can matter
    mind: Mind = field(default_factory=Mind)
    channelled: bool = False  # it has matched a Force attack's successes
    deflected: int = 0  # the successes of its Force roll against a slow missile
    nearby: bool = False  # it is not the blast's target, but near it
    dodged: bool = False
    caught: int = 1  # how many of a group the blow reaches
    spares_hurt: bool = False  # it is aimed at a mook other than the one that is hurt


@dataclass(frozen=True, kw_only=True)
class Backlash:
    """What befalls the attacker. A mook dies of it, and anyone else takes `damage`.

    `told` ends a verdict, as in "Miss, and sent back".
    """

    source: str
    told: str
    damage: int
    threats: tuple[str, ...]
    piercing: bool = False  # it ignores armour rating
    disarms: bool = False


@dataclass(kw_only=True)
class Harm:
    """What a blow does. `down` and `wounds` are for a group, and `needed` finishes its next.

    `working` adds up the blow's damage, and `lines` say what the defender did about it. `notes`
    tell of the `backlash` and the `riposte`. `used` has the one-off effects that it took.
    """

    hit: bool = False
    successes: int = 0
    glancing: bool = False  # only one success of a blast got through
    damage: int = 0
    down: int = 0
    wounds: int = 0
    needed: int = 0
    spare: int = 0  # the successes left over from dropping a mook
    hurt_left: int | None = None  # the successes on a group's worst hurt survivor
    stuns: bool = False
    more_stuns: int = 0  # the turns of stun after the first
    disrupts: int = 0  # turns
    told: str = ""  # the outcome in words, if it is not damage
    knocks: bool = False
    gripped: bool = False
    may_dodge: bool = False
    clear: bool = False  # it dodged all of a blast
    ignored: int = 0  # the successes that the defender's `shield` took
    backlash: Backlash | None = None
    riposte: Bonus | None = None  # its amount is the bonus attack's extra dice
    working: str = ""
    lines: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    used: list[str] = field(default_factory=list)

    @property
    def hurts(self) -> bool:
        return bool(self.damage or self.down or self.wounds)


def successes_in_words(number: int) -> str:
    return counted(number, "success", "successes")

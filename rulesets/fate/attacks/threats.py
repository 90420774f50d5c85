"""The kinds of attack, what each can strike, and which skills make and meet them."""

from dataclasses import dataclass

from rulesets.core import Build
from rulesets.core.attacks import Participant
from rulesets.core.encounter import Foe
from rulesets.fate.encounter import stat_lines
from rulesets.fate.play.checks import FIGHT, LIGHTSABER
from rulesets.fate.play.force_effects import ALTER, CONTROL
from rulesets.fate.play.tracks import MENTAL, PHYSICAL
from rulesets.fate.rules.traits import STARSHIP
from rulesets.fate.rules.values import PHYSIQUE, WILL

PERSON = "person"  # what is struck, in place of an extra's key
ATHLETICS = "skill:athletics"


@dataclass(frozen=True, slots=True)
class Threat:
    """A kind of attack, as a person meets it.

    Anyone may defend with its `defences`, and with `trained` only those who have a rating.
    """

    number: int  # one of `stat_lines.THREATS`
    defences: tuple[str, ...]
    trained: tuple[str, ...] = ()
    track: str = PHYSICAL
    bypasses_stress: bool = False

    @property
    def label(self) -> str:
        return stat_lines.THREATS[self.number]


RANGED = Threat(0, (ATHLETICS,), (LIGHTSABER, ALTER, CONTROL))
CLOSE = Threat(1, (FIGHT, ATHLETICS), (LIGHTSABER, ALTER, CONTROL))
SABER = Threat(2, (LIGHTSABER, ATHLETICS), (ALTER, CONTROL))
MIND = Threat(3, (WILL,), (CONTROL,), track=MENTAL)
GUNS = Threat(4, (ATHLETICS,), (ALTER, CONTROL), bypasses_stress=True)
FORCE = Threat(5, (ATHLETICS, PHYSIQUE), (LIGHTSABER, ALTER, CONTROL))
BY_NUMBER = {threat.number: threat for threat in (RANGED, CLOSE, SABER, MIND, GUNS, FORCE)}
OF_WEAPONS = {"ranged": RANGED, "close": CLOSE, "lightsaber": SABER}  # by `Weapon.attack`


def struck(target: Participant) -> str:
    """`PERSON` or an extra's key. It is empty for typed numbers, which may be anything."""
    if target.body is None:
        return ""
    if isinstance(target.body, Foe) and target.body.kind == "ship":
        return STARSHIP
    return target.part or PERSON


def is_duellist(one: Participant) -> bool:
    """Whether someone is trained in Lightsaber, so that Fight is of no use against them."""
    if isinstance(one.body, Build):
        return not one.part and one.body.rank(LIGHTSABER) > 0
    if one.body is None:
        return False
    return any(weapon.stats.get("threat") == SABER.number for weapon in one.body.weapons)

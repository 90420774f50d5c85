"""A way to attack that is ready to roll, and the options that any attack has."""

from collections.abc import Sequence
from dataclasses import dataclass

from rulesets.core.attacks import Bout, Participant
from rulesets.core.play import Params
from rulesets.core.stat_lines import Field
from rulesets.fate.attacks.steps import Weakness
from rulesets.fate.attacks.threats import Threat
from rulesets.fate.play import tracks
from rulesets.fate.play.checks import Check
from rulesets.fate.play.state import MOST, RATING, ForceEffect

MODIFIER = Field("modifier", "Modifier", low=-RATING, high=RATING)
WEAPON = Field("weapon_value", "Weapon", high=RATING)
DEFENCE = Field("defence", "Their defence", value=None, low=-RATING, high=MOST)
OPPOSED = Field("opposed", "Roll their dice on top", tick=True)


@dataclass(frozen=True, slots=True)
class Arm:
    """`owner` is the extra that makes the attack, or the character. `holder` is the id of the
    sheet or stat line whose ship's guns these are.

    A Force `effect` may reach `others`. A stat line must pass its `will` roll first.
    """

    key: str
    name: str
    check: Check
    threat: Threat
    owner: str = tracks.SELF
    is_carried: bool = False  # it is an item, and has the item's name
    extra_name: str = ""
    is_out: bool = False  # the extra is taken out
    holder: str = ""
    caveat: str = ""
    effect: ForceEffect | None = None
    will: Check | None = None
    others: Sequence[Participant] = ()
    weaknesses: Sequence[Weakness] = ()


def with_options(bout: Bout, check: Check, params: Params) -> Check:
    """A roll with the attack's modifier, and against any defence that was typed."""
    if modifier := MODIFIER.read(params):
        check = check.plus("Modifier", modifier)
    check = check.but(purpose="strike")
    if bout.target.body is None and DEFENCE.given(params):
        return check.but(against=DEFENCE.read(params), opposed=bool(OPPOSED.read(params)))
    return check

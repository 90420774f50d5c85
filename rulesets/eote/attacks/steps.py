"""An attack's steps by key, and what each keeps."""

from rulesets.core.attacks import DECLARED, Attack
from rulesets.core.play import State
from rulesets.eote.play.roll_record import RollData
from rulesets.eote.rules.dice import DiceEffect, Modifier

DODGE = "dodge"  # the target's answer before the dice fall
ROLL = "roll"  # the attack roll, if it had to wait for that answer
SYMBOLS = "symbols"  # what the GM buys with a stat line's roll
HOLD = "hold"  # whether the crew turn hull trauma into system strain


class Declared(State):
    """An attack's pool and its record before the roll. It is stored, so these names are permanent.

    `real` holds real dice that were typed before the target could dodge. `soak` is a typed
    target's, if it was given.
    """

    record: RollData
    dice: tuple[tuple[str, DiceEffect, int], ...]
    melee: bool = False
    real: str = ""
    soak: int | None = None

    @property
    def modifiers(self) -> list[Modifier]:
        return [Modifier(*one) for one in self.dice]


class ByHand(State):
    """A hit whose numbers were typed."""

    damage: int
    pierce: int
    stuns: bool


class Dodged(State):
    talent: str = ""  # its name
    upgrades: int = 0

    @property
    def modifiers(self) -> list[Modifier]:
        if not self.upgrades:
            return []
        return [Modifier(self.talent, "upgrade-difficulty", self.upgrades)]


class Purchase(State):
    """What a roll's symbols bought, as the keys of spends. `critical` is its d100, with bonuses."""

    keys: tuple[str, ...] = ()
    critical: int = 0


def declared(attack: Attack) -> Declared:
    return Declared.model_validate(attack.declared.data)


def dodged(attack: Attack) -> Dodged:
    step = attack.step(DODGE)
    return Dodged.model_validate(step.data if step else {})


def roll_of(attack: Attack) -> RollData | None:
    """The attack roll as it now stands, once it has been made."""
    for key in (DECLARED, ROLL):
        step = attack.step(key)
        if step and step.roll:
            return RollData.model_validate(step.roll.data)
    return None


def purchase(attack: Attack, roll: RollData) -> Purchase:
    """A sheet spends on its roll. A stat line has no drawer, so the GM's choice is a step."""
    if step := attack.step(SYMBOLS):
        return Purchase.model_validate(step.data)
    return Purchase(keys=tuple(one.key for one in roll.bought), critical=roll.critical)

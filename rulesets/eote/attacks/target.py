"""What can be done to any target. Typed numbers are the plain case, on which nothing lands."""

from dataclasses import dataclass

from rulesets.core.attacks import Result
from rulesets.eote.models.effects import ConditionKind
from rulesets.eote.models.people import Injury
from rulesets.eote.models.ships import ShipCritical
from rulesets.eote.play import conditions
from rulesets.eote.play.hits import Defender, Harm
from rulesets.eote.play.roll_record import TargetKind
from rulesets.eote.rules.dice import DiceEffect, Pool


@dataclass(frozen=True)
class Aftermath:
    """How a hit leaves its target. `event` is what anyone could see, such as a minion falling."""

    health: str
    event: str = ""


@dataclass(frozen=True)
class Reading:
    """What a scan shows of a ship. `hull` and `strain` are what it has taken."""

    weapons: list[str]
    hull_limit: int
    strain_limit: int
    hull: int
    strain: int


class Target:
    """A working copy of whatever is attacked. `defender` is how it stood before the attack."""

    kind: TargetKind = "typed"

    def __init__(self, defender: Defender) -> None:
        self.defender = defender

    def yet_to_act(self) -> list[str]:
        """Its id, or those of its crew, if the turn of this round is still to come."""
        return []

    def critical_parts(self) -> dict[str, int]:
        """What it adds to the d100 of a critical, by name."""
        return {}

    def leave_die(self, effect: DiceEffect, label: str) -> bool:
        """Leave a die for its next check. Returns False if it makes no checks of its own."""
        return False

    def inflict(self, kind: ConditionKind, rating: int = 1, damage: int = 0) -> str:
        """Give it a condition. Returns how that ends, or nothing if it cannot have it."""
        return ""

    def take(self, harm: Harm) -> None:
        return

    def disable_implants(self) -> bool:
        """Returns False if it has none that work."""
        return False

    def suffer(self, critical: Injury | ShipCritical | None) -> None:
        """Suffer a critical. One on minions is on no table."""
        return

    def aftermath(self) -> Aftermath:
        return Aftermath("")

    # What another crew can do to a ship

    def piloting(self) -> Pool:
        """Its pilot's ability and proficiency dice."""
        return Pool()

    def slice(self, rounds: int) -> None:
        return

    def disable_weapon(self) -> bool:
        """Shut down the weapon last fired through its next turn, if one is left."""
        return False

    def hold(self, difficulty: int) -> bool:
        """Catch it in a tractor beam. Returns False if it is no ship."""
        return False

    def jam(self, difficulty: int) -> None:
        return

    def reading(self) -> Reading | None:
        return None

    def changed(self, result: Result) -> Result:
        """The result, with what has been changed."""
        return result


def ending(kind: ConditionKind, rounds: int) -> str:
    if kind in conditions.ENDED_BY:
        return "until a maneuver ends it"
    if kind == "hobbled":
        return "unless it is ended by hand"
    return conditions.until(rounds)

"""The pools that a sheet counts down: health, Force, Fortune, re-rolls and the ship's armour."""

from dataclasses import dataclass

from rulesets.ush.play.in_play import InPlay
from rulesets.ush.play.space import Flight
from rulesets.ush.play.state import UshState
from rulesets.ush.rules import traits

_MOST_MARKS = 100


@dataclass(frozen=True, kw_only=True)
class TrackedPool:
    """`field` is the field of the play state that counts what is `used`."""

    key: str
    name: str
    field: str
    size: int
    used: int

    @property
    def left(self) -> int:
        return max(self.size - self.used, 0)

    @property
    def in_words(self) -> str:
        return f"{self.left} of {self.size}"

    @property
    def share(self) -> float:
        return self.left / self.size

    @property
    def marks(self) -> list[bool]:
        """For each point that is drawn, whether it is still there to spend."""
        left = self.left
        return [n < left for n in range(min(self.size, _MOST_MARKS))]

    def set_to(self, state: UshState, left: int) -> UshState:
        """The state with this much left in the pool."""
        return state.but(**{self.field: self.size - left})


def pools(character: InPlay) -> dict[str, TrackedPool]:
    """Every pool by its key. One that the character lacks has a size of 0."""

    def pool(key: str, name: str, field: str, size: int) -> TrackedPool:
        used = min(getattr(character.state, field), size)  # a GM may have lowered its size
        return TrackedPool(key=key, name=name, field=field, size=size, used=used)

    flight = Flight(character)
    every = [
        pool("health", "Health", "damage", int(character.health.shown)),
        pool("force", "Force pool", "force_used", character.rank(traits.FORCE_POWER)),
        pool("fortune", "Fortune", "fortune_used", character.rank(traits.FORTUNE)),
        pool("rerolls", "Re-rolls", "rerolls_used", max(character.lasting.total("rerolls"), 0)),
        pool("ship", "Ship's armour", flight.damage_field, flight.ship.ace_armour),
    ]
    return {one.key: one for one in every}

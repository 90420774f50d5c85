"""The rolls with which a sheet turns a blow that has hit: Channel, Absorption, and Lifting."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from random import Random

from rulesets.core import BadInput
from rulesets.core.attacks import Attack, Choice, Question, Row, Step, Taken
from rulesets.core.play import Outcome
from rulesets.core.text import counted
from rulesets.ush.attacks.answers import NOT_OPEN, NOTHING
from rulesets.ush.models import Mastery
from rulesets.ush.play import force, turns
from rulesets.ush.play.blows import Blow, successes_in_words
from rulesets.ush.play.in_play import InPlay
from rulesets.ush.play.plans import RollRequest
from rulesets.ush.play.rolls import for_log, judged, plan_for, read_stored
from rulesets.ush.play.state import UshState
from rulesets.ush.rules import traits
from rulesets.ush.rules.dice import Cup, show, throw_dice

TURN = "turn"
TOP_UP = "top-up"
_MOST_NEEDED = 30  # that a roll's state can hold


@dataclass(frozen=True)
class Way:
    """One way to try. `state` is the character's once it is paid for."""

    key: str
    name: str
    hint: str
    note: str
    request: RollRequest
    state: UshState


@dataclass(frozen=True)
class Turning:
    """`roll_key` and `top_up_key` name its two steps, the second for points after the roll."""

    attack: Attack
    who: str
    character: InPlay
    blow: Blow
    roll_key: str
    top_up_key: str

    @property
    def _is_the_force(self) -> bool:
        return "force" in self.blow.threats

    @cached_property
    def _tried(self) -> Step | None:
        step = self.attack.step(self.roll_key)
        return step if step and step.roll else None

    @cached_property
    def _rolled(self) -> int:
        roll = read_stored(self._tried.roll) if self._tried else None
        return sum(die.hit for die in show(roll.throw, roll.dice)) if roll else 0

    @property
    def _bought(self) -> int:
        step = self.attack.step(self.top_up_key)
        return int(step.data.get("points", 0)) if step else 0

    @property
    def _short_by(self) -> int:
        return self.blow.successes - self._rolled - self._bought

    @property
    def options(self) -> dict[str, int]:
        """What has come of it, for `ends.defender_of`."""
        if self._tried is None:
            return {}
        if self._is_the_force:
            return {"channelled": int(self._short_by <= 0)}
        return {"deflected": self._rolled}

    @property
    def absorbed_by(self) -> Mastery | None:
        """The mastery effect that turned the attack away, if it earns one in return."""
        if self._tried is None or not self.options.get("channelled"):
            return None
        mastery = self.character.build.content.of(Mastery).get(self._tried.choice)
        return mastery if mastery and "absorb" in mastery.effects else None

    @property
    def rows(self) -> list[Row]:
        if self._tried is None:
            return []
        note = f"{successes_in_words(self._rolled)} rolled"
        if self._bought:
            note += f" and {self._bought} bought"
        note += f", against the attack's {self.blow.successes}."
        shown = str(self._rolled + self._bought)
        return [Row(label=self._tried.data["name"], shown=shown, note=note, tells=self.who)]

    @cached_property
    def _ways(self) -> list[Way]:
        if not self.character.health_left or self.blow.quality("undefended"):
            return []
        if self._is_the_force:
            return list(self._channels())
        if "missile" in self.blow.threats and not self.blow.quality("unstoppable"):
            return list(self._deflections())
        return []

    def _channels(self) -> Iterator[Way]:
        character = self.character
        known = [one for one in character.masteries if one.use == "force-defence"]
        usable = [one for one in known if not force.breaches(character, one, one.cost)]
        for one in usable:
            if any(_does_more(other, one) for other in usable):
                continue
            price = counted(one.cost, "Force point")
            yield Way(
                key=one.key,
                name=one.name,
                hint=f"{price}, and you can buy successes after the roll.",
                note=f"Spent {price} on {one.name}.",
                request=RollRequest(kind="mastery", subject=one.key, points=one.cost),
                state=force.paid(character, one.cost),
            )

    def _deflections(self) -> Iterator[Way]:
        character = self.character
        state = character.state
        if not state.deflecting and (state.acted or turns.attack_breaches(character)):
            return
        for power in traits.powers_of(character.build):
            if "deflect" not in power.effects or character.has_lost(power.key):
                continue
            hint = "Each success cancels one of theirs."
            yield Way(
                key=power.key,
                name=power.name,
                hint=hint if state.deflecting else f"It takes this turn's action. {hint}",
                note=f"Gave this turn's action to {power.name}.",
                request=RollRequest(kind="force", subject=power.key),
                state=state.but(deflecting=power.name),
            )

    @property
    def _rolling(self) -> InPlay:
        """A stun does not halve a defence. Its goal is to leave the attack no successes."""
        needed = min(max(self.blow.successes, 1), _MOST_NEEDED)
        state = self.character.state.but(needed=needed, modifier=0, stunned=False)
        return self.character.with_state(state)

    def _choice(self, way: Way) -> Choice:
        plan = plan_for(self._rolling, way.request)
        return Choice(
            key=way.key,
            label=way.name,
            button="Roll",
            hint=way.hint,
            pool=plan.pool,
            chance=plan.chance,
            chance_of="to match it",
            rolls=plan.throw.pool > 0,
        )

    def question(self) -> Question | None:
        """Ask only about a blow that would hit."""
        decline = Choice(key=NOTHING, label="Let it come", button="Leave")
        if self.attack.step(self.roll_key) is None and self._ways:
            choices = [self._choice(way) for way in self._ways]
            if self._is_the_force or not self.character.state.deflecting:
                choices.insert(0, decline)
            return Question(key=self.roll_key, who=self.who, title="Turn it away", choices=choices)
        short = self._short_by
        is_open = self._tried and self._is_the_force and not self.attack.step(self.top_up_key)
        if not is_open or not 0 < short <= self.character.force_left:
            return None
        label = f"Buy {counted(short, 'more success', 'more successes')}"
        buy = Choice(key=TOP_UP, label=label, button=f"Spend {short}", hint="That turns it away.")
        choices = [decline, buy]
        return Question(key=self.top_up_key, who=self.who, title="Not enough", choices=choices)

    def take(self, choice: Choice, real: str, dice: Random) -> Taken:
        if choice.key == NOTHING:
            return Taken()
        if choice.key == TOP_UP:
            points = self._short_by
            note = f"Spent {counted(points, 'more Force point')} to turn the attack away."
            outcome = Outcome(note, force.paid(self.character, points))
            return Taken(outcome=outcome, data={"points": points})
        way = next((one for one in self._ways if one.key == choice.key), None)
        if way is None:
            raise BadInput(NOT_OPEN)
        plan = plan_for(self._rolling, way.request)
        cup = Cup(dice, real if choice.rolls else "")
        stored = judged(self._rolling.state, way.request, plan, throw_dice(plan.throw, cup))
        roll = for_log(stored, plan.title, real=cup.real)
        return Taken(outcome=Outcome(way.note, way.state, roll=roll), data={"name": way.name})


def _does_more(one: Mastery, other: Mastery) -> bool:
    """As Absorption does all that Channel does and more, for no more points."""
    return one.cost <= other.cost and one.effects.items() > other.effects.items()

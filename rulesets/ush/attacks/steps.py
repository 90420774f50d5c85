"""An attack's steps in order: a bodyguard, the target's guard, the roll, and each one struck."""

from dataclasses import dataclass, replace
from functools import cached_property
from random import Random

from rulesets.core import BadInput
from rulesets.core.attacks import Attack, Bout, Choice, Question, Result, Taken
from rulesets.core.content import Frozen
from rulesets.core.encounter import Foe
from rulesets.core.participants import glance_at
from rulesets.core.play import Outcome
from rulesets.core.text import counted
from rulesets.ush.attacks import answers, ends, fields, protection, reach, results, waivers
from rulesets.ush.attacks.answers import NOTHING, Reaction
from rulesets.ush.attacks.arms import Arm
from rulesets.ush.attacks.shots import Shot
from rulesets.ush.attacks.strikes import Strike
from rulesets.ush.play.blows import Blow
from rulesets.ush.play.rolls import StoredRoll, read_stored
from rulesets.ush.play.state import UshState
from rulesets.ush.rules.dice import Die

GUARD = "guard"
FIRST = "first"
ROLL = "roll"


class Declared(Frozen):
    """The data of an attack's first step: an `arm` to roll, a `blow` that was typed, or a `ploy`.

    `typed` are real dice that were rolled for the pool as it was offered. `worn` keeps the armour
    of those that it may strike, whatever they then put on or give away.
    """

    options: dict[str, int] = {}
    arm: Arm | None = None
    blow: Blow | None = None
    ploy: str = ""
    typed: tuple[Die, ...] | None = None
    asks_first: bool = False
    worn: dict[str, int] = {}

    @property
    def data(self) -> dict[str, object]:
        return self.model_dump(mode="json", exclude_defaults=True)


def guards_open(shot: Shot) -> list[Reaction]:
    character = ends.sheet_of(shot.bout, shot.bout.target)
    if character is None or shot.arm.aboard or waivers.is_waived(shot.bout, character, GUARD):
        return []
    return answers.before_the_roll(shot.bout, character, shot.blow)


def is_outrun(shot: Shot) -> bool:
    """Whether this is an exchange of fire with a ship that has more Thrust."""
    if not (shot.options.get(fields.EXCHANGE.name) and shot.arm.ratings):
        return False
    theirs = ends.target_ratings(shot.bout, shot.options)
    return theirs.get("thrust", 0) > shot.arm.ratings["thrust"]


def asks_first(shot: Shot) -> bool:
    """Whether anyone has a choice to make before the dice are rolled."""
    if shot.arm.aboard:
        return is_outrun(shot)
    return bool(guards_open(shot) or protection.volunteers(shot.bout, shot.blow))


@dataclass(frozen=True)
class Progress:
    """An attack, as far as it has got."""

    bout: Bout
    attack: Attack

    @cached_property
    def declared(self) -> Declared:
        return Declared.model_validate(self.attack.declared.data)

    @cached_property
    def shot(self) -> Shot:
        declared = self.declared
        assert declared.arm is not None
        return Shot(self.bout, declared.arm, declared.options, declared.typed)

    @cached_property
    def roll(self) -> StoredRoll | None:
        return read_stored((self.attack.step(ROLL) or self.attack.declared).roll)

    @property
    def blow(self) -> Blow | None:
        return self.roll.blow if self.roll else self.declared.blow

    def _strikes(self, blow: Blow) -> list[Strike]:
        strikes = []
        for share in reach.shares(self.bout, self.attack, blow, self.declared.options):
            options = dict(share.options)
            if share.bout.target.key in self.declared.worn:
                options[ends.WORN] = self.declared.worn[share.bout.target.key]
            strikes.append(Strike(self.attack, share.bout, share.blow, options))
        return strikes

    def next(self) -> Question | Result:
        blow = self.blow
        if blow is None:
            return self._before_the_roll()
        if self.attack.by_hand and not ends.is_aboard(blow) and (asked := self._bodyguard(blow)):
            return asked
        strikes = self._strikes(blow)
        rows = results.rolled_rows(self.bout, blow, self.roll)
        for strike in strikes:
            if asked := strike.question(rows):
                return asked
        return results.result_of(self.declared.arm, blow, strikes, self.roll)

    def _before_the_roll(self) -> Question | Result:
        if not self.declared.asks_first:
            return self._roll_question()
        if self.shot.arm.aboard:
            return self._after_the_faster_ship()
        if asked := self._bodyguard(self.shot.blow):
            return asked
        guard = self.attack.step(GUARD)
        if guard is None and (open_now := guards_open(self.shot)):
            return self._guard_question(open_now)
        if guard and guard.data.get("strikes_first"):
            if not self.attack.step(FIRST):
                is_own_action = guard.data.get("hastens")
                move = "Take your action" if is_own_action else "Make your bonus attack"
                return self._first_strike_question("Strike first", move)
            if self._has_fallen():
                return Result(verdict="Struck down before the blow could fall")
        return self._roll_question()

    def _after_the_faster_ship(self) -> Question | Result:
        if not self.attack.step(FIRST):
            return self._first_strike_question("More Thrust fires first", "Make your attack")
        if self._has_fallen():
            return Result(verdict="Shot down before it could fire")
        return self._roll_question()

    def take(self, question: Question, choice: Choice, real: str, dice: Random) -> Taken:
        if question.key == ROLL:
            return Taken(outcome=Outcome(roll=self.shot.roll(dice, real if choice.rolls else "")))
        if question.key == GUARD:
            return self._guard_taken(choice)
        if question.key.startswith(protection.PROTECT):
            return protection.answer(self.bout, question.who, choice)
        for strike in self._strikes(self.blow) if self.blow else ():
            if strike.asks(question):
                return strike.take(question, choice, real, dice)
        return Taken()

    def _bodyguard(self, blow: Blow) -> Question | None:
        """They are asked before anything else, and not again if the attack is settled afresh."""
        if any(not step.key.startswith(protection.PROTECT) for step in self.attack.steps[1:]):
            return None
        for who, loan in protection.volunteers(self.bout, blow).items():
            asked = protection.question(self.bout, who, loan)
            if not self.attack.step(asked.key):
                return asked
        return None

    def _guard_question(self, open_now: list[Reaction]) -> Question:
        choices = [Choice(key=NOTHING, label="Stand as you are", button="Stand")]
        choices += [one.choice(one.hint) for one in open_now]
        states = [None, *(one.state for one in open_now)]
        if self.bout.fight.as_gm or not self.bout.attacker.secret:
            choices = [
                replace(choice, chance=self._chance_of_a_miss(state), chance_of="that it misses")
                for choice, state in zip(choices, states, strict=True)
            ]
        choices[1:1] = waivers.choices(self.bout, "Stand against them all")
        title = f"{self.shot.blow.in_words}, before the dice are rolled"
        return Question(key=GUARD, who=self.bout.target.id, title=title, choices=choices)

    def _guard_taken(self, choice: Choice) -> Taken:
        if choice.key == NOTHING:
            return Taken()
        if choice.key == waivers.WAIVE:
            return Taken(outcome=waivers.waive(self.bout, self.bout.target.id, GUARD))
        for reaction in guards_open(self.shot):
            if reaction.key == choice.key:
                data = {"strikes_first": reaction.strikes_first, "hastens": reaction.hastens}
                return Taken(outcome=Outcome(reaction.note, reaction.state), data=data)
        raise BadInput(answers.NOT_OPEN)

    def _chance_of_a_miss(self, state: UshState | None) -> float:
        """If the target were in this state."""
        bout = self.bout
        if state is not None:
            who = bout.target.id
            build = replace(bout.fight.builds[who], play=state.model_dump(mode="json"))
            fight = replace(bout.fight, builds={**bout.fight.builds, who: build})
            bout = replace(bout, fight=fight)
        return 1 - Shot(bout, self.shot.arm, self.shot.options).chance_to_hit()

    def _first_strike_question(self, title: str, move: str) -> Question:
        """The attack waits here while its target makes one."""
        name = self.bout.attacker.name
        choice = Choice(
            key=FIRST,
            label=f"{move}, and then press Go on",
            button="Go on",
            hint=f"If it fells {name}, their attack is lost.",
        )
        who = self.bout.target.id
        return Question(key=FIRST, who=who, title=title, choices=[choice], always_asked=True)

    def _has_fallen(self) -> bool:
        """Whether the attacker is down. Of a group, it is the one who has fallen since."""
        attacker = self.bout.attacker
        if isinstance(attacker.body, Foe) and ends.is_group(attacker):
            return attacker.body["down"] > self.shot.arm.stats.get("down", 0)
        if self.shot.arm.aboard and not isinstance(attacker.body, Foe):
            flight = ends.flight_of(self.bout, attacker)
            return flight is not None and not flight.armour_left
        return glance_at(self.bout.fight, attacker).tone == "down"

    def _roll_question(self) -> Question:
        shot = self.shot
        wanted = shot.dice_wanted
        label = f"Roll {counted(wanted, 'die', 'dice')}"
        if shot.typed is not None:
            label = f"Roll {counted(wanted, 'more die', 'more dice')}"
        pool = shot.plan.pool if shot.typed is None else None
        choice = Choice(key=ROLL, label=label, button="Roll", pool=pool, rolls=wanted > 0)
        return Question(key=ROLL, who=self.bout.attacker.id, title="", choices=[choice])

"""An attack's steps in order: the target's guard, the roll, and the target's answer to it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random

from rulesets.core import BadInput
from rulesets.core.attacks import Attack, Bout, Choice, Question, Result, Taken
from rulesets.core.content import Frozen
from rulesets.core.play import Outcome, Rolled
from rulesets.core.text import counted
from rulesets.ush.attacks import answers, arms, chances, ends, results
from rulesets.ush.attacks.answers import Reaction
from rulesets.ush.attacks.arms import Arm
from rulesets.ush.attacks.fields import Options
from rulesets.ush.play.blows import Blow, Harm
from rulesets.ush.play.in_play import InPlay
from rulesets.ush.play.plans import Aim, Plan
from rulesets.ush.play.resolver import settle
from rulesets.ush.play.rolls import StoredRoll, for_log, judged, read_stored
from rulesets.ush.play.state import UshState
from rulesets.ush.rules.dice import Cup, Die, thinned, throw_dice

GUARD = "guard"
ROLL = "roll"
ANSWER = "answer"
_NOTHING = "stand"


class Declared(Frozen):
    """The data of an attack's first step: an `arm` to roll, or a `blow` that was typed.

    `typed` are real dice that were rolled for the pool as it was offered.
    """

    options: dict[str, int] = {}
    arm: Arm | None = None
    blow: Blow | None = None
    typed: tuple[Die, ...] | None = None
    asks_first: bool = False


@dataclass(frozen=True)
class Shot:
    """An arm, aimed at the target as it now stands."""

    bout: Bout
    arm: Arm
    options: Options
    typed: Sequence[Die] | None = None

    @cached_property
    def aim(self) -> Aim:
        """The whole party sees a sheet's roll, so that names none of a secret target's numbers."""
        veiled = self.bout.target.secret and not self.bout.attacker.secret
        return arms.full_aim(self.bout, self.arm, self.options, veiled=veiled)

    @cached_property
    def plan(self) -> Plan:
        return arms.plan_of(self.bout, self.arm, self.aim)

    @property
    def blow(self) -> Blow:
        return arms.blow_of(self.plan)

    @property
    def dice_wanted(self) -> int:
        return max(self.plan.throw.pool - sum(not die.extra for die in self.typed or ()), 0)

    def chance_to_hit(self) -> float:
        defender = ends.defender_of(self.bout, self.blow, self.options)
        return chances.chance_to_hit(self.plan, defender) if defender.standing else 0.0

    def chance_to_hurt(self) -> float:
        defender = ends.defender_of(self.bout, self.blow, self.options)
        return chances.chance_to_hurt(self.plan, defender) if defender.standing else 0.0

    def roll(self, dice: Random, real: str = "") -> Rolled:
        throw = self.plan.throw
        cup = Cup(dice, real)
        fallen = throw_dice(throw, cup, thinned(throw, self.typed or (), dice))
        request = self.arm.request.model_copy(update={"aim": self.aim})
        remarks = []
        if self.typed is not None and len(fallen) < len(self.typed):
            lost = counted(len(self.typed) - len(fallen), "die", "dice")
            remarks.append(f"The target took away {lost}, picked blind.")
        stored = judged(self.arm.state, request, self.plan, fallen, amendments=remarks)
        return for_log(stored, self.plan.title, real=cup.real or self.typed is not None)


def guards_open(shot: Shot) -> list[Reaction]:
    character = ends.sheet_of(shot.bout, shot.bout.target)
    if character is None or shot.arm.aboard:
        return []
    return answers.before_the_roll(character, shot.blow)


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

    @property
    def options(self) -> Options:
        answered = self.attack.step(ANSWER)
        if answered and answered.data.get("nominated"):
            return self.declared.options | {"nominated": 1}
        return self.declared.options

    def next(self) -> Question | Result:
        if self.declared.asks_first and not self.attack.step(GUARD):
            return self._guard_question()
        blow = self.blow
        if blow is None:
            return self._roll_question()
        answered = self.attack.step(ANSWER)
        # A point that the attacker has spent since then is a new blow to answer.
        is_answered = answered is not None and answered.data["blow"] == _dumped(blow)
        if not is_answered and (helpful := self._helpful(blow)):
            return self._answer_question(blow, helpful)
        return results.result_of(self.bout, blow, self.options, self.roll)

    def take(self, question: Question, choice: Choice, real: str, dice: Random) -> Taken:
        if question.key == ROLL:
            return Taken(outcome=Outcome(roll=self.shot.roll(dice, real if choice.rolls else "")))
        blow = self.blow
        if blow is None:
            open_now = guards_open(self.shot)
            data: dict[str, object] = {"offered": [one.key for one in open_now]}
        else:
            open_now = [reaction for reaction, _ in self._helpful(blow)]
            data = {"blow": _dumped(blow), "nominated": bool(self.options.get("nominated"))}
        if choice.key == _NOTHING:
            return Taken(data=data)
        for reaction in open_now:
            if reaction.key == choice.key:
                if reaction.nominates:
                    data["nominated"] = True
                return Taken(outcome=Outcome(reaction.note, reaction.state), data=data)
        raise BadInput("That is no longer open to you. Look at the attack again.")

    def _guard_question(self) -> Question:
        choices = [Choice(key=_NOTHING, label="Stand as you are", button="Stand")]
        states: list[UshState | None] = [None]
        for one in guards_open(self.shot):
            choices.append(Choice(key=one.key, label=one.label, button=one.button, hint=one.hint))
            states.append(one.state)
        if self.bout.fight.as_gm or not self.bout.attacker.secret:
            choices = [
                replace(choice, chance=self._chance_of_a_miss(state), chance_of="that it misses")
                for choice, state in zip(choices, states, strict=True)
            ]
        who = self.bout.target.id
        return Question(key=GUARD, who=who, title="Before the dice are rolled", choices=choices)

    def _chance_of_a_miss(self, state: UshState | None) -> float:
        """If the target were in this state."""
        bout = self.bout
        if state is not None:
            who = bout.target.id
            build = replace(bout.fight.builds[who], play=state.model_dump(mode="json"))
            fight = replace(bout.fight, builds={**bout.fight.builds, who: build})
            bout = replace(bout, fight=fight)
        return 1 - Shot(bout, self.shot.arm, self.shot.options).chance_to_hit()

    def _roll_question(self) -> Question:
        shot = self.shot
        wanted = shot.dice_wanted
        label = f"Roll {counted(wanted, 'die', 'dice')}"
        if shot.typed is not None:
            label = f"Roll {counted(wanted, 'more die', 'more dice')}"
        pool = shot.plan.pool if shot.typed is None else None
        choice = Choice(key=ROLL, label=label, button="Roll", pool=pool, rolls=wanted > 0)
        return Question(key=ROLL, who=self.bout.attacker.id, title="", choices=[choice])

    def _helpful(self, blow: Blow) -> list[tuple[Reaction, Harm]]:
        character: InPlay | None = ends.sheet_of(self.bout, self.bout.target)
        if character is None or ends.is_aboard(blow):
            return []
        guard = self.attack.step(GUARD)
        return answers.after_the_roll(
            character,
            blow,
            enemy=self.bout.attacker.id,
            cover=self.options.get("cover", 0),
            nominated=bool(self.options.get("nominated")) or ends.is_nominee(self.bout, character),
            passed_over=guard.data["offered"] if guard else (),
        )

    def _answer_question(self, blow: Blow, helpful: list[tuple[Reaction, Harm]]) -> Question:
        harm = settle(blow, ends.defender_of(self.bout, blow, self.options))
        if harm.hit:
            choices = [Choice(key=_NOTHING, label="Take it", button="Take it", hint=_told(harm))]
        else:
            choices = [Choice(key=_NOTHING, label="Let it pass", button="Pass", hint=_told(harm))]
        for one, then in helpful:
            choices.append(
                Choice(key=one.key, label=one.label, button=one.button, hint=_told(then))
            )
        return Question(
            key=ANSWER,
            who=self.bout.target.id,
            title="The dice have fallen",
            choices=choices,
            rows=results.rolled_rows(self.bout, blow, self.roll),
        )


def _dumped(blow: Blow) -> object:
    return blow.model_dump(mode="json", exclude_defaults=True)


def _told(harm: Harm) -> str:
    return " ".join([f"{harm.damage} damage." if harm.hit else "It misses.", *harm.notes])

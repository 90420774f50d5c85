"""A blow that has been rolled, as it reaches one participant: their dodge, and their answer."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random

from rulesets.core import BadInput
from rulesets.core.attacks import Attack, Bout, Choice, Question, Row, Step, Taken
from rulesets.core.play import Outcome
from rulesets.ush.attacks import answers, dodges, ends, waivers
from rulesets.ush.attacks.answers import NOTHING, Reaction
from rulesets.ush.attacks.ends import Options
from rulesets.ush.attacks.turning import TOP_UP, TURN, Turning
from rulesets.ush.play.blows import Blow, Defender, Harm
from rulesets.ush.play.plans import Plan
from rulesets.ush.play.resolver import settle
from rulesets.ush.play.rolls import StoredRoll, read_stored
from rulesets.ush.rules.dice import Cup

ANSWER = "answer"


@dataclass(frozen=True)
class Strike:
    """The bout's target is the one struck."""

    attack: Attack
    bout: Bout
    blow: Blow
    given: Options

    def key(self, step: str) -> str:
        """The steps of anyone but the attack's own target carry their name."""
        who = self.bout.target.key
        return step if who == self.attack.target else f"{step}:{who}"

    @cached_property
    def _dodge(self) -> Plan | None:
        return dodges.plan_of(self.bout, self.blow)

    @cached_property
    def _dodge_roll(self) -> StoredRoll | None:
        step = self.attack.step(self.key(dodges.DODGE))
        return read_stored(step.roll) if step else None

    @cached_property
    def turning(self) -> Turning | None:
        if "force" not in self.blow.threats and "missile" not in self.blow.threats:
            return None
        target = self.bout.target
        character = ends.sheet_of(self.bout, target)
        if character is None:
            return None
        keys = self.key(TURN), self.key(TOP_UP)
        return Turning(self.attack, target.id, character, self.blow, *keys)

    @cached_property
    def _answered(self) -> Step | None:
        """The latest answer, which may have been given in place of turning the blow."""
        steps = (self.attack.step(self.key(step)) for step in (ANSWER, TOP_UP, TURN))
        return next((step for step in steps if step and "blow" in step.data), None)

    @cached_property
    def options(self) -> Options:
        options = dict(self.given)
        if self.turning:
            options |= self.turning.options
        if self._answered and self._answered.data.get("nominated"):
            options["nominated"] = 1
        if self._dodge and dodges.succeeded(self._dodge, self._dodge_roll):
            options["dodged"] = 1
        return options

    @cached_property
    def defender(self) -> Defender:
        return ends.defender_of(self.bout, self.blow, self.options)

    @cached_property
    def harm(self) -> Harm:
        return settle(self.blow, self.defender)

    @property
    def defence_rows(self) -> list[Row]:
        rows = self.turning.rows if self.turning else []
        if self._dodge and self.harm.may_dodge:
            rows.append(dodges.row(self.bout, self._dodge, self._dodge_roll))
        return rows

    def question(self, rows: Sequence[Row]) -> Question | None:
        """`rows` are the attack's working so far."""
        if not self.defender.standing:
            return None
        if self.turning and self.harm.hit and (asked := self.turning.question()):
            # One question has every answer, unless a dodge must come between them.
            if asked.choices[0].key == NOTHING and not self._dodge:
                choices = [self._no_answer, *asked.choices[1:], *self._reactions]
                asked = replace(asked, choices=choices)
            return replace(asked, rows=[*rows, *self.turning.rows])
        dodge = self._dodge
        if dodge and dodge.throw.pool and self.harm.may_dodge and not self._dodge_roll:
            return replace(dodges.question(self.bout, self.key(dodges.DODGE), dodge), rows=rows)
        if not self._reactions:
            return None
        for_all = waivers.choices(
            self.bout, "Take what comes", "You are still asked about a hit that would drop you."
        )
        return Question(
            key=self.key(ANSWER),
            who=self.bout.target.id,
            title="The dice have fallen",
            choices=[self._no_answer, *for_all, *self._reactions],
            rows=[*rows, *self.defence_rows],
        )

    @property
    def _no_answer(self) -> Choice:
        label, button = ("Take it", "Take it") if self.harm.hit else ("Let it pass", "Pass")
        return Choice(key=NOTHING, label=label, button=button, hint=_told(self.blow, self.harm))

    @property
    def _reactions(self) -> list[Choice]:
        # A point that the attacker has spent since the last answer makes a new blow to answer.
        if self._answered and self._answered.data["blow"] == self._dumped:
            return []
        return [one.choice(hint) for one, hint in self._helpful]

    def asks(self, question: Question) -> bool:
        return question.key in map(self.key, (ANSWER, dodges.DODGE, TURN, TOP_UP))

    def take(self, question: Question, choice: Choice, real: str, dice: Random) -> Taken:
        is_turning = question.key in (self.key(TURN), self.key(TOP_UP))
        answers_too = choice.key == NOTHING or choice.key in [one.key for one in self._reactions]
        if self.turning and is_turning and (self._dodge or not answers_too):
            return self.turning.take(choice, real, dice)
        if choice.key == dodges.DODGE and self._dodge:
            rolled = dodges.roll(self.bout, self.blow, self._dodge, Cup(dice, real))
            return Taken(outcome=Outcome(roll=rolled))
        data = {"blow": self._dumped, "nominated": bool(self.options.get("nominated"))}
        if choice.key == NOTHING:
            return Taken(data=data)
        if choice.key == waivers.WAIVE:
            return Taken(outcome=waivers.waive(self.bout, self.bout.target.id, ANSWER), data=data)
        for reaction, _ in self._helpful:
            if reaction.key == choice.key:
                data["nominated"] = data["nominated"] or reaction.nominates
                return Taken(outcome=Outcome(reaction.note, reaction.state), data=data)
        raise BadInput(answers.NOT_OPEN)

    @property
    def _dumped(self) -> object:
        return self.blow.model_dump(mode="json", exclude_defaults=True)

    @cached_property
    def _helpful(self) -> list[tuple[Reaction, str]]:
        """Each reaction that would lessen the harm or earn a blow in return, with its hint."""
        bout = self.bout
        character = ends.sheet_of(bout, bout.target)
        if character is None or ends.is_aboard(self.blow) or self.blow.is_on_the_mind:
            return []
        if waivers.is_waived(bout, character, ANSWER) and self.harm.damage < character.health_left:
            return []
        found = []
        for one in answers.reactions(character, self.blow, bout.attacker.id):
            options = {**self.options, "nominated": 1} if one.nominates else self.options
            defender = ends.defender_of(bout, self.blow, options, character.with_state(one.state))
            # Offering it only when it would work would tell of a secret attacker's will.
            is_a_gamble = one.stares and bout.attacker.secret and defender.outstares is not None
            if is_a_gamble:
                defender = replace(defender, outstares=True)
            harm = settle(self.blow, defender)
            if _is_better(harm, self.harm):
                found.append((one, one.hint if is_a_gamble else _told(self.blow, harm)))
        return found


def _is_better(new: Harm, old: Harm) -> bool:
    if new.damage < old.damage or (old.hit and not new.hit):
        return True
    return any(note not in old.notes for note in new.notes)


def _told(blow: Blow, harm: Harm) -> str:
    """All that the blow would do, for the one who must choose."""
    if not harm.hit:
        return " ".join(["It misses.", *harm.notes])
    said = [f"{harm.told}." if harm.told else f"{harm.damage} damage."]
    if harm.stuns:
        said.append("You are stunned.")
    if harm.knocks:
        said.append("You are knocked back.")
    if harm.gripped:
        said.append("You are held.")
    if blow.quality("opening"):
        said.append("They gain a bonus attack on you.")
    return " ".join([*said, *harm.notes])

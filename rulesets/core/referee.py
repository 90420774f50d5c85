"""Takes an attack as far as it can go after each press, for every game and by every route."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from random import Random
from typing import NamedTuple

from rulesets.core.attacks import (
    DECLARED,
    Attack,
    AttackRules,
    Bout,
    Choice,
    Participant,
    Question,
    Result,
    Step,
    Taken,
    id_of,
)
from rulesets.core.encounter import Fight, Foe
from rulesets.core.errors import BadInput
from rulesets.core.fight_changes import Change, stat_changes, state_changes, take_back, write
from rulesets.core.participants import attack_rules, bout_between, bout_of, participants
from rulesets.core.play import Outcome, Params, Rolled

MAX_STEPS = 400  # a blast may ask several questions of every enemy


class Deed(NamedTuple):
    """A step that a sheet took. Its roll, points and gear are for the app to store."""

    who: str
    step: str
    outcome: Outcome
    is_unasked: bool = False  # the referee took it for them, after an earlier press of theirs


@dataclass
class Referee:
    """One press. It alters `fight`, and lists those `changes` and the sheets' `deeds` in order."""

    fight: Fight
    dice: Random
    changes: list[Change] = field(default_factory=list)
    deeds: list[Deed] = field(default_factory=list)

    @property
    def _rules(self) -> AttackRules:
        return attack_rules(self.fight)

    def declare(self, attacker: str, params: Params) -> Attack:
        """Attack `target` with `weapon`. With no target, the options hold its numbers."""
        bout = bout_between(self.fight, attacker, params.text("target"))
        bout = replace(bout, weapon=params.text("weapon", limit=400))
        if bout.attacker.key == bout.target.key:
            raise BadInput("Choose someone else as the target.")
        if bout.target.id and (bout.attacker.hidden or bout.target.hidden):
            unseen = bout.attacker if bout.attacker.hidden else bout.target
            raise BadInput(f"Reveal or bring in {unseen.name} first.")
        offers = {offer.key: offer for offer in self._rules.offers(bout, params)}
        if not offers:
            raise BadInput(f"{bout.attacker.name} cannot attack that.")
        offer = offers[params.choice("weapon", offers, next(iter(offers)))]
        if offer.refusal:
            raise BadInput(offer.refusal)
        self.fight.overruling.refuse_any(offer.breaches)
        taken = self._rules.declare(bout, offer, params, self.dice)
        attack = self._opened(bout, taken.weapon or offer.name, params)
        attack = attack.but(is_attack=offer.is_attack, on_target=offer.on_target)
        attack = _pressed(attack, bout.attacker.id, params)
        return self._advance(self._take(attack, DECLARED, bout.attacker.id, offer.key, taken))

    def by_hand(self, params: Params) -> Attack:
        """An attack on `target` from typed numbers."""
        bout = bout_between(self.fight, "", params.text("target"))
        target = bout.target
        if not target.id:
            raise BadInput("Say who is hit.")
        taken = self._rules.by_hand(bout, params)
        attack = self._opened(bout, taken.weapon, params).but(by_hand=True, needs_nod=False)
        if target.id in self.fight.mine or target.side == "foes" or not self.fight.as_gm:
            attack = _pressed(attack, target.id, params)
        return self._advance(self._take(attack, DECLARED, "", "", taken))

    def answer(self, attack: Attack, params: Params) -> Attack:
        """Make the `choice`. A page names the `question` that it showed, in case it is behind."""
        if attack.stage != "answer":
            raise BadInput("That attack has already been answered.")
        bout = _present(self.fight, attack)
        question = self._rules.resolve(bout, attack)
        if isinstance(question, Result):  # something has changed that leaves nothing to ask
            return self._advance(attack)
        if params.text("question", question.key) != question.key:
            raise BadInput("That has already been answered. Look at the attack again.")
        choices = {choice.key: choice for choice in question.choices}
        choice = choices[params.choice("choice", choices, question.choices[0].key)]
        self.fight.overruling.refuse_any(choice.breaches)
        attack = _pressed(attack, question.who, params)
        return self._advance(self._choose(bout, attack, question, choice, params))

    def nod(self, attack: Attack) -> Attack:
        """The GM lets a hit land, on the target as it now stands."""
        if attack.stage != "nod":
            raise BadInput("That attack is not waiting for the GM.")
        _present(self.fight, attack)
        return self._advance(attack.but(needs_nod=False))

    def drop(self, attack: Attack) -> Attack:
        """Set a waiting attack aside. What it has cost so far stays spent."""
        if not attack.waiting:
            raise BadInput("That attack is over. Undo it instead.")
        if attack.stage == "nod":  # its rows tell of a result that never came about
            attack = attack.but(rows=())
        return attack.but(stage="dropped", waits_for="", verdict="Set aside", hit=False, hurt=False)

    def amend(self, attack: Attack, key: str, roll: Rolled) -> Attack:
        """Resolve again, after a point has been spent on the roll of one step."""
        step = attack.step(key)
        if step is None or attack.stage == "dropped":
            raise BadInput("That attack was taken back, so its roll can no longer change.")
        attack = attack.with_step(step.but(roll=roll))
        if attack.stage == "done":
            if same := self._if_effect_is_the_same(attack):
                return same
            if attack.ended_in != self.fight.encounter.round:
                raise BadInput("Play has moved on from that attack, so its result stands.")
        bout = _present(self.fight, attack)
        present = participants(self.fight) if attack.others else {}
        targets = [bout.target, *(present[key] for key in attack.others if key in present)]
        needs_nod = attack.needs_nod or self._needs_nod(targets)  # a nod is for one result only
        self.changes += take_back(self.fight, attack.applied)
        return self._advance(attack.but(applied=(), needs_nod=needs_nod))

    def _if_effect_is_the_same(self, attack: Attack) -> Attack | None:
        """Then nothing need be taken back, and it does not matter what has happened since."""
        earlier = replace(self.fight, encounter=self.fight.encounter.model_copy(deep=True))
        for change in reversed(attack.applied):
            write(earlier, change.inverse)
        bout = bout_of(earlier, attack)
        found = self._rules.resolve(bout, attack)
        if isinstance(found, Result) and _changes_of(bout, found) == list(attack.applied):
            return _concluded(attack, found)
        return None

    def _opened(self, bout: Bout, weapon: str, params: Params) -> Attack:
        ends = (bout.attacker, bout.target)
        maker = bout.attacker.id or bout.target.id
        return Attack(
            attacker=bout.attacker.key,
            attacker_name=bout.attacker.name,
            target=bout.target.key,
            target_name=bout.target.name,
            weapon=weapon,
            label=params.text("label"),
            by_gm=self.fight.as_gm and maker not in self.fight.mine,
            secret=params.flag("gm_only") or any(one.hidden for one in ends),
            round=self.fight.encounter.round,
            foes=tuple(one.body.model_copy(deep=True) for one in ends if isinstance(one.body, Foe)),
            needs_nod=self._needs_nod([bout.target]),
        )

    def _needs_nod(self, targets: Sequence[Participant]) -> bool:
        is_at_an_enemy = any(one.id and one.side == "foes" for one in targets)
        return self.fight.encounter.nod and is_at_an_enemy and not self.fight.as_gm

    def _advance(self, attack: Attack) -> Attack:
        for _ in range(MAX_STEPS):
            bout = bout_of(self.fight, attack)
            found = self._rules.resolve(bout, attack)
            if isinstance(found, Result):
                return self._conclude(bout, attack, found)
            if not self._answers_itself(attack, found):
                unsettled = attack.but(verdict="", hit=False, hurt=False, rows=found.rows)
                return unsettled.but(stage="answer", waits_for=found.who)
            attack = self._choose(bout, attack, found, found.choices[0], Params())
            if found.who in self.fight.builds:
                self.deeds[-1] = self.deeds[-1]._replace(is_unasked=True)
        raise RuntimeError("The game's rules never finish asking about this attack.")

    def _answers_itself(self, attack: Attack, question: Question) -> bool:
        """Nobody's real dice are rolled for them, and no choice is made for a sheet."""
        first = question.choices[0]
        if question.always_asked:
            return False
        if question.who not in self.fight.builds:
            if not (question.who and first.rolls):
                return True
            is_attacker = question.who == id_of(attack.attacker)
            is_typed = is_attacker and question.who not in attack.rolled_for
            return not (self.fight.encounter.real_dice or is_typed)
        if len(question.choices) > 1 or first.fields or first.words:
            return False
        return not first.rolls or question.who in attack.rolled_for

    def _choose(
        self, bout: Bout, attack: Attack, question: Question, choice: Choice, params: Params
    ) -> Attack:
        taken = self._rules.answer(bout, attack, question, choice, params, self.dice)
        return self._take(attack, question.key, question.who, choice.key, taken)

    def _take(self, attack: Attack, key: str, who: str, choice: str, taken: Taken) -> Attack:
        """Record a step, and pay for it."""
        fight = self.fight
        outcome = taken.outcome
        changes = state_changes(fight, "shared", "", outcome.shared)
        for other, state in outcome.others.items():
            changes += state_changes(fight, "sheet", other, state)
        if who in fight.builds:
            changes += state_changes(fight, "sheet", who, outcome.state)
            self.deeds.append(Deed(who, key, outcome))
        for foe in fight.foes:
            if foe.id == who:
                changes += stat_changes(foe, taken.stats)
        self._write(changes)
        step = Step(key=key, who=who, choice=choice, roll=outcome.roll, data=dict(taken.data))
        return attack.with_step(step).but(
            others=list(dict.fromkeys([*attack.others, *(one.key for one in taken.others)])),
            needs_nod=attack.needs_nod or self._needs_nod(taken.others),
            overruled=list(dict.fromkeys([*attack.overruled, *fight.overruling.broken])),
        )

    def _conclude(self, bout: Bout, attack: Attack, result: Result) -> Attack:
        changes = _changes_of(bout, result)
        attack = _concluded(attack, result)
        marks = any(change.who in attack.targets for change in changes)
        lands = result.hurt or (result.hit and marks)  # a miss may reward the defender
        if attack.needs_nod and lands:
            return attack.but(stage="nod")
        self._write(changes)
        return attack.but(applied=changes, ended_in=self.fight.encounter.round)

    def _write(self, changes: list[Change]) -> None:
        for change in changes:
            write(self.fight, change)
        self.changes += changes


def has_lost_its_target(bout: Bout) -> bool:
    is_stat_line = isinstance(bout.target.body, Foe)
    return is_stat_line and all(foe.id != bout.target.id for foe in bout.fight.foes)


def next_in(fight: Fight, attack: Attack) -> Question | Result:
    """What a waiting attack would ask or do now. It refuses if the attack cannot go on."""
    return attack_rules(fight).resolve(_present(fight, attack), attack)


def _present(fight: Fight, attack: Attack) -> Bout:
    """The bout, unless the target is a stat line that has left."""
    bout = bout_of(fight, attack)
    if has_lost_its_target(bout):
        raise BadInput(f"{attack.target_name} left the fight.")
    return bout


def _pressed(attack: Attack, who: str, params: Params) -> Attack:
    """Whoever presses with real dice switched off lets the server roll the rest of theirs."""
    others = [one for one in attack.rolled_for if one != who]
    if params.real or params.flag("own_dice"):
        return attack.but(rolled_for=others)
    return attack.but(rolled_for=[*others, who])


def _concluded(attack: Attack, result: Result) -> Attack:
    return attack.but(
        stage="done",
        waits_for="",
        rows=result.rows,
        verdict=result.verdict,
        hit=result.hit,
        hurt=result.hurt,
    )


def _changes_of(bout: Bout, result: Result) -> list[Change]:
    fight = bout.fight
    ends = [one.body for one in (bout.attacker, bout.target) if isinstance(one.body, Foe)]
    foes = {foe.id: foe for foe in (*ends, *fight.foes)}
    changes = state_changes(fight, "shared", "", result.shared)
    changes += state_changes(fight, "own", "", result.own)
    for who, state in result.states.items():
        changes += state_changes(fight, "sheet", who, state)
    for who, stats in result.stats.items():
        changes += stat_changes(foes[who], stats)
    return changes

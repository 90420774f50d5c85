"""Drift with the smallest fights that use all of the referee, for the tests of the app's side.

An attack is two dice and Hands, against 7. A sheet may dodge, which puts two dice in the place of
the 7, or duck for a point of Experience; a stat line that is `nimble` always dodges. A hit does one
die of damage, less a stat line's armour. A point of Experience adds 2 to any roll.

A volley is only for someone who has not fired yet. If it hits, it does 2 damage to any bystanders
who were ticked, unless they duck. Bracing is only for those with no strain, who have not fired.
"""

from dataclasses import replace

from rulesets.core import Value
from rulesets.core.actions import ActionRegistry
from rulesets.core.attacks import AttackRules, Choice, Offer, Question, Result, Row, Taken, id_of
from rulesets.core.bystanders import bouts_with_others, bystanders, tick_fields, ticked
from rulesets.core.encounter import Foe
from rulesets.core.overruling import Breach
from rulesets.core.plain_encounter import PlainEncounter
from rulesets.core.play import Glance, Outcome, Rolled, State, read_state
from rulesets.core.stat_lines import Field, Kind
from rulesets.core.text import integer
from tests.drift import play
from tests.drift.character import DriftCharacter
from tests.drift.ruleset import Drift

ACTIONS = ActionRegistry(play.ACTIONS)
TOTAL = Field("total", "Attack roll", 7)
DAMAGE = Field("damage", "Damage", 1)


class Fighting(play.DriftState):
    shots: int = 0


class Noise(State):
    noise: int = 0


def throw(label, count, params, dice, rating=0):
    if params.real:
        thrown = integer(params.real, count, 6 * count, "The dice")
    else:
        thrown = sum(dice.randint(1, 6) for _ in range(count))
    data = {"thrown": thrown, "rating": rating}
    return Rolled(label, str(thrown + rating), str(thrown), data, real=bool(params.real))


def total(roll):
    return roll.data["thrown"] + roll.data["rating"]


@ACTIONS.action("push")
def push(scene, params, dice):
    data = {**scene.roll.data, "rating": scene.roll.data["rating"] + 2}
    rolled = replace(scene.roll, data=data, summary=str(total(scene.roll) + 2))
    return Outcome("Pushes.", amounts={"xp": -1}, roll=rolled, amends=True)


@ACTIONS.action("strain")
def strain(scene, params, dice):
    return Outcome(
        "Sets strain.", state=scene.state(Fighting).but(strain=params.number("to", 0, 9))
    )


@ACTIONS.action("brace")
def brace(scene, params, dice):
    state = scene.state(Fighting)
    if state.strain:
        scene.refuse("Only the fresh", "They are strained.")
    if state.shots:
        scene.refuse("Only before firing", "They have fired.")
    return Outcome(roll=throw("Brace", 1, params, dice))


@ACTIONS.action("calm")
def calm(scene, params, dice):
    return Outcome("Catches a breath.", state=scene.state(Fighting).but(shots=0))


class SkirmishPlay(play.DriftPlay):
    actions = ACTIONS
    group_actions = (("calm", "Calm down"),)

    def validate(self, build):
        read_state(Fighting, build.play)

    def panel(self, scene, tab):
        return super().panel(replace(scene, build=replace(scene.build, play={})), tab)

    def glance(self, build):
        return Glance(f"Strain {read_state(Fighting, build.play).strain}")


class SkirmishEncounter(PlainEncounter):
    closing = "calm"

    def kinds(self, rules):
        stats = (Field("armour", "Armour"), Field("nimble", "Nimble", tick=True))
        return [Kind("thug", "Thug", "", stats, harm=(Field("wounds", "Wounds"),))]


class SkirmishAttacks(AttackRules):
    def options(self, bout):
        return tick_fields("also", "Also hit", bystanders(bout)) if bout.weapon == "volley" else ()

    def offers(self, bout, params):
        pool = Value("attack", "Attack", "2d6")
        if bout.weapon == "volley":
            has_fired = bout.scene(bout.attacker.id).state(Fighting).shots
            breaches = [Breach("First shot only", "They have fired.")] if has_fired else []
            return [Offer(key="volley", name="Volley", pool=pool, breaches=breaches)]
        return [Offer(key=key, name=key.title(), pool=pool, chance=0.5) for key in ("gun", "bomb")]

    def declare(self, bout, offer, params, dice):
        body = bout.attacker.body
        if isinstance(body, Foe):
            return Taken(outcome=Outcome(roll=throw("Attack", 2, params, dice)))
        scene = bout.scene(bout.attacker.id)
        state = scene.state(Fighting)
        outcome = Outcome(
            roll=throw("Attack", 2, params, dice, body.rank("knack:hands")),
            state=state.but(shots=state.shots + 1),
        )
        if offer.key == "bomb":
            noise = Noise(noise=scene.shared_state(Noise).noise + 1)
            outcome = replace(outcome, gear=body.gear[1:], shared=noise)
        return Taken(outcome=outcome, others=ticked("also", bystanders(bout), params))

    def hit_fields(self, bout):
        return (TOTAL, DAMAGE)

    def by_hand(self, bout, params):
        return Taken(data={one.name: one.read(params) for one in self.hit_fields(bout)})

    def resolve(self, bout, attack):
        target = bout.target
        declared = attack.declared
        scored = total(declared.roll) if declared.roll else declared.data["total"]
        rows = [Row(label="Attack", shown=str(scored))]
        defence = attack.step("defence")
        if defence is None and (choices := self._defences(target.body)):
            return Question(key="defence", who=target.id, title="", choices=choices, rows=rows)
        needed = total(defence.roll) if defence and defence.roll else 7
        rows.append(Row(label="Needed", shown=str(needed), tells=target.id))
        if scored < needed or (defence and defence.choice == "duck"):
            return Result(verdict="Miss", rows=rows)
        if attack.by_hand:
            return self._landed(target, declared.data["damage"], rows)
        if damage := attack.step("damage"):
            return self._spread(bout, attack, self._landed(target, total(damage.roll), rows))
        roll = Choice(key="roll", label="Damage", button="Roll", rolls=True)
        who = id_of(attack.attacker)
        return Question(key="damage", who=who, title="", choices=[roll], rows=rows)

    def _spread(self, bout, attack, result):
        for other in (one.target for one in bouts_with_others(bout, attack)):
            key = f"duck:{other.key}"
            step = attack.step(key)
            if step is None and (choices := self._defences(other.body)[1:]):
                return Question(key=key, who=other.id, title="", choices=choices)
            if step is None or step.choice == "stand":
                more = self._landed(other, 2, [])
                result = replace(
                    result,
                    states={**result.states, **more.states},
                    stats={**result.stats, **more.stats},
                )
        return result

    def _defences(self, body):
        dodge = Choice(key="dodge", label="Dodge", button="Dodge", rolls=True)
        if body is None:
            return []
        if isinstance(body, Foe):
            return [dodge] if body["nimble"] else []
        if read_state(Fighting, body.play).strain == 9:  # too spent to do anything
            return []
        others = (Choice(key=key, label=key.title(), button=key) for key in ("stand", "duck"))
        return [dodge, *others]

    def _landed(self, target, damage, rows):
        body = target.body
        changes = {}
        if isinstance(body, Foe):
            rows.append(Row(label="Armour", shown=str(body["armour"]), tells=target.id))
            damage = max(damage - body["armour"], 0)
            changes["stats"] = {target.id: {"wounds": body["wounds"] + damage}}
        elif body:
            state = read_state(Fighting, body.play)
            changes["states"] = {target.id: state.but(strain=state.strain + damage)}
        verdict = "Hurt" if damage else "Unharmed"
        return Result(verdict=verdict, rows=rows, hit=True, hurt=bool(damage), **changes)

    def answer(self, bout, attack, question, choice, params, dice):
        if choice.key == "duck":
            return Taken(outcome=Outcome("Ducks.", amounts={"xp": -1}))
        if not choice.rolls:
            return Taken()
        count = 2 if choice.key == "dodge" else 1
        return Taken(outcome=Outcome(roll=throw(choice.label, count, params, dice)))

    def chance_to_hurt(self, bout, offer):
        raise NotImplementedError("No test of the app asks for match-ups in this game.")


class Skirmish(Drift):
    ship = DriftCharacter()
    play = SkirmishPlay()
    encounter = SkirmishEncounter()
    attacks = SkirmishAttacks()


RULESET = Skirmish()

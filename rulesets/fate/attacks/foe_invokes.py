"""A stat line's invokes, after its dice are down.

The GM is asked only for one that has been given fate points, so other attacks stay one tap.
"""

from itertools import count
from random import Random

from rulesets.core.attacks import Attack, Bout, Choice, Participant, Question, Row, Step, Taken
from rulesets.core.encounter import Foe
from rulesets.core.play import Outcome, Params
from rulesets.core.text import counted
from rulesets.fate.attacks import steps
from rulesets.fate.play.checks import Check
from rulesets.fate.rules import dice, ladder

_STAND = "stand"
_REROLL = "reroll"


def _latest(attack: Attack, key: str) -> tuple[Step | None, str]:
    """The last step that changed a roll, and the key of the question that comes after it."""
    latest = attack.step(key)
    for number in count():
        next_key = f"{steps.INVOKE}:{key}:{number}"
        step = attack.step(next_key)
        if step is None or step.roll is None:
            break
        latest = step
    return latest, next_key


def final(attack: Attack, key: str) -> Check | None:
    """The roll of the step with this key, as any invokes have left it."""
    return steps.check_of(_latest(attack, key)[0])


def question(
    bout: Bout, attack: Attack, who: Participant, key: str, facing: str, rows: list[Row]
) -> Question | None:
    """`facing` says what the roll is up against. If that changes, the GM is asked again."""
    foe = who.body
    if not (isinstance(foe, Foe) and foe["fate_points"] and foe in bout.fight.foes):
        return None
    latest, next_key = _latest(attack, key)
    check = steps.check_of(latest)
    if check is None:
        return None
    title = f"{who.name} has {ladder.rated(check.total)}{facing}"
    stood = attack.step(next_key)
    if stood and stood.data["title"] == title:
        return None
    cost = f"Spends 1 of its {counted(foe['fate_points'], 'fate point')}"
    choices = [
        Choice(key=_STAND, label="Let it stand", button="Go on"),
        Choice(key="plus", label="Invoke an aspect for +2", button="+2", hint=cost),
        Choice(
            key=_REROLL,
            label="Invoke an aspect to re-roll",
            button="Re-roll",
            hint=cost,
            chance=dice.odds(-check.throw.total).success,
            chance_of="that it is better",
            rolls=True,
        ),
    ]
    return Question(
        key=next_key, who=who.id, title=title, choices=choices, rows=rows, always_asked=True
    )


def answer(
    bout: Bout, attack: Attack, asked: Question, choice: Choice, params: Params, rng: Random
) -> Taken:
    if choice.key == _STAND:
        return Taken(data={"title": asked.title})
    check = final(attack, asked.key.partition(":")[2].rpartition(":")[0])
    assert check is not None
    if choice.key == _REROLL:
        check = check.but(
            throw=dice.throw(rng, params.real),
            rerolls=(*check.rerolls, ("An invoke", check.throw)),
            real=check.real or bool(params.real),
        )
    else:
        check = check.plus("Invoke", 2)
    foe = next(foe for foe in bout.fight.foes if foe.id == asked.who)
    stats = {"fate_points": foe["fate_points"] - 1}
    return Taken(outcome=Outcome(roll=check.logged()), stats=stats)

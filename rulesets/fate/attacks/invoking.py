"""Invokes within an attack, after the dice are down: a stat line's, and anyone's free ones.

Only one who has something to spend is asked, so other attacks stay one tap.
"""

from collections.abc import Iterator
from itertools import count
from random import Random

from rulesets.core.attacks import Attack, Bout, Choice, Participant, Question, Row, Step, Taken
from rulesets.core.encounter import Foe
from rulesets.core.play import Outcome, Params
from rulesets.core.text import counted
from rulesets.fate.attacks import free_invokes, steps
from rulesets.fate.attacks.steps import Declared
from rulesets.fate.play.checks import Check
from rulesets.fate.rules import dice, ladder

_STAND = "stand"
_PLUS = "plus"
_REROLL = "reroll"
_BOOST = "boost"


def _invokes(attack: Attack, key: str) -> tuple[list[Step], str]:
    """The steps that changed a roll, and the key of the question that comes after them."""
    found = []
    for number in count():
        next_key = f"{steps.INVOKE}:{key}:{number}"
        step = attack.step(next_key)
        if step is None or step.choice == _STAND:
            break
        found.append(step)
    return found, next_key


def final(attack: Attack, key: str) -> Check | None:
    """The roll of the step with this key, as any invokes have left it.

    A sheet's invoke has no roll of its own, since the sheet may still change the first.
    """
    check = steps.check_of(attack.step(key))
    if check is None:
        return None
    for step in _invokes(attack, key)[0]:
        check = steps.check_of(step) or check.plus("Free invoke", 2)
    return check


def question(
    bout: Bout,
    attack: Attack,
    who: Participant,
    key: str,
    facing: str,
    rows: list[Row],
    short_by: int = 0,
) -> Question | None:
    """`facing` says what the roll is up against. If that changes, they are asked again.

    Free invokes hold up an attack only if they could make up what the roll is `short_by`.
    """
    foe = who.body if isinstance(who.body, Foe) else None
    if foe and foe not in bout.fight.foes:
        return None
    free = free_invokes.left(attack, who, key)
    could_tell = bool(free) and 2 * sum(one.count for one in free) >= short_by
    if not (could_tell or (foe and foe["fate_points"])):
        return None
    check = final(attack, key)
    if check is None:
        return None
    next_key = _invokes(attack, key)[1]
    title = f"{who.name} has {ladder.rated(check.total)}{facing}"
    stood = attack.step(next_key)
    if stood and stood.data["title"] == title:
        return None
    choices = [Choice(key=_STAND, label="Let it stand", button="Go on")]
    for one in free:
        if there := free_invokes.still_there(bout, attack, one):
            cost = f"Spends 1 of {counted(there, 'free invoke')}"
            choices += _ways(who, check, f":{one.id}", f"“{one.text}”", cost)
    if foe and foe["boosts"]:
        cost = f"Spends 1 of its {counted(foe['boosts'], 'boost')}"
        choices += _ways(who, check, f":{_BOOST}", "a boost", cost)
    if foe and foe["fate_points"]:
        cost = f"Spends 1 of its {counted(foe['fate_points'], 'fate point')}"
        choices += _ways(who, check, "", "an aspect", cost)
    return Question(
        key=next_key, who=who.id, title=title, choices=choices, rows=rows, always_asked=bool(foe)
    )


def _ways(who: Participant, check: Check, paid: str, what: str, cost: str) -> Iterator[Choice]:
    yield Choice(key=_PLUS + paid, label=f"Invoke {what} for +2", button="+2", hint=cost)
    if isinstance(who.body, Foe):
        yield Choice(
            key=_REROLL + paid,
            label=f"Invoke {what} to re-roll",
            button="Re-roll",
            hint=cost,
            chance=dice.odds(-check.throw.total).success,
            chance_of="that it is better",
            rolls=True,
        )


def answer(
    bout: Bout, attack: Attack, asked: Question, choice: Choice, params: Params, rng: Random
) -> Taken:
    if choice.key == _STAND:
        return Taken(data={"title": asked.title})
    way, _, paid = choice.key.partition(":")
    free = next((one for one in Declared.of(attack).free if one.id == paid), None)
    foe = next((foe for foe in bout.fight.foes if foe.id == asked.who and foe.kind), None)
    roll = None
    if foe:
        check = final(attack, asked.key.partition(":")[2].rpartition(":")[0])
        assert check is not None
        if way == _REROLL:
            roll = check.rerolled("An invoke", params, rng).logged()
        else:
            roll = check.plus("Free invoke" if paid else "Invoke", 2).logged()
    if free:
        outcome = Outcome(roll=roll, others=free_invokes.off_its_sheet(bout, free))
        return Taken(outcome=outcome, data={free_invokes.SPENT: paid, "reroll": way == _REROLL})
    assert foe is not None
    purse = "boosts" if paid == _BOOST else "fate_points"
    return Taken(outcome=Outcome(roll=roll), stats={purse: foe[purse] - 1})

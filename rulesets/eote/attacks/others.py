"""Those whom an attack reaches besides its target: in a blast, by Auto-Fire, or by jamming."""

from collections.abc import Sequence
from dataclasses import replace

from rulesets.core.attacks import Attack, Bout, Choice, Participant, Question, Taken
from rulesets.core.bystanders import bystanders, tick_fields, ticked
from rulesets.core.encounter import Foe
from rulesets.core.participants import participants
from rulesets.core.play import Params
from rulesets.core.stat_lines import Field
from rulesets.eote.attacks import steps
from rulesets.eote.attacks.steps import Caught
from rulesets.eote.encounter.stat_lines import still_standing

_SWEPT = "sweep"
_CAUGHT = "caught"


def beside(bout: Bout) -> list[Participant]:
    """The rest of the target's side, on its scale."""
    if not bout.target.id:
        return []
    return [one for one in bystanders(bout) if one.side == bout.target.side]


def present(bout: Bout, keys: Sequence[str]) -> list[Participant]:
    """Those of them who have not left."""
    everyone = participants(bout.fight) if keys else {}
    return [everyone[key] for key in keys if key in everyone]


# Auto-Fire, whose other targets are named before the roll


def sweep_fields(bout: Bout) -> list[Field]:
    return tick_fields(_SWEPT, "Auto-Fire may also hit", beside(bout))


def swept(bout: Bout, params: Params) -> list[Participant]:
    return ticked(_SWEPT, beside(bout), params)


# One at a time


def chosen(attack: Attack) -> list[str]:
    """The key of whoever was picked, each time that it was asked."""
    return [step.choice for step in attack.steps if step.key.startswith(f"{steps.WHOM}:")]


def ask_whom(bout: Bout, attack: Attack, title: str, people: Sequence[Participant]) -> Question:
    return Question(
        key=f"{steps.WHOM}:{len(chosen(attack))}",
        who=bout.attacker.id,
        title=title,
        choices=[Choice(key=one.key, label=one.name, button="Choose") for one in people],
        always_asked=len(people) > 1,
    )


def pick(bout: Bout, choice: Choice) -> Taken:
    return Taken(others=[one for one in present(bout, [choice.key]) if one.key != bout.target.key])


# Blast


def _in_reach(bout: Bout, hit: bool) -> list[Participant]:
    """After a hit, the rest of a minion group are bystanders too."""
    if not bout.target.id:
        return []
    found = bystanders(bout)
    body = bout.target.body
    if hit and isinstance(body, Foe) and still_standing(body) > 1:
        found.insert(0, replace(bout.target, name=f"The rest of {bout.target.name}"))
    return found


def ask_about_blast(bout: Bout, attack: Attack, *, hit: bool) -> Question | None:
    if attack.step(steps.BLAST) or not (people := _in_reach(bout, hit)):
        return None
    choice = Choice(
        key="blast",
        label="The blast",
        button="Set it off",
        fields=tick_fields(_CAUGHT, f"Engaged with {bout.target.name}", people),
    )
    return Question(
        key=steps.BLAST,
        who=bout.attacker.id,
        title="Who else is caught?",
        choices=[choice],
        always_asked=True,
    )


def catch(bout: Bout, attack: Attack, params: Params) -> Taken:
    data = steps.roll_of(attack)
    assert data
    people = ticked(_CAUGHT, _in_reach(bout, data.net.succeeded), params)
    return Taken(
        data=Caught(keys=tuple(one.key for one in people)).model_dump(mode="json"),
        others=[one for one in people if one.key != bout.target.key],
    )


def caught(attack: Attack) -> tuple[str, ...]:
    step = attack.step(steps.BLAST)
    return Caught.model_validate(step.data if step else {}).keys

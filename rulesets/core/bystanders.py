"""Those whom an attack reaches besides its target: the rest of a blast, or a bolt's new mark.

A game offers them with `tick_fields`, passes those `ticked` on in `Taken.others`, and meets them
again in `resolve` through `bouts_with_others`. Any of them may be asked a question.
"""

from collections.abc import Iterable
from dataclasses import replace

from rulesets.core.attacks import Attack, Bout, Participant
from rulesets.core.participants import attack_rules, glance_at, participants
from rulesets.core.play import Params
from rulesets.core.stat_lines import Field


def bystanders(bout: Bout) -> list[Participant]:
    """Everyone else who is in view and on the target's scale, the target's own side first."""
    fight = bout.fight
    rules = attack_rules(fight)
    ends = (bout.attacker.key, bout.target.key)
    found = [
        one
        for one in participants(fight).values()
        if one.key not in ends
        and not one.hidden
        and one.id not in fight.encounter.absent
        and rules.is_ship(one) == rules.is_ship(bout.target)
        and glance_at(fight, one).tone != "down"
    ]
    return sorted(found, key=lambda one: one.side != bout.target.side)


def _name(stem: str, one: Participant) -> str:
    return f"{stem}-{one.key}"


def tick_fields(stem: str, heading: str, people: Iterable[Participant]) -> list[Field]:
    """A tick for each, under a heading such as "Also in the blast"."""
    return [
        Field(_name(stem, one), one.name, tick=True, once=True, group=heading) for one in people
    ]


def ticked(stem: str, people: Iterable[Participant], params: Params) -> list[Participant]:
    return [one for one in people if params.flag(_name(stem, one))]


def bouts_with_others(bout: Bout, attack: Attack) -> list[Bout]:
    """The same attacker against each of `Attack.others`, leaving out any who have left."""
    present = participants(bout.fight)
    return [replace(bout, target=present[key]) for key in attack.others if key in present]

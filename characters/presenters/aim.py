"""An attack that is being chosen: its targets, its options, and each weapon's pool and odds."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from rulesets.core import BadInput
from rulesets.core.attacks import Offer, Participant
from rulesets.core.encounter import Fight
from rulesets.core.participants import attack_rules, bout_between, find, offers_in, targets_of
from rulesets.core.play import Params
from rulesets.core.stat_lines import Field


@dataclass(frozen=True, kw_only=True)
class Aim:
    """A `target` with no id is typed numbers. `problem` says why the options cannot be read."""

    attacker: Participant
    targets: Sequence[Participant]
    target: Participant
    options: Sequence[Field]
    offers: Sequence[Offer]
    problem: str = ""


def aim_of(fight: Fight, attacker: str, params: Params) -> Aim:
    """At the `target` that was asked for if it can still be attacked, or else at the first."""
    targets = targets_of(fight, find(fight, attacker))
    keys = [*(one.key for one in targets), ""]
    asked = params.text("target") if "target" in params else keys[0]
    bout = bout_between(fight, attacker, asked if asked in keys else keys[0])
    problem = ""
    try:
        offers = offers_in(bout, params)
    except BadInput as error:
        problem = str(error)
        offers = offers_in(bout, Params())
    return Aim(
        attacker=bout.attacker,
        targets=targets,
        target=bout.target,
        options=[_as_chosen(one, params) for one in attack_rules(fight).options(bout)],
        offers=offers,
        problem=problem,
    )


def hit_fields(fight: Fight, target: str) -> Sequence[Field]:
    """What to type for an attack by hand on a participant."""
    return attack_rules(fight).hit_fields(bout_between(fight, "", target))


def _as_chosen(option: Field, params: Params) -> Field:
    with suppress(BadInput):
        if option.given(params):
            return replace(option, value=option.read(params))
    return option

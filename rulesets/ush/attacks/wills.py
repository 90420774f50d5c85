"""The mind at each end of an attack: what resists Bewilder and the like, or meets a Stare Down."""

from collections.abc import Mapping
from dataclasses import replace

from rulesets.core import Build
from rulesets.core.attacks import Bout, Participant
from rulesets.core.bystanders import bystanders
from rulesets.core.encounter import Foe
from rulesets.ush.encounter import stat_lines
from rulesets.ush.play import defence
from rulesets.ush.play.blows import Blow, Mind
from rulesets.ush.play.in_play import InPlay
from rulesets.ush.play.plans import Aim, optional


def mind_of(one: Participant) -> Mind | None:
    if isinstance(one.body, Foe):
        return stat_lines.mind_of(one.body)
    if isinstance(one.body, Build):
        return defence.mind_of(InPlay.of(one.body))
    return None


def of_target(bout: Bout, blow: Blow, options: Mapping[str, int]) -> Mind:
    """An Illusion on a whole side meets the strongest living mind there."""
    has_force = bool(options.get("has_force"))
    mind = mind_of(bout.target) or Mind(
        willpower=options.get("willpower", 0),
        force_defence=options.get("defence", 0) if has_force else 0,
        has_force=has_force,
    )
    if not (options.get("crowd") and blow.quality("illusion")):
        return mind
    friends = [one for one in bystanders(bout) if bout.target.id and one.side == bout.target.side]
    minds = [mind, *filter(None, map(mind_of, friends))]
    strongest = max(minds, key=lambda one: (not one.droid, one.willpower + one.force_defence))
    return replace(strongest, crowd=True)


def guard_of(bout: Bout, blow: Blow, options: Mapping[str, int]) -> Aim:
    """Willpower comes off Bewilder's dice, as Defence does off an attack's."""
    if not blow.quality("bewilder"):
        return Aim()
    mind = of_target(bout, blow, options)
    label = "Target's Willpower (none given)" if mind.assumed else "Target's Willpower"
    return Aim(terms=tuple(optional(label, -mind.willpower)))

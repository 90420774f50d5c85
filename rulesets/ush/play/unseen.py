"""What a blow does to a target that Holosheet does not hold, for the table to carry out."""

from dataclasses import replace

from rulesets.core import Term
from rulesets.core.text import counted
from rulesets.ush.play.blows import Blow, Defender, Harm
from rulesets.ush.play.plans import Aim
from rulesets.ush.play.resolver import outcome_of, settle


def dodging(blow: Blow) -> Aim:
    """What a blast does to the Agility rolls of those who would dodge it."""
    penalties = [one for one in blow.qualities if one.area == "dodge-penalty"]
    hard = blow.quality("dodge-sixes")
    return Aim(
        terms=tuple(Term(one.source, -one.amount) for one in penalties),
        sixes_by=hard.source if hard else "",
    )


def by_hand(blow: Blow, defender: Defender, harm: Harm) -> list[str]:
    found = []
    if harm.stuns and not harm.told:
        found.append("It stuns: the pools of the target's next action are halved.")
    if harm.knocks and (knock := blow.quality("knockback")):
        found.append(f"{knock.source} causes Knockback: the target loses its next action.")
    if harm.gripped and defender.rank != "mook":
        found.append(
            f"It can only try to break free, by beating {blow.successes} on a combat roll."
        )
        found.append("The target gains 1 Parry against being gripped again in this fight.")
    if blow.area_damage is not None and blow.successes:
        found += _blast(blow, defender, harm)
    return found


def _blast(blow: Blow, defender: Defender, harm: Harm) -> list[str]:
    found = []
    if harm.may_dodge:
        dodged = settle(blow, replace(defender, dodged=True))
        found.append(f"If it dodges: {outcome_of(dodged, defender.rank).lower()}.")
    near = settle(blow, Defender(nearby=True))
    if near.hit:
        found.append(f"Anyone near takes {near.damage} before Parry and armour, or dodges it all.")
    if found:
        aim = dodging(blow)
        lost = -sum(int(term.amount) for term in aim.terms)
        less = f" less {counted(lost, 'die', 'dice')}" if lost else ""
        found.append(f"A dodge is Agility{less}{', on 6s' if aim.sixes_by else ''}.")
    return found

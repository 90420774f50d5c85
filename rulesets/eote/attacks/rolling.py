"""How Edge's rolls are put to a player: as an offer, or as a choice within an attack."""

from rulesets.core.attacks import Attack, Bout, Choice, Offer
from rulesets.core.play import MAX_DICE
from rulesets.eote.play.check_subjects import Check, pool_with_working
from rulesets.eote.rules.dice import Modifier, assemble
from rulesets.eote.rules.odds import success_chance


def refusal_of(check: Check) -> str:
    """Why it cannot be rolled at all, if it cannot."""
    if check.pool.size > MAX_DICE:
        return f"A pool holds at most {MAX_DICE} dice."
    return check.obstacle


def check_offer(key: str, check: Check, hint: str) -> Offer:
    """A check that is aimed at someone, but is no attack."""
    return Offer(
        key=key,
        name=check.label,
        pool=check.value,
        hint=hint,
        chance=success_chance(check.pool),
        chance_of="to succeed",
        button="Roll",
        unusual=True,
        is_attack=False,
        refusal=refusal_of(check),
        breaches=check.breaches,
    )


def roll_choice(
    bout: Bout, attack: Attack, modifiers: list[Modifier], chance_of: str, rolls: bool = True
) -> Choice:
    """A player gets no odds against a target whose numbers are secret."""
    may_know = bout.fight.as_gm or not bout.target.secret
    return Choice(
        key="roll",
        label=attack.weapon,
        button="Roll",
        pool=pool_with_working(attack.weapon, modifiers),
        chance=success_chance(assemble(modifiers)) if may_know else None,
        chance_of=chance_of,
        rolls=rolls,
    )

"""The bonus attacks that a character may still make.

Those that follow the turn's first attack are worked out afresh from it, since a tap may come after
the roll. Those that a blow's result gives are `earned`, and stored.
"""

from collections.abc import Iterator

from rulesets.ush.play.in_play import InPlay
from rulesets.ush.play.state import MAX_DAMAGE, MOST_LISTED, BonusAttack, Made, UshState
from rulesets.ush.rules.bonuses import Bonus

FOLLOW_UP = "follow-up"
STRIKE_FIRST = "strike-first"
# The effects that need to know of a hit. It is noted only for those who have one.
AFTER_A_HIT = ("follow-up", "follow-up-chain", "disengage-after-hit")


def available(character: InPlay) -> list[BonusAttack]:
    """One of each kind, if several are alike."""
    found = [*character.state.earned, *following(character)]
    if first := first_strike(character):
        found.append(first.but(target=""))  # a foe at the table is named as it attacks
    by_key: dict[str, BonusAttack] = {}
    for one in found:
        by_key.setdefault(one.key, one)
    return list(by_key.values())


def main_attack(state: UshState) -> Made | None:
    return next((one for one in state.made if not one.bonus), None)


def _times_made(state: UshState, key: str) -> int:
    return sum(one.bonus == key for one in state.made)


def following(character: InPlay) -> list[BonusAttack]:
    """Those that come of the turn's first attack, if that was with the weapon in hand."""
    first = main_attack(character.state)
    if first is None or first.weapon != character.weapon.key:
        return []
    return [*_repeats(character, first), *_follow_up(character)]


def _repeats(character: InPlay, first: Made) -> Iterator[BonusAttack]:
    state = character.state
    again = character.bonuses.best("attack-again")
    if again and _times_made(state, again.area) < again.amount:
        yield BonusAttack(
            key=again.area, source=again.name, target=first.target, target_name=first.target_name
        )
    spree = character.bonuses.best("attack-mooks")
    if spree and first.on_mook and 1 + _times_made(state, spree.area) < spree.amount:
        yield BonusAttack(key=spree.area, source=spree.name, on_another_mook=True)


def _follow_up(character: InPlay) -> Iterator[BonusAttack]:
    """Every attack so far must have hit."""
    made = _times_made(character.state, FOLLOW_UP)
    if character.state.hits <= made:
        return
    if chain := character.bonuses.best("follow-up-chain"):
        dice = -chain.amount * (made + 1)
        yield BonusAttack(key=FOLLOW_UP, source=chain.name, dice=max(dice, -MAX_DAMAGE))
    elif not made and (single := character.bonuses.best("follow-up")):
        yield BonusAttack(key=FOLLOW_UP, source=single.name, dice=-single.amount)


def first_strike(character: InPlay) -> BonusAttack | None:
    """The blow that goes before a melee attacker's, if the character has it still to make."""
    state = character.state
    if not character.may_have(STRIKE_FIRST):
        return None
    first = character.bonuses.under("melee").best(STRIKE_FIRST)
    is_promised = any(one.key == STRIKE_FIRST for one in state.earned)
    if first is None or is_promised or _times_made(state, STRIKE_FIRST):
        return None
    return BonusAttack(key=STRIKE_FIRST, source=first.name, in_action=False)


def with_earned(state: UshState, bonus: BonusAttack) -> UshState:
    return state.but(earned=(*state.earned, bonus)[-MOST_LISTED:])


def without_earned(state: UshState, key: str) -> UshState:
    """The state with one fewer of this kind, if it was stored."""
    earned = list(state.earned)
    for one in earned:
        if one.key == key:
            earned.remove(one)
            return state.but(earned=earned)
    return state


def with_riposte(character: InPlay, given: Bonus, *, enemy: str, name: str) -> UshState:
    """It waits through one end of turn, which may follow the enemy's attack at once."""
    if not character.health_left:
        return character.state
    riposte = BonusAttack(
        key=f"riposte:{enemy}",
        source=given.source,
        dice=given.amount,
        target=enemy or None,
        target_name=name if enemy else "",
        in_action=False,
        waits=1,
    )
    return with_earned(character.state, riposte)

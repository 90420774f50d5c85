"""What a sheet can do about an attack on it.

Whatever changes the attacker's dice must be chosen before they are rolled. The rest waits until
after, and is offered only if it would make a difference.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from rulesets.core.attacks import Bout, Choice
from rulesets.core.text import counted
from rulesets.core.values import added
from rulesets.ush.attacks import ends, protection
from rulesets.ush.play import bonus_attacks, defence, force, loadout, turns
from rulesets.ush.play.blows import Blow
from rulesets.ush.play.in_play import InPlay
from rulesets.ush.play.plans import Aim
from rulesets.ush.play.state import UshState

NOTHING = "stand"  # the key of the choice to do nothing
QUICK = "act-first"  # the effect
NOT_OPEN = "That is no longer open to you. Look at the attack again."


@dataclass(frozen=True, kw_only=True)
class Reaction:
    """`state` is the character's once it is paid for, and `note` is for the log."""

    key: str
    label: str
    button: str
    hint: str
    note: str
    state: UshState
    nominates: bool = False
    stares: bool = False  # it sets the character's will against the attacker's
    strikes_first: bool = False
    hastens: bool = False  # it lets the character take their action before the attacker's

    def choice(self, hint: str) -> Choice:
        return Choice(key=self.key, label=self.label, button=self.button, hint=hint)


def reactions(character: InPlay, blow: Blow, enemy: str) -> Iterator[Reaction]:
    """All that the character could do just now, useful or not. `enemy` may be nominated."""
    if not character.health_left:
        return
    state = character.state
    may_nominate = bool(enemy) and not state.nominee and character.bonuses.needs("nominated")
    if may_nominate:
        yield Reaction(
            key="nominate",
            label="Nominate this enemy",
            button="Nominate",
            hint="You may nominate one each turn.",
            note="Nominated an enemy.",
            state=state.but(nominee=enemy),
            nominates=True,
        )
    for schtick in character.working:
        if not loadout.may_tap(character, schtick):
            continue
        tapped = loadout.with_tapped(state, schtick)
        nominates = may_nominate and "miss-nominated" in schtick.tapped
        yield Reaction(
            key=f"tap:{schtick.key}",
            label=f"Tap {schtick.name}",
            button="Tap",
            hint=schtick.tap,
            note=f"Tapped {schtick.name}.",
            state=tapped.but(nominee=enemy) if nominates else tapped,
            nominates=nominates,
            strikes_first=bonus_attacks.STRIKE_FIRST in schtick.tapped,
        )
    yield from _masteries(character)
    forgo = defence.threatened(character, blow.threats).best("forgo")
    if forgo and not turns.forgo_breaches(character):
        yield Reaction(
            key="forgo",
            label=forgo.source,
            button="Dodge",
            hint=f"Give up your attack, and {forgo.when} attackers need 6s this turn.",
            note=f"Gave up this turn's attack for {forgo.source}.",
            state=turns.with_forgone(state, forgo.when),
        )


def _masteries(character: InPlay) -> Iterator[Reaction]:
    for mastery in character.masteries:
        if mastery.use != "effect" or not mastery.effects or force.unavailable(character, mastery):
            continue
        if force.breaches(character, mastery, mastery.cost):
            continue
        paid = force.paid(character, mastery.cost)
        yield Reaction(
            key=f"mastery:{mastery.key}",
            label=mastery.name,
            button=f"Spend {mastery.cost}",
            hint=mastery.summary,
            note=f"Spent {counted(mastery.cost, 'Force point')} on {mastery.name}.",
            state=force.with_invoked(paid, mastery, mastery.cost),
            stares="stare-down" in mastery.effects,
            hastens=QUICK in mastery.effects,
        )


def before_the_roll(bout: Bout, character: InPlay, blow: Blow) -> list[Reaction]:
    """They depend on none of the attacker's numbers, so being asked gives none away."""
    if blow.quality("undefended") or blow.is_on_the_mind:
        return []
    enemy = ends.individual(bout.attacker)
    loan = protection.loan_to(bout, blow)
    lent = loan.defence if loan else None
    now = defence.guarded(character, blow, enemy, lent)
    found = []
    for one in (*reactions(character, blow, enemy=""), *_ready_to_strike(character)):
        reacting = character.with_state(one.state)
        if _is_harder(defence.guarded(reacting, blow, enemy, lent), now):
            found.append(one)
        elif one.hastens and _may_go_first(bout, character, blow):
            found.append(replace(one, strikes_first=True))
        elif one.strikes_first and "melee" in blow.threats and not turns.bonus_breaches(reacting):
            found += _striking_first(bout, reacting, one)
    return found


def is_quick(bout: Bout) -> bool:
    """Whether the attacker is acting ahead of the initiative."""
    attacker = ends.sheet_of(bout, bout.attacker)
    return attacker is not None and bool(attacker.without_schticks.on(QUICK))


def _may_go_first(bout: Bout, character: InPlay, blow: Blow) -> bool:
    """The side with the initiative needs it only against a foe who uses it, and then wins."""
    encounter = bout.fight.encounter
    is_free = not (character.state.acted or blow.bonus or turns.attack_breaches(character))
    if not (encounter.round and encounter.order and is_free) or bout.target.id in encounter.done:
        return False
    return (encounter.order[0].side == bout.target.side) == is_quick(bout)


def _is_harder(new: Aim, old: Aim) -> bool:
    if (new.halved_by and not old.halved_by) or (new.sixes_by and not old.sixes_by):
        return True
    return added(new.terms) < added(old.terms)


def _ready_to_strike(character: InPlay) -> Iterator[Reaction]:
    """For someone who has the bonus attack already, as after a tap on the sheet."""
    if first := bonus_attacks.first_strike(character):
        yield Reaction(
            key=first.key,
            label=first.source,
            button="Strike first",
            hint="Your bonus attack goes before theirs.",
            note=f"Strikes first, by {first.source}.",
            state=character.state,
            strikes_first=True,
        )


def _striking_first(bout: Bout, reacting: InPlay, reaction: Reaction) -> list[Reaction]:
    first = bonus_attacks.first_strike(reacting)
    if first is None:
        return []
    first = first.but(target=bout.attacker.id, target_name=bout.attacker.name)
    return [replace(reaction, state=bonus_attacks.with_earned(reacting.state, first))]

"""What a sheet can do about an attack on it.

Whatever changes the attacker's dice must be chosen before they are rolled. The rest waits until
after, and is offered only if it would make a difference.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from rulesets.core.text import counted
from rulesets.core.values import added
from rulesets.ush.play import defence, force, loadout
from rulesets.ush.play.blows import Blow, Harm
from rulesets.ush.play.in_play import InPlay
from rulesets.ush.play.plans import Aim
from rulesets.ush.play.resolver import settle
from rulesets.ush.play.state import UshState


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
        if loadout.tap_refusal(character, schtick):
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
        )
    yield from _masteries(character)
    forgo = defence.threatened(character, blow.threats).best("forgo")
    if forgo and not (state.attacked or state.forgone):
        yield Reaction(
            key="forgo",
            label=forgo.source,
            button="Dodge",
            hint=f"Give up your attack, and {forgo.when} attackers need 6s this turn.",
            note=f"Gave up this turn's attack for {forgo.source}.",
            state=state.but(forgone=forgo.when),
        )


def _masteries(character: InPlay) -> Iterator[Reaction]:
    for mastery in character.masteries:
        if mastery.use != "effect" or not mastery.effects or mastery.cost > character.force_left:
            continue
        if force.unavailable(character, mastery):
            continue
        paid = force.paid(character, mastery, mastery.cost)
        yield Reaction(
            key=f"mastery:{mastery.key}",
            label=mastery.name,
            button=f"Spend {mastery.cost}",
            hint=mastery.summary,
            note=f"Spent {counted(mastery.cost, 'Force point')} on {mastery.name}.",
            state=force.with_invoked(paid, mastery, mastery.cost),
        )


def before_the_roll(character: InPlay, blow: Blow) -> list[Reaction]:
    """They depend on none of the attacker's numbers, so being asked gives none away."""
    now = defence.guarded(character, blow)
    return [
        one
        for one in reactions(character, blow, enemy="")
        if _is_harder(defence.guarded(character.with_state(one.state), blow), now)
    ]


def _is_harder(new: Aim, old: Aim) -> bool:
    if (new.halved_by and not old.halved_by) or (new.sixes_by and not old.sixes_by):
        return True
    return added(new.terms) < added(old.terms)


def after_the_roll(
    character: InPlay,
    blow: Blow,
    *,
    enemy: str,
    cover: int,
    nominated: bool,
    passed_over: Collection[str],
) -> list[tuple[Reaction, Harm]]:
    """Each reaction that would lessen the harm or earn a blow in return, with the harm then."""
    now = settle(blow, defence.defender_of(character, blow, cover=cover, nominated=nominated))
    found = []
    for one in reactions(character, blow, enemy):
        reacting = character.with_state(one.state)
        picked = nominated or one.nominates
        harm = settle(blow, defence.defender_of(reacting, blow, cover=cover, nominated=picked))
        helps = harm.damage < now.damage or (now.hit and not harm.hit)
        if one.key not in passed_over and (helps or len(harm.notes) > len(now.notes)):
            found.append((one, harm))
    return found

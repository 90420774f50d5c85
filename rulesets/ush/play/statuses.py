"""What is in effect on a character, with when each thing ends and how to end it by hand."""

from collections.abc import Iterator
from dataclasses import dataclass

from rulesets.core.text import counted
from rulesets.ush.play import bonus_attacks, force
from rulesets.ush.play.blows import successes_in_words
from rulesets.ush.play.in_play import InPlay
from rulesets.ush.play.state import BonusAttack, UshState, cleared

_FORGONE = {"ranged": "Ranged attackers", "melee": "Melee attackers", "both": "All attackers"}
_BREAKS_DISRUPTION = 2  # Force points
_USED_BY = {
    "turn": "Until the turn ends.",
    "attack": "For your next attack this turn.",
    "check": "For the next roll that it helps this turn.",
    "force": "For the next roll that it helps this turn.",
    "hit": "For the next hit on you this turn.",
}


@dataclass(frozen=True)
class Status:
    """`ended` is the state without it, or None if it comes of something else that can be ended.

    One that is `urgent` is also named beside the character's health.
    """

    key: str
    name: str
    detail: str
    ended: UshState | None
    urgent: bool = False
    price: int = 0  # the Force points for which the rules let it be ended


def statuses(character: InPlay) -> list[Status]:
    return [*_hindrances(character), *_openings(character), *_defences(character)]


def _field(state: UshState, key: str, name: str, detail: str, *, urgent: bool = False) -> Status:
    """One that is ended by clearing the field `key`."""
    return Status(key, name, detail, cleared(state, key), urgent)


def _hindrances(character: InPlay) -> Iterator[Status]:
    state = character.state
    if state.knocked:
        yield _field(state, "knocked", "Knocked back", "Your next action is lost.", urgent=True)
    if state.gave_up:
        yield _field(state, "gave_up", "Action lost", f"This turn's went on {state.gave_up}.")
    if state.stunned:
        detail = "The pools of your next action are halved."
        yield _field(state, "stunned", "Stunned", detail, urgent=True)
    if state.more_stuns:
        detail = f"You will be stunned for {counted(state.more_stuns, 'more turn')}."
        yield _field(state, "more_stuns", "Bewildered", detail)
    if held := state.held:
        name = f"In {held.by_name}’s {held.source}" if held.by_name else f"In a {held.source}"
        detail = (
            f"It hurts each turn that it is kept up. You can only try to break free, "
            f"by beating {successes_in_words(held.successes)}."
        )
        yield _field(state, "held", name, detail, urgent=True)
    if state.disrupted:
        left = counted(state.disrupted, "turn")
        detail = f"Only powers that need no other work, for {left}, counting this one."
        ended = cleared(state, "disrupted")
        yield Status("disrupted", "Disrupted", detail, ended, True, _BREAKS_DISRUPTION)
    if state.lapsed:
        detail = f"After {state.lapsed}, no blade schtick works until your next action."
        yield _field(state, "lapsed", "Sabre thrown", detail, urgent=True)
    for name, dice in state.exposed.items():
        yield _field(state, "exposed", name, f"Attackers gain {dice} dice this turn.")
    if character.style:
        unbound = character.with_state(cleared(state, "style"))
        if unbound.working != character.working:
            detail = "No other type of schtick works until the turn ends."
            yield _field(state, "style", f"{character.style.capitalize()} schticks used", detail)


def _openings(character: InPlay) -> Iterator[Status]:
    state = character.state
    for bonus in bonus_attacks.available(character):
        ended = bonus_attacks.without_earned(state, bonus.key) if bonus in state.earned else None
        name = f"Bonus attack: {bonus.source}"
        yield Status(f"bonus:{bonus.key}", name, _bonus_in_words(bonus), ended)
    if hold := state.hold:
        when = "next turn" if hold.turn == state.turn else "this turn"
        cost = "the mook dies" if hold.damage is None else f"it does {hold.damage} more damage"
        detail = f"Hold it as your action {when}, and {cost}."
        yield _field(state, "hold", f"{hold.source} on {hold.target_name}", detail)
    for mastery in character.invoked:
        ended = force.without_invoked(state, [mastery.key])
        yield Status(f"mastery:{mastery.key}", mastery.name, _USED_BY[mastery.lasts], ended)


def _bonus_in_words(bonus: BonusAttack) -> str:
    whom = "anyone"
    if bonus.on_another_mook:
        whom = "another mook"
    elif bonus.key == bonus_attacks.STRIKE_FIRST and not bonus.target:
        whom = "a foe who attacks you in melee"
    elif bonus.target is not None:
        whom = bonus.target_name or "the same target"
    if bonus.by_the_force:
        whom += f", with a Force attack that costs {bonus.discount} less"
    return f"On {whom}, by the end of {'next' if bonus.waits else 'this'} turn."


def _defences(character: InPlay) -> Iterator[Status]:
    state = character.state
    if state.forgone:
        detail = f"{_FORGONE[state.forgone]} need 6s, and you make no attack, this turn."
        yield _field(state, "forgone", "Dodging", detail)
    if state.deflecting:
        detail = "Your action goes on Force rolls against slow missiles this turn."
        yield _field(state, "deflecting", f"Deflecting with {state.deflecting}", detail)
    if state.shrouded:
        detail = "Sense and Scan cannot find you until the fight or the scene ends."
        yield _field(state, "shrouded", state.shrouded, detail)
    if state.evaded:
        whose = counted(len(state.evaded), "enemy has its pool", "enemies have their pools")
        yield _field(state, "evaded", "Evading", f"{whose} halved against you this turn.")
    if state.covered:
        yield _field(state, "covered", state.covered, "Ranged attackers need 6s this turn.")
    if state.covering:
        yield _field(state, "covering", state.covering, "You are covering others this turn.")
    if state.guard:
        detail = "You share their Defence, Parry and schtick armour this turn, while they guard."
        ended = cleared(state, "guard", "guard_name")
        yield Status("guard", f"Guarded by {state.guard_name}", detail, ended)
    if state.protects:
        whom = counted(len(state.protects), "friend")
        yield _field(state, "protects", f"Guarding {whom}", "Until the turn ends.")
    if state.waived:
        detail = "Your answer stands for the rest of a group's attacks this turn."
        yield _field(state, "waived", "Answered for all", detail)
    if state.shield:
        detail = f"The next {successes_in_words(state.shield)} that mooks roll on you in this fight"
        yield _field(state, "shield", "Cleave’s tap", f"{detail} will be ignored.")
    if state.grips:
        detail = f"Parry {state.grips} against being gripped again in this fight."
        yield _field(state, "grips", "Gripped before", detail)

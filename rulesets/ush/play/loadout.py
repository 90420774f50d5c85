"""Which schticks may be active, tapped and refreshed, and what the end of a turn does to them."""

from collections.abc import Iterator

from rulesets.core import Code, Problem
from rulesets.ush.models import Schtick, Weapon
from rulesets.ush.play.in_play import InPlay
from rulesets.ush.play.state import ACTIVE_LIMIT, UshState
from rulesets.ush.rules import traits

REFRESHED = 2  # how many schticks a Refresh turn restores


def clash(one: Schtick, other: Schtick) -> str:
    """Why two schticks cannot be active together, or nothing if they can."""
    if one.guard and other.guard:
        return f"{one.name} and {other.name} are both Guards, and only one Guard may be active."
    if one.key in other.conflicts or other.key in one.conflicts:
        return f"{one.name} conflicts with {other.name}, so they cannot be active together."
    return ""


def ready_refusal(active: list[Schtick], schtick: Schtick) -> str:
    """Why a schtick cannot join the active ones, or nothing if it can."""
    for other in active:
        if reason := clash(schtick, other):
            return reason
    if len(active) >= ACTIVE_LIMIT:
        return f"Only {ACTIVE_LIMIT} schticks may be active. Swap one out first."
    return ""


def tap_barred(character: InPlay, schtick: Schtick) -> str:
    """Why another schtick in use forbids tapping this one, or nothing if none does."""
    for other in character.working:
        if other is not schtick and other.standing.get("bars-taps"):
            return f"{schtick.name} cannot be tapped while {other.name} is in use."
    return ""


def tap_refusal(character: InPlay, schtick: Schtick) -> str:
    """Why a schtick cannot be tapped, or nothing if it can."""
    state = character.state
    if not schtick.tap:
        return f"{schtick.name} has no tap."
    if schtick not in character.active:
        return f"{schtick.name} must be active to be tapped."
    if schtick.key in state.tapped or schtick.key in state.spent:
        return f"{schtick.name} has been tapped already."
    if schtick.tap_first and state.attacked:
        return f"{schtick.name} must be tapped before you attack. End the turn first."
    if idle := character.idle(schtick):
        return f"{schtick.name} does nothing now. {idle}."
    return tap_barred(character, schtick)


def with_tapped(state: UshState, schtick: Schtick) -> UshState:
    return state.but(tapped=(*state.tapped, schtick.key))


def turn_ended(state: UshState) -> UshState:
    """The state in the next turn: tapped schticks are spent, and mastery effects have lapsed."""
    spent = tuple(dict.fromkeys((*state.spent, *state.tapped)))
    return state.but(
        tapped=(),
        spent=spent,
        invoked={},
        attacked=False,
        dodged=False,
        nominee="",
        forgone="",
        refreshed=0,
        turn=state.turn + 1,
    )


def refreshable(character: InPlay) -> list[Schtick]:
    """The schticks that are spent and swapped out, longest spent first."""
    spent = character.owned(character.state.spent)
    return [schtick for schtick in spent if schtick not in character.active]


def loadout_problems(character: InPlay) -> Iterator[Problem]:
    """What is illegal in a loadout that came from a file."""
    state = character.state
    if state.weapon not in character.build.content.of(Weapon):
        message = f"These rules have no weapon {state.weapon}. Pick another."
        yield Problem(Code.UNKNOWN, f"weapon:{state.weapon}", message)
    for keys in (state.active, state.cockpit or ()):
        if len(set(keys)) > ACTIVE_LIMIT:
            message = f"At most {ACTIVE_LIMIT} schticks are active; you have {len(set(keys))}."
            yield Problem(Code.OVER_BUDGET, "play", message)
    yield from _active_but_not_owned(character)
    yield from _conflicts(character)
    for key in state.tapped:
        if key not in state.active:
            trait = f"schtick:{key}"
            name = traits.name_of(character.build, trait)
            yield Problem(Code.PREREQUISITE, trait, f"{name} must be active to be tapped.")


def _active_but_not_owned(character: InPlay) -> Iterator[Problem]:
    for key in dict.fromkeys(character.state.active):
        trait = f"schtick:{key}"
        name = traits.label(character.build.rules, trait)
        if name is None:
            yield Problem(Code.UNKNOWN, trait, f"These rules have no {trait}. Swap it out.")
        elif not character.build.rank(trait):
            yield Problem(Code.PREREQUISITE, trait, f"{name} is active, but you do not own it.")


def _conflicts(character: InPlay) -> Iterator[Problem]:
    for n, schtick in enumerate(character.active):
        reasons = [clash(schtick, earlier) for earlier in character.active[:n]]
        if schtick.key in character.state.tapped and schtick in character.working:
            reasons.append(tap_barred(character, schtick))
        for reason in reasons:
            if reason:
                yield Problem(Code.CONFLICT, schtick.id, reason)

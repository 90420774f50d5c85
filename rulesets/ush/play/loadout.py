"""Which schticks may be active, tapped and refreshed."""

from collections.abc import Iterator

from rulesets.core import Code, Problem
from rulesets.core.overruling import Breach, Overruling
from rulesets.ush.models import Schtick
from rulesets.ush.play import carried
from rulesets.ush.play.in_play import InPlay
from rulesets.ush.play.state import ACTIVE_LIMIT, MAX_DAMAGE, UshState, without
from rulesets.ush.rules import traits

REFRESHED = 2  # how many schticks a Refresh turn restores
_NO_OTHER_TAPS = "No other taps"
ONE_TYPE = "One type of schtick a turn"
_CONFLICTS = "Conflicting schticks"
_TOO_MANY = "Active schticks"
_TIMING = "When to tap"


def clash(one: Schtick, other: Schtick) -> str:
    """Why two schticks cannot be active together, or nothing if they can."""
    if one.guard and other.guard:
        return f"{one.name} and {other.name} are both Guards, and only one Guard may be active."
    if one.key in other.conflicts or other.key in one.conflicts:
        return f"{one.name} conflicts with {other.name}, so they cannot be active together."
    return ""


def ready_breaches(active: list[Schtick], schtick: Schtick) -> list[Breach]:
    """The rules that keep a schtick from joining the active ones."""
    clashes = filter(None, (clash(schtick, other) for other in active))
    found = [Breach(_CONFLICTS, reason) for reason in clashes]
    if len(active) >= ACTIVE_LIMIT:
        why = f"Only {ACTIVE_LIMIT} schticks may be active. Swap one out first."
        found.append(Breach(_TOO_MANY, why))
    return found


def spent_breaches(state: UshState, schtick: Schtick) -> list[Breach]:
    if schtick.key not in state.spent:
        return []
    return [Breach("Spent schticks", f"{schtick.name} is spent. It needs a Refresh turn first.")]


def tap_barred(character: InPlay, schtick: Schtick) -> str:
    """Why another schtick in use forbids tapping this one, or nothing if none does."""
    for other in character.working:
        if other is not schtick and other.standing.get("bars-taps"):
            return f"{schtick.name} cannot be tapped while {other.name} is in use."
    return ""


def barred_taps(before: InPlay, after: InPlay, advice: str) -> list[Breach]:
    """The taps of this turn that a change to the loadout would bring under a ban."""
    found = []
    for tapped in after.working:
        is_new = tapped.key in after.state.tapped and not tap_barred(before, tapped)
        if is_new and (reason := tap_barred(after, tapped)):
            found.append(Breach(_NO_OTHER_TAPS, f"{reason} {advice}"))
    return found


def tap_refusal(character: InPlay, schtick: Schtick) -> str:
    """Why tapping a schtick could do nothing, or nothing if it could."""
    if not schtick.tap:
        return f"{schtick.name} has no tap."
    if schtick not in character.active:
        return f"{schtick.name} must be active to be tapped."
    if schtick.key in character.state.tapped:
        return f"{schtick.name} has been tapped already."
    if idle := character.idle(schtick):
        return f"{schtick.name} does nothing now. {idle}."
    return ""


def tap_breaches(character: InPlay, schtick: Schtick) -> list[Breach]:
    """The rules that forbid tapping a schtick just now."""
    state = character.state
    found = spent_breaches(state, schtick)
    if schtick.tap_first and state.attacked:
        found.append(Breach(_TIMING, f"{schtick.name} must be tapped before you attack."))
    if "cleave-shield" in schtick.tapped and not state.cleaved:
        found.append(Breach(_TIMING, f"{schtick.name} is tapped as it drops a second mook."))
    if barred := tap_barred(character, schtick):
        found.append(Breach(_NO_OTHER_TAPS, barred))
    return found


def may_tap(character: InPlay, schtick: Schtick) -> bool:
    return not (tap_refusal(character, schtick) or tap_breaches(character, schtick))


def with_tapped(state: UshState, schtick: Schtick) -> UshState:
    state = state.but(tapped=(*state.tapped, schtick.key), spent=without(state.spent, schtick.key))
    if "cleave-shield" in schtick.tapped:
        state = state.but(shield=min(state.shield + state.cleaved, MAX_DAMAGE))
    return state


def restored(state: UshState, schtick: Schtick) -> UshState:
    """The state with a tapped or spent schtick fresh again."""
    if schtick.key in state.tapped and "cleave-shield" in schtick.tapped:
        state = state.but(shield=max(state.shield - state.cleaved, 0))
    tapped = without(state.tapped, schtick.key)
    return state.but(tapped=tapped, spent=without(state.spent, schtick.key))


def refreshable(character: InPlay) -> list[Schtick]:
    """The schticks that are spent and swapped out, longest spent first."""
    spent = character.owned(character.state.spent)
    return [schtick for schtick in spent if schtick not in character.active]


def as_allowed(state: UshState, overruling: Overruling) -> UshState:
    """The state, marked if a GM allowed it, so that its file has no problem."""
    if {_CONFLICTS, _TOO_MANY, _NO_OTHER_TAPS}.isdisjoint(overruling.broken):
        return state
    return state.but(overruled=True)


def loadout_problems(character: InPlay) -> Iterator[Problem]:
    """What is illegal in a loadout that came from a file."""
    state = character.state
    if carried.weapon_named(character.build, state.weapon) is None:
        message = f"These rules have no weapon {state.weapon}. Pick another."
        yield Problem(Code.UNKNOWN, f"weapon:{state.weapon}", message)
    for keys in (state.active, state.cockpit or ()):
        if len(set(keys)) > ACTIVE_LIMIT and not state.overruled:
            message = f"At most {ACTIVE_LIMIT} schticks are active; you have {len(set(keys))}."
            yield Problem(Code.OVER_BUDGET, "play", message)
    yield from _active_but_not_owned(character)
    if not state.overruled:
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

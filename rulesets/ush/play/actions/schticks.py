"""Readying, tapping and refreshing schticks, and ending the turn."""

from random import Random

from rulesets.core import BadInput
from rulesets.core.actions import ActionRegistry
from rulesets.core.overruling import Breach
from rulesets.core.play import Outcome, Params, Scene
from rulesets.core.text import listed
from rulesets.ush.models import Schtick
from rulesets.ush.play import loadout, turns
from rulesets.ush.play.in_play import InPlay
from rulesets.ush.play.space import Flight
from rulesets.ush.play.state import PartyState, UshState, without

ACTIONS = ActionRegistry()
_ONLY_SWAPPED_OUT = "A Refresh restores only schticks that are spent and swapped out."


def _owned_schtick(character: InPlay, key: str) -> Schtick:
    found = character.owned([key])
    if not found:
        raise BadInput("You do not have that schtick.")
    return found[0]


def _held_by_a_tap(state: UshState, schtick: Schtick) -> list[Breach]:
    if schtick.key not in state.tapped:
        return []
    why = f"{schtick.name} is tapped this turn. End the turn to swap it out."
    return [Breach("A tap lasts the turn", why)]


def _swapped_out(state: UshState, schtick: Schtick) -> UshState:
    """One that goes while it is tapped is spent at once."""
    if schtick.key not in state.tapped:
        return state
    return state.but(tapped=without(state.tapped, schtick.key), spent=(*state.spent, schtick.key))


def _keys(schticks: list[Schtick]) -> tuple[str, ...]:
    return tuple(schtick.key for schtick in schticks)


@ACTIONS.action("ready")
def ready(scene: Scene, params: Params, dice: Random) -> Outcome:
    """Make a schtick active, in place of `instead` if that is given."""
    character = InPlay.of(scene)
    schtick = _owned_schtick(character, params.text("schtick"))
    if schtick.type == "pilot":
        field = "cockpit"
        active = Flight(character).schticks
    else:
        field = "active"
        active = character.active
    if schtick in active:
        raise BadInput(f"{schtick.name} is active already.")
    state = character.state
    breaches = loadout.spent_breaches(state, schtick)
    note = f"Readied {schtick.name}."
    if instead := params.text("instead"):
        old = _owned_schtick(character, instead)
        breaches += _held_by_a_tap(state, old)
        state = _swapped_out(state, old)
        active = [other for other in active if other is not old]
        note = f"Swapped {old.name} for {schtick.name}."
    breaches += loadout.ready_breaches(active, schtick)
    state = loadout.restored(state, schtick).but(**{field: _keys([*active, schtick])})
    breaches += loadout.barred_taps(character, character.with_state(state), "End the turn first.")
    scene.overruling.refuse_any(breaches)
    return Outcome(note, loadout.as_allowed(state, scene.overruling))


@ACTIONS.action("stow")
def stow(scene: Scene, params: Params, dice: Random) -> Outcome:
    character = InPlay.of(scene)
    schtick = _owned_schtick(character, params.text("schtick"))
    scene.overruling.refuse_any(_held_by_a_tap(character.state, schtick))
    state = _swapped_out(character.state, schtick).but(
        active=without(_keys(character.active), schtick.key)
    )
    if schtick.type == "pilot":
        state = state.but(cockpit=without(_keys(Flight(character).schticks), schtick.key))
    return Outcome(f"Swapped out {schtick.name}.", state)


@ACTIONS.action("choose-bonus")
def choose_bonus(scene: Scene, params: Params, dice: Random) -> Outcome:
    """Set a schtick to its standing bonus, or to its `alternative`."""
    character = InPlay.of(scene)
    key = _owned_schtick(character, params.text("schtick")).key
    alternatives = without(character.state.alternatives, key)
    if params.flag("alternative"):
        alternatives = (*alternatives, key)
    return Outcome(state=character.state.but(alternatives=alternatives))


@ACTIONS.action("tap")
def tap(scene: Scene, params: Params, dice: Random) -> Outcome:
    character = InPlay.of(scene)
    schtick = _owned_schtick(character, params.text("schtick"))
    character = turns.ready_for(character, schtick)
    if reason := loadout.tap_refusal(character, schtick):
        raise BadInput(reason)
    scene.overruling.refuse_any(loadout.tap_breaches(character, schtick))
    state = loadout.as_allowed(loadout.with_tapped(character.state, schtick), scene.overruling)
    return Outcome(f"Tapped {schtick.name}.", state)


@ACTIONS.action("restore")
def restore(scene: Scene, params: Params, dice: Random) -> Outcome:
    """Make a tapped or spent schtick fresh, by hand."""
    character = InPlay.of(scene)
    schtick = _owned_schtick(character, params.text("schtick"))
    return Outcome(f"Restored {schtick.name} by hand.", loadout.restored(character.state, schtick))


@ACTIONS.action("end-turn")
def end_turn(scene: Scene, params: Params, dice: Random) -> Outcome:
    character = InPlay.of(scene)
    note = "Ended the turn."
    if tapped := character.owned(character.state.tapped):
        note += f" Spent: {listed([schtick.name for schtick in tapped])}."
    return Outcome(note, turns.turn_ended(character))


@ACTIONS.action("refresh")
def refresh(scene: Scene, params: Params, dice: Random) -> Outcome:
    """A Refresh turn. With no schtick named, it restores those that have waited longest."""
    character = InPlay.of(scene)
    waiting = loadout.refreshable(character)
    room = loadout.REFRESHED - character.state.refreshed
    chosen = character.owned(params.texts("schtick")) or waiting[: room if room > 0 else 1]
    if not chosen or any(schtick.key not in character.state.spent for schtick in chosen):
        raise BadInput(_ONLY_SWAPPED_OUT)
    if scene.fight_round not in (0, scene.shared_state(PartyState).refresh_turn):
        scene.refuse("A Refresh needs the Ace", "This turn's card was not the Ace.")
    if room <= 0:
        scene.refuse("Refresh", "You have had this turn's Refresh.")
    elif len(chosen) > room:
        scene.refuse("Refresh", f"A Refresh turn restores {loadout.REFRESHED} schticks.")
    if any(schtick not in waiting for schtick in chosen):
        scene.refuse("Refresh", _ONLY_SWAPPED_OUT)
    state = character.state.but(spent=without(character.state.spent, *_keys(chosen)))
    state = state.but(refreshed=min(state.refreshed + len(chosen), loadout.REFRESHED))
    return Outcome(f"Refreshed {listed([schtick.name for schtick in chosen])}.", state)

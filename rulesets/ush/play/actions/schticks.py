"""Readying, tapping and refreshing schticks, and ending the turn."""

from random import Random

from rulesets.core import BadInput
from rulesets.core.actions import ActionRegistry
from rulesets.core.play import Outcome, Params, Scene
from rulesets.core.text import listed
from rulesets.ush.models import Schtick
from rulesets.ush.play import loadout
from rulesets.ush.play.in_play import InPlay
from rulesets.ush.play.space import Flight
from rulesets.ush.play.state import without

ACTIONS = ActionRegistry()


def _owned_schtick(character: InPlay, key: str) -> Schtick:
    found = character.owned([key])
    if not found:
        raise BadInput("You do not have that schtick.")
    return found[0]


def _require_untapped(character: InPlay, schtick: Schtick) -> None:
    if schtick.key in character.state.tapped:
        raise BadInput(f"{schtick.name} is tapped this turn. End the turn to swap it out.")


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
    if schtick.key in character.state.spent:
        raise BadInput(f"{schtick.name} is spent. It needs a Refresh turn first.")
    note = f"Readied {schtick.name}."
    if instead := params.text("instead"):
        old = _owned_schtick(character, instead)
        _require_untapped(character, old)
        active = [other for other in active if other is not old]
        note = f"Swapped {old.name} for {schtick.name}."
    if reason := loadout.ready_refusal(active, schtick):
        raise BadInput(reason)
    after = character.with_state(character.state.but(**{field: _keys([*active, schtick])}))
    for tapped in after.owned(after.state.tapped):
        if reason := loadout.tap_barred(after, tapped):
            raise BadInput(f"{reason} End the turn first.")
    return Outcome(note, after.state)


@ACTIONS.action("stow")
def stow(scene: Scene, params: Params, dice: Random) -> Outcome:
    character = InPlay.of(scene)
    schtick = _owned_schtick(character, params.text("schtick"))
    _require_untapped(character, schtick)
    state = character.state.but(active=without(_keys(character.active), schtick.key))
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
    if reason := loadout.tap_refusal(character, schtick):
        raise BadInput(reason)
    return Outcome(f"Tapped {schtick.name}.", loadout.with_tapped(character.state, schtick))


@ACTIONS.action("restore")
def restore(scene: Scene, params: Params, dice: Random) -> Outcome:
    """Make a tapped or spent schtick fresh, by hand."""
    character = InPlay.of(scene)
    schtick = _owned_schtick(character, params.text("schtick"))
    tapped = without(character.state.tapped, schtick.key)
    spent = without(character.state.spent, schtick.key)
    state = character.state.but(tapped=tapped, spent=spent)
    return Outcome(f"Restored {schtick.name} by hand.", state)


@ACTIONS.action("end-turn")
def end_turn(scene: Scene, params: Params, dice: Random) -> Outcome:
    character = InPlay.of(scene)
    note = "Ended the turn."
    if tapped := character.owned(character.state.tapped):
        note += f" Spent: {listed([schtick.name for schtick in tapped])}."
    return Outcome(note, loadout.turn_ended(character.state))


@ACTIONS.action("refresh")
def refresh(scene: Scene, params: Params, dice: Random) -> Outcome:
    """A Refresh turn. With no schtick named, it restores those that have waited longest."""
    character = InPlay.of(scene)
    waiting = loadout.refreshable(character)
    room = loadout.REFRESHED - character.state.refreshed
    if room <= 0:
        raise BadInput("You have had this turn's Refresh.")
    chosen = character.owned(params.texts("schtick")) or waiting[:room]
    if len(chosen) > room:
        raise BadInput(f"A Refresh turn restores {loadout.REFRESHED} schticks. Choose fewer.")
    if not chosen or any(schtick not in waiting for schtick in chosen):
        raise BadInput("A Refresh restores only schticks that are spent and swapped out.")
    state = character.state.but(spent=without(character.state.spent, *_keys(chosen)))
    state = state.but(refreshed=state.refreshed + len(chosen))
    return Outcome(f"Refreshed {listed([schtick.name for schtick in chosen])}.", state)

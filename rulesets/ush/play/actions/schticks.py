"""Switches, and readying, tapping and refreshing schticks."""

from random import Random

from pydantic import ValidationError

from rulesets.core import BadInput
from rulesets.core.errors import first_error
from rulesets.core.play import Outcome, Params, Scene
from rulesets.core.text import listed
from rulesets.ush.models import Schtick, Skill
from rulesets.ush.play.in_play import InPlay, clash, tap_barred
from rulesets.ush.play.space import Flight
from rulesets.ush.play.state import ACTIVE_LIMIT, Situation, UshState, without

REFRESHED = 2
_CONTENT = {
    "weapon": "weapon",
    "attribute": "attribute",
    "skill": "skill",
    "ship": "ship",
    "enemy": "ship",
}


def set_switches(scene: Scene, params: Params, random: Random) -> Outcome:
    """Any fields of `Situation`, as absolute values."""
    state, content = InPlay.of(scene).state, scene.build.content
    typed = {name: params.text(name) for name in Situation.model_fields if name in params}
    for name, kind in _CONTENT.items():
        if typed.get(name) and content.find(kind, typed[name]) is None:
            raise BadInput(f"These rules have no such {kind}.")
    if f"weapon:{typed.get('weapon')}" in scene.build.rules.banned:
        raise BadInput("That weapon is not in use in this campaign.")
    try:
        parsed = Situation.model_validate(typed)
    except ValidationError as error:
        raise first_error(error) from None
    changes = {name: getattr(parsed, name) for name in typed}
    changes = {name: value for name, value in changes.items() if value != getattr(state, name)}
    if "attribute" not in typed and (skill := content.of(Skill).get(changes.get("skill", ""))):
        changes["attribute"] = skill.attribute
    if changes.keys() & {"enemy", "enemy_rank"}:
        changes["enemy_damage"] = 0
    if "ship" in changes:
        changes["borrowed_damage"] = 0
    changed = InPlay(scene.build, state.but(**changes))
    _keep_taps_honest(InPlay.of(scene), changed)
    return Outcome(state=changed.state)


def _keep_taps_honest(before: InPlay, after: InPlay) -> None:
    """One type of schtick is used in a turn, so a tap ties the turn to its type."""
    for schtick in before.working:
        if schtick.key in before.state.tapped and schtick not in after.working:
            raise BadInput(f"{schtick.name} is tapped this turn. End the turn to change weapon.")


def _named(character: InPlay, params: Params, name: str = "schtick") -> Schtick:
    found = character.owned([params.text(name)])
    if not found:
        raise BadInput("You do not have that schtick.")
    return found[0]


def ready_refusal(active: list[Schtick], schtick: Schtick) -> str:
    clashes = [reason for other in active if (reason := clash(schtick, other))]
    if clashes:
        return clashes[0]
    if len(active) >= ACTIVE_LIMIT:
        return f"Only {ACTIVE_LIMIT} schticks may be active. Swap one out first."
    return ""


def _check_free(character: InPlay, schtick: Schtick) -> None:
    if schtick.key in character.state.tapped:
        raise BadInput(f"{schtick.name} is tapped this turn. End the turn to swap it out.")


def ready(scene: Scene, params: Params, random: Random) -> Outcome:
    """Make a schtick active, in place of `instead` if that is given."""
    character = InPlay.of(scene)
    schtick = _named(character, params)
    flying = schtick.type == "pilot"
    field, active = (
        ("cockpit", Flight(character).schticks) if flying else ("active", character.active)
    )
    note = f"Readied {schtick.name}."
    if schtick in active:
        raise BadInput(f"{schtick.name} is active already.")
    if schtick.key in character.state.spent:
        raise BadInput(f"{schtick.name} is spent. It needs a Refresh turn first.")
    if params.text("instead"):
        old = _named(character, params, "instead")
        _check_free(character, old)
        active, note = (
            [s for s in active if s is not old],
            f"Swapped {old.name} for {schtick.name}.",
        )
    if reason := ready_refusal(active, schtick):
        raise BadInput(reason)
    after = InPlay(scene.build, character.state.but(**{field: _keys([*active, schtick])}))
    for tapped in after.owned(after.state.tapped):
        if reason := tap_barred(after, tapped):
            raise BadInput(f"{reason} End the turn first.")
    return Outcome(note, after.state)


def _keys(schticks: list[Schtick]) -> tuple[str, ...]:
    return tuple(schtick.key for schtick in schticks)


def stow(scene: Scene, params: Params, random: Random) -> Outcome:
    character = InPlay.of(scene)
    schtick = _named(character, params)
    _check_free(character, schtick)
    state = character.state.but(active=without(_keys(character.active), schtick.key))
    if schtick.type == "pilot":
        state = state.but(cockpit=without(_keys(Flight(character).schticks), schtick.key))
    return Outcome(f"Swapped out {schtick.name}.", state)


def choose_bonus(scene: Scene, params: Params, random: Random) -> Outcome:
    character = InPlay.of(scene)
    key = _named(character, params).key
    others = without(character.state.alternatives, key)
    chosen = (*others, key) if params.flag("alternative") else others
    return Outcome(state=character.state.but(alternatives=chosen))


def tap_refusal(character: InPlay, schtick: Schtick) -> str:
    if not schtick.tap:
        return f"{schtick.name} has no tap."
    if schtick not in character.active:
        return f"{schtick.name} must be active to be tapped."
    if schtick.key in (*character.state.tapped, *character.state.spent):
        return f"{schtick.name} has been tapped already."
    if schtick.tap_first and character.state.attacked:
        return f"{schtick.name} must be tapped before you attack. End the turn first."
    if idle := character.idle(schtick):
        return f"{schtick.name} does nothing now. {idle}."
    return tap_barred(character, schtick)


def tap(scene: Scene, params: Params, random: Random) -> Outcome:
    character = InPlay.of(scene)
    schtick = _named(character, params)
    if reason := tap_refusal(character, schtick):
        raise BadInput(reason)
    state = character.state.but(tapped=(*character.state.tapped, schtick.key))
    return Outcome(f"Tapped {schtick.name}.", state)


def turn_ended(state: UshState) -> UshState:
    spent = tuple(dict.fromkeys((*state.spent, *state.tapped)))
    return state.but(
        tapped=(), spent=spent, invoked={}, attacked=False, dodged=False, turn=state.turn + 1
    )


def end_turn(scene: Scene, params: Params, random: Random) -> Outcome:
    character = InPlay.of(scene)
    names = [schtick.name for schtick in character.owned(character.state.tapped)]
    spent = f" Spent: {listed(names)}." if names else ""
    return Outcome(f"Ended the turn.{spent}", turn_ended(character.state))


def refreshable(character: InPlay) -> list[Schtick]:
    return [s for s in character.owned(character.state.spent) if s not in character.active]


def refresh(scene: Scene, params: Params, random: Random) -> Outcome:
    """A Refresh turn. With no schtick named, it restores those that have waited longest."""
    character = InPlay.of(scene)
    waiting = refreshable(character)
    chosen = character.owned(params.texts("schtick")) or waiting[:REFRESHED]
    if len(chosen) > REFRESHED:
        raise BadInput(f"A Refresh turn restores {REFRESHED} schticks. Choose fewer.")
    if not chosen or any(schtick not in waiting for schtick in chosen):
        raise BadInput("A Refresh restores only schticks that are spent and swapped out.")
    state = character.state.but(spent=without(character.state.spent, *_keys(chosen)))
    return Outcome(f"Refreshed {listed([schtick.name for schtick in chosen])}.", state)


def restore(scene: Scene, params: Params, random: Random) -> Outcome:
    """Set a tapped or spent schtick right by hand."""
    character = InPlay.of(scene)
    schtick, state = _named(character, params), character.state
    tapped, spent = without(state.tapped, schtick.key), without(state.spent, schtick.key)
    return Outcome(f"Restored {schtick.name} by hand.", state.but(tapped=tapped, spent=spent))

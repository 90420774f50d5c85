"""A character's one action in a turn: what bars an attack, and what each action or turn ends."""

from rulesets.core.overruling import Breach
from rulesets.ush.models import Schtick
from rulesets.ush.play.in_play import InPlay
from rulesets.ush.play.state import MOST_LISTED, Made, UshState, cleared

ONE_ATTACK = "One attack a turn"
IN_PLACE_OF_ATTACK = "In place of an attack"
KNOCKBACK = "Knockback"
DOWN = "Down"
HELD = "Held by the throat"
_FOR_A_TURN = (
    "acted",
    "attacked",
    "cleaved",
    "covered",
    "covering",
    "deflecting",
    "dodged",
    "evaded",
    "exposed",
    "forgone",
    "gave_up",
    "guard",
    "guard_name",
    "hits",
    "invoked",
    "made",
    "nominee",
    "open_to",
    "protects",
    "reflected",
    "refreshed",
    "tapped",
    "waived",
)
_FOR_A_FIGHT = (
    "disrupted",
    "earned",
    "grips",
    "held",
    "hold",
    "lapsed",
    "last_targets",
    "more_stuns",
    "shield",
    "shrouded",
    "spent",
    "style",
)


def bonus_breaches(character: InPlay) -> list[Breach]:
    """The rules that forbid any attack just now, even a bonus attack."""
    name = character.build.name
    found = []
    if not character.health_left:
        found.append(Breach(DOWN, f"{name} is down, and cannot attack until healed."))
    state = character.state
    if state.forgone or state.deflecting or character.without_schticks.on("no-attack"):
        found.append(Breach(IN_PLACE_OF_ATTACK, f"{name} gave up attacking this turn."))
    return found + held_breaches(character)


def held_breaches(character: InPlay) -> list[Breach]:
    if character.state.held is None:
        return []
    return [Breach(HELD, f"{character.build.name} can only try to break free.")]


def in_the_story(character: InPlay) -> UshState:
    """The state after an action, when it is too late for a Premonition."""
    if any(mastery.use == "premonition" for mastery in character.masteries):
        return character.state.but(story_begun=True)
    return character.state


def action_breaches(character: InPlay) -> list[Breach]:
    """The rules that leave the character no action to fight with."""
    name = character.build.name
    state = character.state
    found = bonus_breaches(character)
    if state.gave_up:
        found.append(Breach(KNOCKBACK, f"{name}’s action this turn went on {state.gave_up}."))
    elif state.knocked and not state.attacked:
        found.append(Breach(KNOCKBACK, f"{name} loses an action to getting up."))
    return found


def _has_acted(character: InPlay) -> str:
    """Breaking free and Dissipate take the attack's place, but are not attacks."""
    if character.state.made:
        return f"{character.build.name} has attacked this turn."
    return f"{character.build.name} has had this turn's action."


def attack_breaches(character: InPlay) -> list[Breach]:
    """The rules that forbid the turn's main attack just now."""
    name = character.build.name
    state = character.state
    found = action_breaches(character)
    if state.covering and not character.bonuses.on("cover-freely"):
        found.append(Breach(IN_PLACE_OF_ATTACK, f"{name} gave up attacking for {state.covering}."))
    if state.attacked:
        found.append(Breach(ONE_ATTACK, _has_acted(character)))
    return found


def forgo_breaches(character: InPlay) -> list[Breach]:
    """The rules that leave the character no attack to give up. Once given up, it stays so."""
    if character.state.forgone:
        return []
    if character.state.attacked or character.state.made:
        return [Breach(IN_PLACE_OF_ATTACK, _has_acted(character))]
    return attack_breaches(character)


def with_forgone(state: UshState, reach: str) -> UshState:
    """The state with its attacks given up, to dodge those that are "ranged" or "melee"."""
    return state.but(forgone=reach if state.forgone in ("", reach) else "both")


def safe_retreat(character: InPlay) -> str:
    """What lets the character leave a melee with no bonus attack on them, if anything does."""
    bonuses = character.bonuses
    if character.state.hits:
        bonuses = bonuses.under("has-hit")
    safe = bonuses.best("disengage")
    return safe.name if safe else ""


def with_style(character: InPlay) -> UshState:
    """The state with the turn tied to the type of the working schticks, if there are any."""
    state = character.state
    if not character.working:
        return state
    return state.but(style=character.working[0].type, style_turn=state.turn)


def acting(state: UshState) -> UshState:
    """The state as an action begins: a lightsabre thrown in an earlier turn is back in hand."""
    if state.lapsed and not state.acted:
        return state.but(lapsed="")
    return state


def ready_for(character: InPlay, schtick: Schtick) -> InPlay:
    """Tapping a blade schtick on the sheet begins the action that brings a thrown sabre back."""
    if schtick.type != "blade" or not character.state.lapsed:
        return character
    return character.with_state(acting(character.state))


def after_action(state: UshState) -> UshState:
    """The state with this turn's action taken, and so whatever waited for it at an end."""
    return acting(state).but(acted=True, stunned=False, knocked=False, hold=None)


def after_attack(character: InPlay, made: Made) -> UshState:
    """The main attack is the turn's action. A bonus attack is only noted."""
    state = in_the_story(character)
    if not made.bonus:
        made = made.but(stunned=state.stunned)
        state = after_action(state).but(attacked=True)
    if made.weapon:
        character = character.with_state(state)
        exposed = {one.name: one.amount for one in character.bonuses.on("exposed")}
        state = with_style(character).but(
            lapsed=character.lapsed_by, exposed=state.exposed | exposed
        )
    if made in state.made and not made.bonus:
        return state
    return state.but(made=(*state.made, made)[:MOST_LISTED])


def waits_for_action(state: UshState) -> bool:
    """Whether this turn's action, which is still to come, will end something."""
    return not state.acted and bool(state.stunned or state.knocked or state.lapsed)


def passed(state: UshState) -> UshState:
    """The state once the character's chance to act this turn has gone by."""
    if state.acted:
        return state
    gave_up = "getting up" if state.knocked else ""
    return after_action(state).but(gave_up=gave_up, hold=state.hold)


def turn_ended(character: InPlay) -> UshState:
    """The state in the next turn: tapped schticks are spent, and mastery effects have lapsed."""
    state = passed(character.state)
    is_newly_held = state.hold is not None and state.hold.turn == state.turn
    if state.more_stuns and not state.stunned:
        state = state.but(stunned=True, more_stuns=state.more_stuns - 1)
    return cleared(state, *_FOR_A_TURN).but(
        disrupted=max(state.disrupted - 1, 0),
        spent=tuple(dict.fromkeys((*state.spent, *state.tapped))),
        lapsed=character.with_state(state).lapsed_by,
        earned=[one.but(waits=one.waits - 1) for one in state.earned if one.waits],
        last_targets=tuple(dict.fromkeys(one.target for one in state.made if one.target)),
        hold=state.hold if is_newly_held else None,
        turn=state.turn + 1,
    )


def fight_ended(character: InPlay) -> UshState:
    return cleared(turn_ended(character), *_FOR_A_FIGHT, "style_turn")

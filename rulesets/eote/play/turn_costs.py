"""What a turn allows, and what its action, its maneuvers and a talent's use cost."""

from rulesets.core import BadInput
from rulesets.eote.models.ships import CrewAction
from rulesets.eote.play.in_play import InPlay
from rulesets.eote.play.state import ShipEffect, Turn, Waiting
from rulesets.eote.rules.stats import HeldTalent

MAX_MANEUVERS = 2
MANEUVER_STRAIN = 2


def present_turn(in_play: InPlay) -> Turn:
    """A new round at the GM's table gives everyone a turn that is yet to be used."""
    if _awaits_turn(in_play):
        return Turn()
    return in_play.state.turn


def _awaits_turn(in_play: InPlay) -> bool:
    return in_play.scene.fight_round not in (0, in_play.state.turn.round)


def take_slot(in_play: InPlay) -> None:
    """Slots have no owner, so in an encounter a turn begins with the first thing done in it."""
    if _awaits_turn(in_play):
        begin_turn(in_play, in_play.scene.fight_round)


def maneuver_limit(in_play: InPlay) -> int:
    if any(injury.one_maneuver for injury in in_play.injuries):
        return 1
    return MAX_MANEUVERS


def maneuver_strain(in_play: InPlay) -> int:
    """What the next maneuver would cost."""
    turn = present_turn(in_play)
    free = turn.free
    if any(injury.no_free_maneuver for injury in in_play.injuries):
        free -= 1
    return MANEUVER_STRAIN if turn.maneuvers >= free else 0


def take_maneuver(in_play: InPlay) -> None:
    take_slot(in_play)
    turn = in_play.state.turn
    if turn.maneuvers >= maneuver_limit(in_play):
        raise BadInput(f"You have no maneuver left this turn. {_what_next(in_play)}")
    if strain := maneuver_strain(in_play):
        in_play.choose_strain(strain)
        in_play.say(f"Took {strain} strain for the maneuver.")
    in_play.change(turn=turn.but(maneuvers=turn.maneuvers + 1))


def take_action(in_play: InPlay) -> None:
    take_slot(in_play)
    if in_play.state.turn.acted:
        raise BadInput(f"You have taken this turn's action. {_what_next(in_play)}")
    in_play.change(turn=in_play.state.turn.but(acted=True))
    in_play.add_strain(sum(injury.action_strain for injury in in_play.injuries))


def _what_next(in_play: InPlay) -> str:
    if in_play.scene.fight_round:
        return "The next round brings a new turn."
    return "Start a new turn first."


def renew_action(in_play: InPlay) -> None:
    """Begin a new turn or, where the table keeps time, allow this one a further action."""
    if not in_play.scene.fight_round:
        begin_turn(in_play)
    elif present_turn(in_play).acted:
        in_play.change(turn=in_play.state.turn.but(acted=False))
        in_play.say("A further action this round.")


def pay_for_crew_action(in_play: InPlay, action: CrewAction) -> None:
    """Use its place in the turn, and pay for any talent that it rests on."""
    if action.takes == "maneuver":
        take_maneuver(in_play)
    else:
        take_action(in_play)
    if action.talent:
        spend_talent(in_play, in_play.stats.talents[action.talent])


def free_maneuver(in_play: InPlay) -> None:
    take_slot(in_play)
    turn = in_play.state.turn
    in_play.change(turn=turn.but(free=max(turn.free, turn.maneuvers) + 1))


def aim(in_play: InPlay) -> None:
    in_play.leave_for(in_play.id, Waiting(label="Aimed", attack=True))
    in_play.say("Aimed: a boost waits on the next attack.")


def spend_talent(in_play: InPlay, held: HeldTalent, ranks: int = 1) -> None:
    """Pay what a talent costs, other than its place in the turn."""
    talent = held.talent
    if talent.key in in_play.state.used:
        raise BadInput(f"{talent.name} is spent until the next {talent.uses}.")
    in_play.choose_strain(talent.strain_cost * ranks)
    if talent.destiny:
        in_play.flip_destiny()
    if talent.uses != "any":
        in_play.change(used=(*in_play.state.used, talent.key))


def begin_turn(in_play: InPlay, fight_round: int = 0) -> None:
    guard = {against: turns - 1 for against, turns in in_play.state.guard.items() if turns > 1}
    in_play.change(turn=Turn(round=fight_round), guard=guard, stances={})
    if in_play.ships:
        count_down_effects(in_play, in_play.id)


def end_turn(in_play: InPlay, fight_round: int) -> bool:
    """Close a turn at the table, even one in which nothing was done. Returns if anything aged."""
    before = _timed(in_play)
    if in_play.state.turn.round != fight_round:
        begin_turn(in_play, fight_round)
    guard = {against: turns for against, turns in in_play.state.guard.items() if turns > 1}
    in_play.change(guard=guard)
    return _timed(in_play) != before


def _timed(in_play: InPlay) -> tuple[object, ...]:
    """All that a character's turns wear down."""
    effects = in_play.ship.effects if in_play.ships else ()
    return in_play.state.guard, in_play.state.stances, effects


def count_down_effects(in_play: InPlay, by: str) -> None:
    """Age the ship's effects that run on the turns of `by`, or if that is empty on rounds."""
    effects: list[ShipEffect] = []
    for effect in in_play.ship.effects:
        if effect.by != by or not effect.rounds:
            effects.append(effect)
        elif effect.rounds > 1:
            effects.append(effect.but(rounds=effect.rounds - 1))
    if tuple(effects) != in_play.ship.effects:
        in_play.change_ship(effects=effects)
        in_play.limit_speed()

"""A turn's action and maneuvers, talents used in it, and the end of an encounter or session."""

from random import Random

from rulesets.core import BadInput
from rulesets.core.play import Outcome, Params
from rulesets.eote.hardware import CrewAction
from rulesets.eote.models import Injury, Talent
from rulesets.eote.play.in_play import InPlay
from rulesets.eote.play.state import ShipEffect, Turn, Waiting, changed
from rulesets.eote.rules.character import Held

MAX_MANEUVERS = 2
MANEUVER_STRAIN = 2


def maneuver_limit(seat: InPlay) -> int:
    return 1 if any(injury.one_maneuver for injury in seat.injuries) else MAX_MANEUVERS


def maneuver_strain(seat: InPlay) -> int:
    """What the next maneuver would cost."""
    turn = seat.state.turn
    free = turn.free - any(injury.no_free_maneuver for injury in seat.injuries)
    return MANEUVER_STRAIN if turn.maneuvers >= free else 0


def take_maneuver(seat: InPlay) -> None:
    turn = seat.state.turn
    if turn.maneuvers >= maneuver_limit(seat):
        raise BadInput("You have no maneuver left this turn. Start a new turn first.")
    if strain := maneuver_strain(seat):
        seat.choose_strain(strain)
        seat.say(f"Took {strain} strain for the maneuver.")
    seat.change(turn=changed(turn, maneuvers=turn.maneuvers + 1))


def take_action(seat: InPlay) -> None:
    if seat.state.turn.acted:
        raise BadInput("You have taken this turn's action. Start a new turn first.")
    seat.change(turn=changed(seat.state.turn, acted=True))
    seat.add_strain(sum(injury.action_strain for injury in seat.injuries))


def take_duty(seat: InPlay, action: CrewAction) -> None:
    """Pay for a crew action: its place in the turn, and any talent that it rests on."""
    (take_maneuver if action.takes == "maneuver" else take_action)(seat)
    if action.talent:
        spend_talent(seat, seat.character.talents[action.talent])


def free_maneuver(seat: InPlay) -> None:
    turn = seat.state.turn
    seat.change(turn=changed(turn, free=max(turn.free, turn.maneuvers) + 1))


def counted_down(seat: InPlay, by: str) -> None:
    """Age the ship's effects that run on this character's turns, or with no one on rounds."""
    effects: list[ShipEffect] = []
    for effect in seat.ship.effects:
        if effect.by != by or not effect.rounds:
            effects.append(effect)
        elif effect.rounds > 1:
            effects.append(changed(effect, rounds=effect.rounds - 1))
    if tuple(effects) != seat.ship.effects:
        seat.change_ship(effects=effects)
        seat.change_ship(speed=min(seat.ship.speed, seat.top_speed))


def begin_turn(seat: InPlay) -> None:
    guard = {against: turns - 1 for against, turns in seat.state.guard.items() if turns > 1}
    seat.change(turn=Turn(), guard=guard)
    if seat.ships:
        counted_down(seat, seat.id)


def aim(seat: InPlay) -> None:
    seat.leave_for(seat.id, Waiting(label="Aimed", attack=True))
    seat.say("Aimed: a boost waits on the next attack.")


def turn(seat: InPlay, params: Params, dice: Random) -> None:
    match params.choice("step", ("new", "action", "maneuver", "trade", "aim")):
        case "new":
            begin_turn(seat)
            seat.say("Began a new turn.")
        case "action":
            take_action(seat)
            seat.say("Took an action.")
        case "maneuver":
            seat.say("Took a maneuver.")
            take_maneuver(seat)
        case "trade":
            take_action(seat)
            free_maneuver(seat)
            seat.say("Gave up the action for another maneuver.")
        case "aim":
            aim(seat)
            take_maneuver(seat)


def spend_talent(seat: InPlay, held: Held, ranks: int = 1) -> None:
    """Pay what a talent costs, other than its place in the turn."""
    talent = held.talent
    if talent.key in seat.state.used:
        raise BadInput(f"{talent.name} is spent until the next {talent.uses}.")
    seat.choose_strain(talent.strain_cost * ranks)
    if talent.destiny:
        seat.flip_destiny()
    if talent.uses != "any":
        seat.change(used=(*seat.state.used, talent.key))


def held_talent(seat: InPlay, params: Params) -> Held:
    return seat.character.talents[params.choice("talent", seat.character.talents)]


def use_talent(seat: InPlay, params: Params, dice: Random) -> None:
    held = held_talent(seat, params)
    talent, ranks = held.talent, params.number("ranks", 1, held.ranks, 1)
    strain = f", for {talent.strain_cost * ranks} strain" if talent.strain_cost else ""
    seat.say(f"Used {talent.name}{strain}{', flipping a Destiny Point' * talent.destiny}.")
    spend_talent(seat, held, ranks)
    seat.add_strain(-talent.heals_strain * held.ranks)
    if talent.activation in ("action", "maneuver"):
        (take_action if talent.activation == "action" else take_maneuver)(seat)


def ready_talent(seat: InPlay, params: Params, dice: Random) -> None:
    talent = held_talent(seat, params).talent
    seat.change(used=[key for key in seat.state.used if key != talent.key])
    seat.say(f"{talent.name} is ready again.")


def note_talent(seat: InPlay, params: Params, dice: Random) -> Outcome:
    held = held_talent(seat, params)
    noted = seat.build.with_note(note_key(held), params.text("note", limit=500))
    return seat.outcome(notes=noted.notes)


def note_key(held: Held) -> str:
    return next(iter(held.traits), held.talent.id)


def drop_waiting(seat: InPlay, params: Params, dice: Random) -> None:
    seat.change(waiting=())
    seat.change_party(waiting=[w for w in seat.party.waiting if w.giver == seat.id])
    seat.say("Cleared the dice that were waiting.")


def _wind_down(seat: InPlay, renewed: tuple[str, ...]) -> None:
    if seat.ships:
        seat.change_ship(effects=(), hull_repaired=False, round=1)
        seat.change_ship(speed=min(seat.ship.speed, seat.top_speed))
    if seat.id not in seat.people:
        return
    talents, injuries = seat.build.content.of(Talent), seat.build.content.of(Injury)
    used = [key for key in seat.state.used if key in talents and talents[key].uses not in renewed]
    criticals = [
        changed(c, active=False) if c.key in injuries and injuries[c.key].lasts != "healed" else c
        for c in seat.state.criticals
    ]
    seat.change(turn=Turn(), waiting=(), guard={}, used=used, criticals=criticals)
    seat.change_party(waiting=())


def end_encounter(seat: InPlay, params: Params, dice: Random) -> None:
    _wind_down(seat, ("any", "encounter"))
    seat.say("The encounter is over.")


def new_session(seat: InPlay, params: Params, dice: Random) -> None:
    _wind_down(seat, ("any", "encounter", "session"))
    if seat.id in seat.people:
        seat.change(obligation_strain=0)
    if seat.scene.as_gm or seat.people.keys() <= {seat.id}:
        seat.change_party(light=0, dark=0, obligation="")
    seat.say("Ready for a new session.")

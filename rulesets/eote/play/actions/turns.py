"""A turn's action and maneuvers, talents used in it, and the end of an encounter or session."""

from random import Random

from rulesets.core import BadInput
from rulesets.core.play import Outcome, Params
from rulesets.eote.hardware import CrewAction
from rulesets.eote.models import Injury, Talent
from rulesets.eote.play.in_play import InPlay
from rulesets.eote.play.state import ShipEffect, Turn, Waiting, changed
from rulesets.eote.rules.stats import HeldTalent

MAX_MANEUVERS = 2
MANEUVER_STRAIN = 2


def maneuver_limit(in_play: InPlay) -> int:
    return 1 if any(injury.one_maneuver for injury in in_play.injuries) else MAX_MANEUVERS


def maneuver_strain(in_play: InPlay) -> int:
    """What the next maneuver would cost."""
    turn = in_play.state.turn
    free = turn.free - any(injury.no_free_maneuver for injury in in_play.injuries)
    return MANEUVER_STRAIN if turn.maneuvers >= free else 0


def take_maneuver(in_play: InPlay) -> None:
    turn = in_play.state.turn
    if turn.maneuvers >= maneuver_limit(in_play):
        raise BadInput("You have no maneuver left this turn. Start a new turn first.")
    if strain := maneuver_strain(in_play):
        in_play.choose_strain(strain)
        in_play.say(f"Took {strain} strain for the maneuver.")
    in_play.change(turn=changed(turn, maneuvers=turn.maneuvers + 1))


def take_action(in_play: InPlay) -> None:
    if in_play.state.turn.acted:
        raise BadInput("You have taken this turn's action. Start a new turn first.")
    in_play.change(turn=changed(in_play.state.turn, acted=True))
    in_play.add_strain(sum(injury.action_strain for injury in in_play.injuries))


def pay_for_crew_action(in_play: InPlay, action: CrewAction) -> None:
    """Pay for a crew action: its place in the turn, and any talent that it rests on."""
    (take_maneuver if action.takes == "maneuver" else take_action)(in_play)
    if action.talent:
        spend_talent(in_play, in_play.stats.talents[action.talent])


def free_maneuver(in_play: InPlay) -> None:
    turn = in_play.state.turn
    in_play.change(turn=changed(turn, free=max(turn.free, turn.maneuvers) + 1))


def count_down_effects(in_play: InPlay, by: str) -> None:
    """Age the ship's effects that run on this character's turns, or with no one on rounds."""
    effects: list[ShipEffect] = []
    for effect in in_play.ship.effects:
        if effect.by != by or not effect.rounds:
            effects.append(effect)
        elif effect.rounds > 1:
            effects.append(changed(effect, rounds=effect.rounds - 1))
    if tuple(effects) != in_play.ship.effects:
        in_play.change_ship(effects=effects)
        in_play.change_ship(speed=min(in_play.ship.speed, in_play.top_speed))


def begin_turn(in_play: InPlay) -> None:
    guard = {against: turns - 1 for against, turns in in_play.state.guard.items() if turns > 1}
    in_play.change(turn=Turn(), guard=guard)
    if in_play.ships:
        count_down_effects(in_play, in_play.id)


def aim(in_play: InPlay) -> None:
    in_play.leave_for(in_play.id, Waiting(label="Aimed", attack=True))
    in_play.say("Aimed: a boost waits on the next attack.")


def turn(in_play: InPlay, params: Params, dice: Random) -> None:
    match params.choice("step", ("new", "action", "maneuver", "trade", "aim")):
        case "new":
            begin_turn(in_play)
            in_play.say("Began a new turn.")
        case "action":
            take_action(in_play)
            in_play.say("Took an action.")
        case "maneuver":
            in_play.say("Took a maneuver.")
            take_maneuver(in_play)
        case "trade":
            take_action(in_play)
            free_maneuver(in_play)
            in_play.say("Gave up the action for another maneuver.")
        case "aim":
            aim(in_play)
            take_maneuver(in_play)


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


def held_talent(in_play: InPlay, params: Params) -> HeldTalent:
    return in_play.stats.talents[params.choice("talent", in_play.stats.talents)]


def use_talent(in_play: InPlay, params: Params, dice: Random) -> None:
    held = held_talent(in_play, params)
    talent, ranks = held.talent, params.number("ranks", 1, held.ranks, 1)
    strain = f", for {talent.strain_cost * ranks} strain" if talent.strain_cost else ""
    in_play.say(f"Used {talent.name}{strain}{', flipping a Destiny Point' * talent.destiny}.")
    spend_talent(in_play, held, ranks)
    in_play.add_strain(-talent.heals_strain * held.ranks)
    if talent.activation in ("action", "maneuver"):
        (take_action if talent.activation == "action" else take_maneuver)(in_play)


def ready_talent(in_play: InPlay, params: Params, dice: Random) -> None:
    talent = held_talent(in_play, params).talent
    in_play.change(used=[key for key in in_play.state.used if key != talent.key])
    in_play.say(f"{talent.name} is ready again.")


def note_talent(in_play: InPlay, params: Params, dice: Random) -> Outcome:
    held = held_talent(in_play, params)
    noted = in_play.build.with_note(note_key(held), params.text("note", limit=500))
    return in_play.outcome(notes=noted.notes)


def note_key(held: HeldTalent) -> str:
    return next(iter(held.traits), held.talent.id)


def drop_waiting(in_play: InPlay, params: Params, dice: Random) -> None:
    in_play.change(waiting=())
    in_play.change_party(waiting=[w for w in in_play.party.waiting if w.giver == in_play.id])
    in_play.say("Cleared the dice that were waiting.")


def _wind_down(in_play: InPlay, renewed: tuple[str, ...]) -> None:
    if in_play.ships:
        in_play.change_ship(effects=(), hull_repaired=False, round=1)
        in_play.change_ship(speed=min(in_play.ship.speed, in_play.top_speed))
    if in_play.id not in in_play.people:
        return
    talents, injuries = in_play.build.content.of(Talent), in_play.build.content.of(Injury)
    used = [
        key for key in in_play.state.used if key in talents and talents[key].uses not in renewed
    ]
    criticals = [
        changed(c, active=False) if c.key in injuries and injuries[c.key].lasts != "healed" else c
        for c in in_play.state.criticals
    ]
    in_play.change(turn=Turn(), waiting=(), guard={}, used=used, criticals=criticals)
    in_play.change_party(waiting=())


def end_encounter(in_play: InPlay, params: Params, dice: Random) -> None:
    _wind_down(in_play, ("any", "encounter"))
    in_play.say("The encounter is over.")


def new_session(in_play: InPlay, params: Params, dice: Random) -> None:
    _wind_down(in_play, ("any", "encounter", "session"))
    if in_play.id in in_play.people:
        in_play.change(obligation_strain=0)
    if in_play.scene.as_gm or in_play.people.keys() <= {in_play.id}:
        in_play.change_party(light=0, dark=0, obligation="")
    in_play.say("Ready for a new session.")

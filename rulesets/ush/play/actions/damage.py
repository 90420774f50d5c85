"""Taking hits and damage, healing, and treatment by a medic."""

from random import Random

from rulesets.core import BadInput
from rulesets.core.actions import ActionRegistry
from rulesets.core.play import MAX_DICE, Outcome, Params, Scene
from rulesets.ush.play import defence, health, switched
from rulesets.ush.play.blows import Blow
from rulesets.ush.play.in_play import InPlay
from rulesets.ush.play.resolver import settle
from rulesets.ush.play.state import MAX_DAMAGE, UshState
from rulesets.ush.rules.bonuses import Bonus
from rulesets.ush.rules.dice import parse_faces

ACTIONS = ActionRegistry()


@ACTIONS.action("hit")
def take_hit(scene: Scene, params: Params, dice: Random) -> Outcome:
    """A hit from the threat that the switches describe."""
    character = InPlay.of(scene)
    state = character.state
    blow = _read_blow(params, switched.threats(state))
    defender = defence.defender_of(character, blow, cover=state.cover, nominated=state.nominated)
    harm = settle(blow, defender)
    state = defence.harmed(character, harm)
    said = [f"Took {harm.damage} damage.", harm.working] if harm.hit else ["It misses."]
    said += [*harm.lines, *harm.notes, health.condition(character, state.damage)]
    return Outcome(" ".join(said), state)


def _read_blow(params: Params, threats: tuple[str, ...]) -> Blow:
    """With the attacker's dice typed in, their successes may be left out."""
    faces = parse_faces(params.text("faces", limit=3 * MAX_DICE))
    hits_on = params.number("hits_on", 4, 6, default=5)
    shown = sum(face >= hits_on for face in faces) if faces else None
    ticked = {
        "unstoppable": params.flag("unstoppable"),
        "ignore-armour": params.flag("ignores_rating"),
    }
    return Blow(
        threats=threats,
        successes=params.number("successes", 0, MAX_DICE, default=shown),
        damage=params.number("damage", 0, 999),
        faces=tuple(faces),
        hits_on=hits_on,
        qualities=tuple(Bonus("The attack", area, 1) for area, on in ticked.items() if on),
    )


@ACTIONS.action("damage")
def take_damage(scene: Scene, params: Params, dice: Random) -> Outcome:
    character = InPlay.of(scene)
    amount = params.number("amount", 1, MAX_DAMAGE)
    state = health.hurt(character, amount)
    return Outcome(f"Took {amount} damage. {health.condition(character, state.damage)}", state)


@ACTIONS.action("heal")
def heal(scene: Scene, params: Params, dice: Random) -> Outcome:
    state, amount = health.healed(InPlay.of(scene), params.number("amount", 1, MAX_DAMAGE))
    return Outcome(f"Healed {amount}.", state)


@ACTIONS.action("treat", party=True)
def treat(scene: Scene, params: Params, dice: Random) -> Outcome:
    """Treat yourself, or the party member whose id is `patient`."""
    medic = InPlay.of(scene)
    other = params.choice("patient", scene.others, default="")
    rating = health.treatment(medic)
    if rating is None:
        raise BadInput("Treatment needs a dot in Medicine.")
    if medic.state.gave_treatment:
        raise BadInput("A medic treats one patient after each fight, and you have.")
    patient = InPlay.of(scene.others[other]) if other else medic
    state, told = _treated(patient, int(rating.shown), params)
    note = f"Treated {patient.build.name}: {told}"
    if other:
        return Outcome(note, medic.state.but(gave_treatment=True), others={other: state})
    return Outcome(note, state.but(gave_treatment=True))


@ACTIONS.action("be-treated")
def be_treated(scene: Scene, params: Params, dice: Random) -> Outcome:
    """Be treated by a medic who has no sheet here, and whose `rating` is typed in."""
    state, told = _treated(InPlay.of(scene), params.number("rating", 1, 30), params)
    return Outcome(f"Was treated: {told}", state)


def _treated(patient: InPlay, rating: int, params: Params) -> tuple[UshState, str]:
    """The patient's state after treatment, and the end of a sentence for the log."""
    facility = health.FACILITIES[params.choice("facilities", health.FACILITIES)]
    if patient.state.treated:
        raise BadInput(f"{patient.build.name} has been treated once since the last fight.")
    if not patient.state.damage:
        raise BadInput(f"{patient.build.name} has no damage to treat.")
    state, amount = health.healed(patient, rating * facility.times)
    told = f"healed {amount} ({facility.name.lower()}: {rating} × {facility.times})."
    return state.but(treated=True), told

"""Taking hits and damage, healing, and treatment by a medic."""

from random import Random

from rulesets.core import BadInput
from rulesets.core.actions import ActionRegistry
from rulesets.core.play import MAX_DICE, Outcome, Params, Scene
from rulesets.ush.play import force, health
from rulesets.ush.play.defence import Hit, suffer
from rulesets.ush.play.in_play import InPlay
from rulesets.ush.play.state import MAX_DAMAGE, UshState
from rulesets.ush.rules.dice import parse_faces

ACTIONS = ActionRegistry()


@ACTIONS.action("hit")
def take_hit(scene: Scene, params: Params, dice: Random) -> Outcome:
    character = InPlay.of(scene)
    hit = _read_hit(params)
    amount, lines = suffer(character, hit)
    # What is good for one hit, as Sidestep is, is used up only by a hit that it lessens.
    after = character
    for state in (character.state.but(dodged=True), force.used_up(character, "hit")):
        lacking_it = character.with_state(state)
        amount_without, _ = suffer(lacking_it, hit)
        if amount_without != amount:
            after = lacking_it
    return _damaged(after, amount, lines)


def _read_hit(params: Params) -> Hit:
    """With the attacker's dice typed in, their successes may be left out."""
    faces = parse_faces(params.text("faces", limit=3 * MAX_DICE))
    hits_on = params.number("hits_on", 4, 6, default=5)
    shown = sum(face >= hits_on for face in faces) if faces else None
    return Hit(
        successes=params.number("successes", 0, MAX_DICE, default=shown),
        damage=params.number("damage", 0, 999),
        faces=faces,
        unstoppable=params.flag("unstoppable"),
        ignores_rating=params.flag("ignores_rating"),
        hits_on=hits_on,
    )


@ACTIONS.action("damage")
def take_damage(scene: Scene, params: Params, dice: Random) -> Outcome:
    return _damaged(InPlay.of(scene), params.number("amount", 1, MAX_DAMAGE), lines=[])


def _damaged(character: InPlay, amount: int, lines: list[str]) -> Outcome:
    state = health.hurt(character, amount)
    condition = health.condition(character, state.damage)
    return Outcome(" ".join([f"Took {amount} damage.", *lines, condition]), state)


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

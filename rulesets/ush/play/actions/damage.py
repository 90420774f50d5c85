"""Taking hits and damage, healing, and treatment by a medic."""

from random import Random

from rulesets.core import BadInput
from rulesets.core.actions import ActionRegistry
from rulesets.core.overruling import Breach
from rulesets.core.play import MAX_DICE, Outcome, Params, Scene
from rulesets.ush.play import bonus_attacks, defence, health, switched
from rulesets.ush.play.blows import Blow
from rulesets.ush.play.in_play import InPlay
from rulesets.ush.play.resolver import settle
from rulesets.ush.play.state import MAX_DAMAGE, UshState
from rulesets.ush.rules.bonuses import Bonus
from rulesets.ush.rules.dice import face_that_counts, parse_faces

ACTIONS = ActionRegistry()
_TREATMENT = "Treatment"


@ACTIONS.action("hit")
def take_hit(scene: Scene, params: Params, dice: Random) -> Outcome:
    """A hit from the threat that the switches describe."""
    character = InPlay.of(scene)
    state = character.state
    blow = _read_blow(params, switched.threats(state))
    defender = defence.defender_of(character, blow, cover=state.cover, nominated=state.nominated)
    harm = settle(blow, defender)
    character = character.with_state(defence.after_defending(character, blow))
    state = defence.harmed(character, harm)
    if riposte := harm.riposte:
        character = character.with_state(state)
        state = bonus_attacks.with_riposte(character, riposte, enemy="", name="")
    said = [f"Took {harm.damage} damage.", harm.working] if harm.hit else ["It misses."]
    said += [*harm.lines, *harm.notes, health.condition(character, state.damage)]
    return Outcome(" ".join(said), state)


def _read_blow(params: Params, threats: tuple[str, ...]) -> Blow:
    """With the attacker's dice typed in, their successes may be left out."""
    faces = parse_faces(params.text("faces", limit=3 * MAX_DICE))
    hits_on = params.number("hits_on", 4, 6, default=5)
    shown = sum(face >= hits_on for face in faces) if faces else None
    successes = params.number("successes", 0, MAX_DICE, default=shown)
    ticked = {
        "unstoppable": params.flag("unstoppable"),
        "ignore-armour": params.flag("ignores_rating"),
    }
    return Blow(
        threats=threats,
        successes=successes,
        damage=params.number("damage", 0, 999),
        faces=tuple(faces),
        hits_on=face_that_counts(faces, successes, hits_on),
        qualities=tuple(Bonus("The attack", area, 1) for area, on in ticked.items() if on),
    )


@ACTIONS.action("damage")
def take_damage(scene: Scene, params: Params, dice: Random) -> Outcome:
    """An `amount` that nothing lessens, unless it is from a `fall`."""
    character = InPlay.of(scene)
    amount = params.number("amount", 1, MAX_DAMAGE)
    halved = ""
    if params.flag("fall") and (power := character.without_schticks.best("half-falls")):
        halved = f"{power.source} halves a fall's {amount}. "
        amount -= amount // 2
    state = health.hurt(character, amount)
    condition = health.condition(character, state.damage)
    return Outcome(f"{halved}Took {amount} damage. {condition}", state)


@ACTIONS.action("heal")
def heal(scene: Scene, params: Params, dice: Random) -> Outcome:
    state, amount = health.healed(InPlay.of(scene), params.number("amount", 1, MAX_DAMAGE))
    return Outcome(f"Healed {amount}.", state)


@ACTIONS.action("treat", party=True)
def treat(scene: Scene, params: Params, dice: Random) -> Outcome:
    """Treat yourself, or the party member whose id is `patient`."""
    medic = InPlay.of(scene)
    other = params.choice("patient", scene.others, default="")
    breaches = []
    if not medic.rank("skill:medicine"):
        breaches.append(Breach(_TREATMENT, "It needs a dot in Medicine."))
    if medic.state.gave_treatment:
        why = "A medic treats one patient after each fight, and you have."
        breaches.append(Breach(_TREATMENT, why))
    scene.overruling.refuse_any(breaches)
    rating = medic.rank("attribute:intelligence") + medic.rank("skill:medicine")
    patient = InPlay.of(scene.others[other]) if other else medic
    state, told = _treated(scene, patient, rating, params)
    note = f"Treated {patient.build.name}: {told}"
    if other:
        return Outcome(note, medic.state.but(gave_treatment=True), others={other: state})
    return Outcome(note, state.but(gave_treatment=True))


@ACTIONS.action("be-treated")
def be_treated(scene: Scene, params: Params, dice: Random) -> Outcome:
    """Be treated by a medic who has no sheet here, and whose `rating` is typed in."""
    state, told = _treated(scene, InPlay.of(scene), params.number("rating", 1, 30), params)
    return Outcome(f"Was treated: {told}", state)


def _treated(scene: Scene, patient: InPlay, rating: int, params: Params) -> tuple[UshState, str]:
    """The patient's state after treatment, and the end of a sentence for the log."""
    facility = health.FACILITIES[params.choice("facilities", health.FACILITIES)]
    if not patient.state.damage:
        raise BadInput(f"{patient.build.name} has no damage to treat.")
    if patient.state.treated:
        why = f"{patient.build.name} has been treated once since the last fight."
        scene.refuse(_TREATMENT, why)
    state, amount = health.healed(patient, rating * facility.times)
    told = f"healed {amount} ({facility.name.lower()}: {rating} × {facility.times})."
    return state.but(treated=True), told

"""Damage, healing, and the pools that last for a story."""

from random import Random

from rulesets.core import BadInput, Value
from rulesets.core.play import MAX_DICE, Outcome, Params, Scene
from rulesets.core.text import counted
from rulesets.ush.play.actions.loadout import turn_ended
from rulesets.ush.play.actions.rolls import used_up
from rulesets.ush.play.defence import Hit, suffer
from rulesets.ush.play.in_play import InPlay
from rulesets.ush.play.space import Flight
from rulesets.ush.play.state import MAX_DAMAGE, UshState
from rulesets.ush.rules import traits
from rulesets.ush.rules.bonuses import summed
from rulesets.ush.rules.dice import parse_faces

FACILITIES = {
    "none": (1, "On the run"),
    "medkit": (2, "Shelter and a medkit"),
    "full": (3, "A medical bay"),
}
_CARE_RENEWED = {"treated": False, "gave_treatment": False, "revitalised": False}


def treatment(character: InPlay) -> Value | None:
    if not character.rank("skill:medicine"):
        return None
    terms = [character.term("attribute:intelligence"), character.term("skill:medicine")]
    note = "Heals this much after a fight: twice with a medkit, three times in a medical bay."
    return summed("derived:treatment", "Treatment", terms, note)


def _hurt(character: InPlay, state: UshState, amount: int) -> tuple[UshState, str]:
    """Fresh damage means a fresh fight, after which care may be given again."""
    full = int(character.health.shown)
    state = state.but(damage=min(state.damage + amount, full), **(_CARE_RENEWED if amount else {}))
    left = full - state.damage
    return state, f"Health {left} of {full}{'' if left else ': down'}."


def take_hit(scene: Scene, params: Params, random: Random) -> Outcome:
    character = InPlay.of(scene)
    faces = parse_faces(params.text("faces", limit=3 * MAX_DICE))
    hits_on = params.number("hits_on", 4, 6, 5)
    shown = sum(face >= hits_on for face in faces) if faces else None
    hit = Hit(
        params.number("successes", 0, MAX_DICE, shown),
        params.number("damage", 0, 999),
        faces,
        params.flag("unstoppable"),
        params.flag("ignores_rating"),
        hits_on,
    )
    amount, lines = suffer(character, hit)
    # What is good for one hit, as Sidestep is, waits for a hit that it can lessen.
    state = character.state
    for used in (state.but(dodged=True), used_up(character, "hit")):
        if amount != suffer(InPlay(scene.build, used), hit)[0]:
            state = used
    state, health = _hurt(character, state, amount)
    return Outcome(" ".join([f"Took {amount} damage.", *lines, health]), state)


def take_damage(scene: Scene, params: Params, random: Random) -> Outcome:
    character, amount = InPlay.of(scene), params.number("amount", 1, MAX_DAMAGE)
    state, health = _hurt(character, character.state, amount)
    return Outcome(f"Took {amount} damage. {health}", state)


def _healed(character: InPlay, amount: int) -> tuple[UshState, int]:
    damage = min(character.state.damage, int(character.health.shown))
    healed = min(amount, damage)
    return character.state.but(damage=damage - healed), healed


def heal(scene: Scene, params: Params, random: Random) -> Outcome:
    state, healed = _healed(InPlay.of(scene), params.number("amount", 1, MAX_DAMAGE))
    return Outcome(f"Healed {healed}.", state)


def _treated(patient: InPlay, rating: int, params: Params) -> tuple[UshState, str]:
    times, place = FACILITIES[params.choice("facilities", FACILITIES)]
    if patient.state.treated:
        raise BadInput(f"{patient.build.name} has been treated once since the last fight.")
    if not patient.state.damage:
        raise BadInput(f"{patient.build.name} has no damage to treat.")
    state, healed = _healed(patient, rating * times)
    return state.but(treated=True), f"healed {healed} ({place.lower()}: {rating} × {times})."


def treat(scene: Scene, params: Params, random: Random) -> Outcome:
    """Treat yourself, or the party member whose id is `patient`."""
    medic, who = InPlay.of(scene), params.choice("patient", scene.others, "")
    if (rating := treatment(medic)) is None:
        raise BadInput("Treatment needs a dot in Medicine.")
    if medic.state.gave_treatment:
        raise BadInput("A medic treats one patient after each fight, and you have.")
    patient = InPlay.of(scene.others[who]) if who else medic
    state, told = _treated(patient, int(rating.shown), params)
    note = f"Treated {patient.build.name}: {told}"
    if who:
        return Outcome(note, medic.state.but(gave_treatment=True), others={who: state})
    return Outcome(note, state.but(gave_treatment=True))


def be_treated(scene: Scene, params: Params, random: Random) -> Outcome:
    state, told = _treated(InPlay.of(scene), params.number("rating", 1, 30), params)
    return Outcome(f"Was treated: {told}", state)


def _rested(state: UshState) -> UshState:
    return turn_ended(state).but(spent=(), stunned=False, cover=0, target_wounds=0)


def end_fight(scene: Scene, params: Params, random: Random) -> Outcome:
    state = _rested(InPlay.of(scene).state).but(**_CARE_RENEWED)
    return Outcome("The fight ended. Every schtick is fresh.", state)


def heal_all(scene: Scene, params: Params, random: Random) -> Outcome:
    character = InPlay.of(scene)
    back = int(character.state.force_used > 0 and character.lasting.most("force-back") > 0)
    state = _rested(character.state).but(
        damage=0, force_used=character.state.force_used - back, **_CARE_RENEWED
    )
    return Outcome(f"Heal All: no damage{', and a Force point back' * back}.", state)


def new_story(scene: Scene, params: Params, random: Random) -> Outcome:
    harm = ("damage", "ship_damage", "borrowed_damage", "enemy_damage")
    used = (*harm, "force_used", "fortune_used", "rerolls_used")
    state = _rested(InPlay.of(scene).state)
    state = state.but(**dict.fromkeys(used, 0), **_CARE_RENEWED, premonition_used=False)
    return Outcome("A new story began, with every pool full.", state)


def pools(character: InPlay) -> dict[str, tuple[str, str, int]]:
    """Each tracked pool's name, the field that counts what is used, and its size."""
    flight = Flight(character)
    return {
        "health": ("Health", "damage", int(character.health.shown)),
        "force": ("Force pool", "force_used", character.rank(traits.FORCE_POWER)),
        "fortune": ("Fortune", "fortune_used", character.rank(traits.FORTUNE)),
        "rerolls": ("Re-rolls", "rerolls_used", max(character.lasting.total("rerolls"), 0)),
        "ship": ("Ship's armour", flight.damage_field, flight.ship.ace_armour),
    }


def spend(scene: Scene, params: Params, random: Random) -> Outcome:
    character = InPlay.of(scene)
    name, field, size = pools(character)[params.choice("pool", ("force", "fortune", "rerolls"))]
    used = getattr(character.state, field) + 1
    if used > size:
        raise BadInput(f"{name}: nothing is left until a new story.")
    return Outcome(f"{name}: spent 1, leaving {size - used}.", character.state.but(**{field: used}))


def set_by_hand(scene: Scene, params: Params, random: Random) -> Outcome:
    """Each pool named is set to what is left of it."""
    params = params.only_changed()
    character = InPlay.of(scene)
    state, told = character.state, []
    for key, (name, field, size) in pools(character).items():
        had = max(size - getattr(state, field), 0)
        if (left := params.number(key, 0, size, had)) != had:
            state = state.but(**{field: size - left})
            told.append(f"{name} from {had} to {left}")
    if "premonition_used" in params and params.flag("premonition_used") != state.premonition_used:
        state = state.but(premonition_used=not state.premonition_used)
        told.append(f"Premonition {'used' if state.premonition_used else 'unused'}")
    return Outcome(f"Set by hand: {'; '.join(told)}." if told else "", state)


def ship_hit(scene: Scene, params: Params, random: Random) -> Outcome:
    flight = Flight(InPlay.of(scene))
    state, amount, why = flight.character.state, params.number("successes", 1, 999), ""
    jink = flight.bonuses.best("jink")
    if (
        jink
        and amount > 1
        and params.choice("source", ("fighter", "other"), "fighter") == "fighter"
    ):
        amount, why = max(amount - jink.amount, 1), f" after {jink.source}"
    left = max(flight.armour_left - amount, 0)
    lost, rest = counted(amount, "armour point"), f"{left} left" if left else "shot down"
    state = state.but(**{flight.damage_field: flight.ship.ace_armour - left})
    return Outcome(f"{flight.name} lost {lost}{why}: {rest}.", state)


def name_ship(scene: Scene, params: Params, random: Random) -> Outcome:
    name = params.text("name", limit=100)
    notes = scene.build.with_note(traits.STARSHIP, name).notes
    return Outcome(f"Named the ship {name}." if name else "Unnamed the ship.", notes=notes)

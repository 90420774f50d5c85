"""Wounds, strain and critical injuries."""

from random import Random

from rulesets.core import BadInput, Content
from rulesets.core.play import Outcome, Params
from rulesets.core.text import counted
from rulesets.eote.models import Injury
from rulesets.eote.play.in_play import InPlay, percentile
from rulesets.eote.play.roll_record import percentile_roll
from rulesets.eote.play.state import MAX_HARM, Critical
from rulesets.eote.rules import values
from rulesets.eote.rules.dice import DIFFICULTIES

FIRST_STIMPACK = 5
STIMPACK = "equipment:stimpack"


def harm(seat: InPlay, params: Params, dice: Random) -> None:
    """`hit` takes soak off the amount; `add`, `heal` and `set` take it as it is."""
    track = params.choice("track", ("wounds", "strain"))
    way = params.choice("way", ("hit", "add", "heal", "set"))
    amount, before = params.number("amount", 0, MAX_HARM), int(getattr(seat.state, track))
    if way == "hit":
        amount = _soaked(seat, amount, params.number("pierce", 0, MAX_HARM, 0), track)
    after = {"set": amount, "heal": before - amount}.get(way, before + amount)
    after = min(max(after, 0), MAX_HARM)
    seat.change(**{track: after})
    wounds = track == "wounds"
    limit = int(
        (values.wound_threshold(seat.character) if wounds else seat.strain_threshold()).shown
    )
    seat.say(f"{track.capitalize()}: {before} to {after}, of {limit}.")
    if before <= limit < after:
        seat.say("Incapacitated: roll a critical injury." if wounds else "Incapacitated by strain.")


def _soaked(seat: InPlay, damage: int, pierce: int, track: str) -> int:
    soak = max(int(values.soak(seat.character).shown) - pierce, 0)
    taken = max(damage - soak, 0)
    seat.say(f"Hit for {damage}, less soak {soak}.")
    if track == "strain" and taken > 1 and (resolve := seat.character.bonus("resolve")):
        seat.say(f"Resolve takes off {min(resolve, taken - 1)}.")
        return max(taken - resolve, 1)
    return taken


def stimpack(seat: InPlay, params: Params, dice: Random) -> Outcome:
    """It comes from the character's own gear if there is one; otherwise a friend supplied it."""
    healed = min(FIRST_STIMPACK - seat.state.stimpacks, seat.state.wounds)
    if healed <= 0:
        why = "Rest before taking another." if seat.state.wounds else "You have no wounds."
        raise BadInput(f"A stimpack would do nothing. {why}")
    seat.change(wounds=seat.state.wounds - healed, stimpacks=seat.state.stimpacks + 1)
    seat.say(f"A stimpack healed {counted(healed, 'wound')}.")
    gear = [
        item.but(quantity=item.quantity - 1) if item.key == STIMPACK else item
        for item in seat.build.gear
    ]
    return seat.outcome(gear=tuple(item for item in gear if item.quantity))


def rest(seat: InPlay, params: Params, dice: Random) -> None:
    healed = min(1 + seat.character.species.healing, seat.state.wounds)
    seat.change(wounds=seat.state.wounds - healed, strain=0, stimpacks=0)
    seat.say(f"A night's rest healed {counted(healed, 'wound')} and all strain.")


def injury_at(content: Content, total: int) -> Injury:
    reached = (injury for injury in content.of(Injury).values() if injury.low <= max(total, 1))
    return max(reached, key=lambda injury: injury.low)


def severity(injury: Injury) -> str:
    return "Fatal" if injury.fatal else DIFFICULTIES[injury.severity]


def roll_critical(seat: InPlay, params: Params, dice: Random) -> Outcome:
    parts = {
        "Unhealed critical injuries": 10 * len(seat.state.criticals),
        "Vicious and the like": 10 * params.number("vicious", 0, 30, 0),
        **{term.label: -int(term.amount) for term in seat.character.bonuses("criticals_taken")},
    }
    rolled = percentile(params, dice)
    total = max(rolled + sum(parts.values()), 1)
    injury = injury_at(seat.build.content, total)
    _suffer(seat, injury)
    result = f"{injury.name} ({severity(injury)})"
    return seat.outcome(
        percentile_roll("Critical injury", rolled, parts, result, injury.summary, bool(params.real))
    )


def _suffer(seat: InPlay, injury: Injury) -> None:
    seat.change(criticals=(*seat.state.criticals, Critical(key=injury.key)))
    seat.add_strain(injury.strain)
    if injury.flips_destiny and (seat.party.dark if seat.build.kind == "npc" else seat.party.light):
        seat.flip_destiny()


def add_critical(seat: InPlay, params: Params, dice: Random) -> None:
    known = seat.build.content.of(Injury)
    injury = known[params.choice("injury", known)]
    _suffer(seat, injury)
    seat.say(f"Suffered a critical injury: {injury.name}.")


def heal_critical(seat: InPlay, params: Params, dice: Random) -> None:
    criticals = list(seat.state.criticals)
    keys = [critical.key for critical in criticals]
    healed = criticals.pop(keys.index(params.choice("injury", keys)))
    seat.change(criticals=criticals)
    injury = seat.build.content.find(Injury.kind, healed.key)
    seat.say(f"Healed a critical injury: {injury.name if injury else healed.key}.")

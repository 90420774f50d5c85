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


def harm(in_play: InPlay, params: Params, dice: Random) -> None:
    """`hit` takes soak off the amount; `add`, `heal` and `set` take it as it is."""
    track = params.choice("track", ("wounds", "strain"))
    way = params.choice("way", ("hit", "add", "heal", "set"))
    amount, before = params.number("amount", 0, MAX_HARM), int(getattr(in_play.state, track))
    if way == "hit":
        amount = _soaked(in_play, amount, params.number("pierce", 0, MAX_HARM, 0), track)
    after = {"set": amount, "heal": before - amount}.get(way, before + amount)
    after = min(max(after, 0), MAX_HARM)
    in_play.change(**{track: after})
    wounds = track == "wounds"
    limit = int(
        (values.wound_threshold(in_play.stats) if wounds else in_play.strain_threshold()).shown
    )
    in_play.say(f"{track.capitalize()}: {before} to {after}, of {limit}.")
    if before <= limit < after:
        in_play.say(
            "Incapacitated: roll a critical injury." if wounds else "Incapacitated by strain."
        )


def _soaked(in_play: InPlay, damage: int, pierce: int, track: str) -> int:
    soak = max(int(values.soak(in_play.stats).shown) - pierce, 0)
    taken = max(damage - soak, 0)
    in_play.say(f"Hit for {damage}, less soak {soak}.")
    if track == "strain" and taken > 1 and (resolve := in_play.stats.bonus("resolve")):
        in_play.say(f"Resolve takes off {min(resolve, taken - 1)}.")
        return max(taken - resolve, 1)
    return taken


def stimpack(in_play: InPlay, params: Params, dice: Random) -> Outcome:
    """It comes from the character's own gear if there is one; otherwise a friend supplied it."""
    healed = min(FIRST_STIMPACK - in_play.state.stimpacks, in_play.state.wounds)
    if healed <= 0:
        why = "Rest before taking another." if in_play.state.wounds else "You have no wounds."
        raise BadInput(f"A stimpack would do nothing. {why}")
    in_play.change(wounds=in_play.state.wounds - healed, stimpacks=in_play.state.stimpacks + 1)
    in_play.say(f"A stimpack healed {counted(healed, 'wound')}.")
    gear = [
        item.but(quantity=item.quantity - 1) if item.key == STIMPACK else item
        for item in in_play.build.gear
    ]
    return in_play.outcome(gear=tuple(item for item in gear if item.quantity))


def rest(in_play: InPlay, params: Params, dice: Random) -> None:
    healed = min(1 + in_play.stats.species.healing, in_play.state.wounds)
    in_play.change(wounds=in_play.state.wounds - healed, strain=0, stimpacks=0)
    in_play.say(f"A night's rest healed {counted(healed, 'wound')} and all strain.")


def injury_at(content: Content, total: int) -> Injury:
    reached = (injury for injury in content.of(Injury).values() if injury.low <= max(total, 1))
    return max(reached, key=lambda injury: injury.low)


def severity(injury: Injury) -> str:
    return "Fatal" if injury.fatal else DIFFICULTIES[injury.severity]


def roll_critical(in_play: InPlay, params: Params, dice: Random) -> Outcome:
    parts = {
        "Unhealed critical injuries": 10 * len(in_play.state.criticals),
        "Vicious and the like": 10 * params.number("vicious", 0, 30, 0),
        **{term.label: -int(term.amount) for term in in_play.stats.bonuses("criticals_taken")},
    }
    rolled = percentile(params, dice)
    total = max(rolled + sum(parts.values()), 1)
    injury = injury_at(in_play.build.content, total)
    _suffer(in_play, injury)
    result = f"{injury.name} ({severity(injury)})"
    return in_play.outcome(
        percentile_roll("Critical injury", rolled, parts, result, injury.summary, bool(params.real))
    )


def _suffer(in_play: InPlay, injury: Injury) -> None:
    in_play.change(criticals=(*in_play.state.criticals, Critical(key=injury.key)))
    in_play.add_strain(injury.strain)
    if injury.flips_destiny and (
        in_play.party.dark if in_play.build.kind == "npc" else in_play.party.light
    ):
        in_play.flip_destiny()


def add_critical(in_play: InPlay, params: Params, dice: Random) -> None:
    known = in_play.build.content.of(Injury)
    injury = known[params.choice("injury", known)]
    _suffer(in_play, injury)
    in_play.say(f"Suffered a critical injury: {injury.name}.")


def heal_critical(in_play: InPlay, params: Params, dice: Random) -> None:
    criticals = list(in_play.state.criticals)
    keys = [critical.key for critical in criticals]
    healed = criticals.pop(keys.index(params.choice("injury", keys)))
    in_play.change(criticals=criticals)
    injury = in_play.build.content.find(Injury.kind, healed.key)
    in_play.say(f"Healed a critical injury: {injury.name if injury else healed.key}.")

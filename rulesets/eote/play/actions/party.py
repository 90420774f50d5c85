"""What the party shares: the Destiny pool and the Obligation chart."""

from dataclasses import dataclass
from random import Random

from rulesets.core import BadInput
from rulesets.core.play import Outcome, Params
from rulesets.core.review import label
from rulesets.core.traits import MAX_RANK
from rulesets.eote.models import Obligation
from rulesets.eote.play.in_play import InPlay, percentile
from rulesets.eote.play.roll_record import RollData, percentile_roll, thrown
from rulesets.eote.rules import obligation
from rulesets.eote.rules.character import Character
from rulesets.eote.rules.dice import FACES, Net, Pool


def roll_destiny(seat: InPlay, params: Params, dice: Random) -> Outcome:
    data = thrown(RollData(label="Destiny", kind="destiny"), Pool(force=1), params, dice)
    if data.symbols not in FACES["w"]:
        raise BadInput("A Force die shows l, ll, k or kk: one or two points of one side.")
    net = Net.of(data.symbols)
    seat.change_party(light=seat.party.light + net.light, dark=seat.party.dark + net.dark)
    result = f"The pool is now {seat.party.light} light and {seat.party.dark} dark."
    return seat.outcome(data.but(results=(result,)).rolled())


def flip_destiny(seat: InPlay, params: Params, dice: Random) -> None:
    side = params.choice("side", ("light", "dark"))
    other = "dark" if side == "light" else "light"
    seat.turn_destiny(side, other)
    seat.say(f"Flipped a Destiny Point from {side} to {other}.")


def set_destiny(seat: InPlay, params: Params, dice: Random) -> None:
    params = params.only_changed()
    light = params.number("light", 0, 99, seat.party.light)
    dark = params.number("dark", 0, 99, seat.party.dark)
    seat.change_party(light=light, dark=dark)
    seat.say(f"Set the Destiny pool to {light} light and {dark} dark.")


@dataclass(frozen=True, slots=True)
class Band:
    """The d100 results that trigger one entry."""

    who: str
    name: str
    entry: str
    low: int
    high: int


def chart(seat: InPlay) -> list[Band]:
    """In the same order whoever asks, so that everyone reads the same numbers."""
    bands, top = [], 0
    for who, build in sorted(seat.people.items(), key=lambda pair: (pair[1].name, pair[0])):
        if build.kind == "player":
            for trait, size in obligation.entries(Character.of(build)).items():
                bands.append(Band(who, build.name, label(build, trait), top + 1, top + size))
                top += size
    return bands


def roll_obligation(seat: InPlay, params: Params, dice: Random) -> Outcome:
    rolled, bands = percentile(params, dice), chart(seat)
    hit = next((band for band in bands if band.low <= rolled <= band.high), None)
    # 100 shows as 00 on the dice.
    times = 0 if hit is None else 2 if rolled % 11 == 0 or rolled == 100 else 1
    for who, build in seat.people.items():
        if build.kind == "player":
            seat.change(who, obligation_strain=times * (2 if hit and who == hit.who else 1))
    result, effect = "Nothing triggered", "Nobody comes calling this session."
    if hit:
        result = f"{hit.name}: {hit.entry}"
        effect = f"Strain threshold −{2 * times} for {hit.name} and −{times} for the others."
        effect = f"Doubles. {effect}" if times == 2 else effect
    seat.change_party(obligation=f"Rolled {rolled}. {result}. {effect}"[:600])
    return seat.outcome(
        percentile_roll("Obligation", rolled, {}, result, effect, bool(params.real))
    )


def change_obligation(seat: InPlay, params: Params, dice: Random) -> Outcome:
    build, entries = seat.build, obligation.entries(seat.character)
    types = (entry.id for entry in build.content.of(Obligation).values())
    open_to = [*entries, *(trait for trait in types if trait not in build.rules.banned)]
    trait = params.choice("entry", open_to if seat.id in seat.people else ())
    amount, before = params.number("amount", 0, 999), entries.get(trait, 0)
    way = params.choice("way", ("gain", "pay", "set"))
    after = {"gain": before + amount, "pay": before - amount, "set": amount}[way]
    if not 0 <= after <= MAX_RANK:
        raise BadInput(f"{label(build, trait)} is {before}, and cannot become {after}.")
    if after < before and sum(entries.values()) - before + after < obligation.LEAST:
        raise BadInput(f"Obligation never falls below {obligation.LEAST}: someone is always owed.")
    note = params.text("note", limit=500)
    ranks = {t: size for t, size in (entries | {trait: after}).items() if size != build.rank(t)}
    seat.say(f"{label(build, trait)}: {before} to {after}.")
    if note:
        seat.say(note)
    story = build.with_note(trait, note).notes if note and not before else None
    return seat.outcome(ranks=ranks, notes=story)

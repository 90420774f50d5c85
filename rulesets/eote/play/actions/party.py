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
from rulesets.eote.rules.dice import FACES, Net, Pool
from rulesets.eote.rules.stats import CharacterStats


def roll_destiny(in_play: InPlay, params: Params, dice: Random) -> Outcome:
    data = thrown(RollData(label="Destiny", kind="destiny"), Pool(force=1), params, dice)
    if data.symbols not in FACES["w"]:
        raise BadInput("A Force die shows l, ll, k or kk: one or two points of one side.")
    net = Net.of(data.symbols)
    in_play.change_party(light=in_play.party.light + net.light, dark=in_play.party.dark + net.dark)
    result = f"The pool is now {in_play.party.light} light and {in_play.party.dark} dark."
    return in_play.outcome(data.but(results=(result,)).rolled())


def flip_destiny(in_play: InPlay, params: Params, dice: Random) -> None:
    side = params.choice("side", ("light", "dark"))
    other = "dark" if side == "light" else "light"
    in_play.turn_destiny(side, other)
    in_play.say(f"Flipped a Destiny Point from {side} to {other}.")


def set_destiny(in_play: InPlay, params: Params, dice: Random) -> None:
    params = params.only_changed()
    light = params.number("light", 0, 99, in_play.party.light)
    dark = params.number("dark", 0, 99, in_play.party.dark)
    in_play.change_party(light=light, dark=dark)
    in_play.say(f"Set the Destiny pool to {light} light and {dark} dark.")


@dataclass(frozen=True, slots=True)
class ObligationBand:
    """The d100 results that trigger one entry."""

    who: str
    name: str
    entry: str
    low: int
    high: int


def chart(in_play: InPlay) -> list[ObligationBand]:
    """In the same order whoever asks, so that everyone reads the same numbers."""
    bands, top = [], 0
    for who, build in sorted(in_play.people.items(), key=lambda pair: (pair[1].name, pair[0])):
        if build.kind == "player":
            for trait, size in obligation.entries(CharacterStats.of(build)).items():
                bands.append(
                    ObligationBand(who, build.name, label(build, trait), top + 1, top + size)
                )
                top += size
    return bands


def roll_obligation(in_play: InPlay, params: Params, dice: Random) -> Outcome:
    rolled, bands = percentile(params, dice), chart(in_play)
    hit = next((band for band in bands if band.low <= rolled <= band.high), None)
    # 100 shows as 00 on the dice.
    times = 0 if hit is None else 2 if rolled % 11 == 0 or rolled == 100 else 1
    for who, build in in_play.people.items():
        if build.kind == "player":
            in_play.change(who, obligation_strain=times * (2 if hit and who == hit.who else 1))
    result, effect = "Nothing triggered", "Nobody comes calling this session."
    if hit:
        result = f"{hit.name}: {hit.entry}"
        effect = f"Strain threshold −{2 * times} for {hit.name} and −{times} for the others."
        effect = f"Doubles. {effect}" if times == 2 else effect
    in_play.change_party(obligation=f"Rolled {rolled}. {result}. {effect}"[:600])
    return in_play.outcome(
        percentile_roll("Obligation", rolled, {}, result, effect, bool(params.real))
    )


def change_obligation(in_play: InPlay, params: Params, dice: Random) -> Outcome:
    build, entries = in_play.build, obligation.entries(in_play.stats)
    types = (entry.id for entry in build.content.of(Obligation).values())
    open_to = [*entries, *(trait for trait in types if trait not in build.rules.banned)]
    trait = params.choice("entry", open_to if in_play.id in in_play.people else ())
    amount, before = params.number("amount", 0, 999), entries.get(trait, 0)
    way = params.choice("way", ("gain", "pay", "set"))
    after = {"gain": before + amount, "pay": before - amount, "set": amount}[way]
    if not 0 <= after <= MAX_RANK:
        raise BadInput(f"{label(build, trait)} is {before}, and cannot become {after}.")
    if after < before and sum(entries.values()) - before + after < obligation.LEAST:
        raise BadInput(f"Obligation never falls below {obligation.LEAST}: someone is always owed.")
    note = params.text("note", limit=500)
    ranks = {t: size for t, size in (entries | {trait: after}).items() if size != build.rank(t)}
    in_play.say(f"{label(build, trait)}: {before} to {after}.")
    if note:
        in_play.say(note)
    story = build.with_note(trait, note).notes if note and not before else None
    return in_play.outcome(ranks=ranks, notes=story)

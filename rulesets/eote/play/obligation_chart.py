"""The party's Obligation chart, which a d100 is rolled against at the start of a session."""

from dataclasses import dataclass

from rulesets.core.review import label
from rulesets.eote.play.in_play import InPlay
from rulesets.eote.rules import obligation
from rulesets.eote.rules.stats import CharacterStats


@dataclass(frozen=True, slots=True)
class ObligationBand:
    """The d100 results that trigger one entry."""

    who: str
    name: str
    entry: str
    low: int
    high: int


def chart(in_play: InPlay) -> list[ObligationBand]:
    """The bands, in the same order whoever asks, so that everyone reads the same numbers."""
    bands = []
    top = 0
    for who, build in sorted(in_play.people.items(), key=lambda pair: (pair[1].name, pair[0])):
        if build.kind != "player":
            continue
        for trait, size in obligation.entries(CharacterStats.of(build)).items():
            entry = label(build, trait)
            bands.append(ObligationBand(who, build.name, entry, low=top + 1, high=top + size))
            top += size
    return bands


def trigger(in_play: InPlay, rolled: int) -> tuple[str, str]:
    """Lower the party's strain thresholds as this d100 requires. Returns its result and effect."""
    hit = next((band for band in chart(in_play) if band.low <= rolled <= band.high), None)
    players = [who for who, build in in_play.people.items() if build.kind == "player"]
    if hit is None:
        for who in players:
            in_play.change(who, obligation_strain=0)
        return "Nothing triggered", "Nobody comes calling this session."

    doubles = rolled % 11 == 0 or rolled == 100  # 100 shows as 00 on the dice
    drop = 2 if doubles else 1
    for who in players:
        in_play.change(who, obligation_strain=2 * drop if who == hit.who else drop)
    effect = f"Strain threshold −{2 * drop} for {hit.name} and −{drop} for the others."
    if doubles:
        effect = f"Doubles. {effect}"
    return f"{hit.name}: {hit.entry}", effect

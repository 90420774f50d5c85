"""The drawer that shows a roll: its dice, its odds, and what can still change it."""

from collections.abc import Sequence
from dataclasses import dataclass

from rulesets.core.play import Bar, Panel, Rolled, Scene
from rulesets.ush.play.amendments import Amendment, amendments
from rulesets.ush.play.in_play import InPlay
from rulesets.ush.play.rolls import StoredRoll, read_stored, remarks
from rulesets.ush.rules.dice import CountedDie, Throw, show
from rulesets.ush.rules.odds import at_least, distribution

CHART_COLUMNS = 13


@dataclass(frozen=True, slots=True)
class DiePicture:
    """A die as it is drawn."""

    face: int
    tone: str
    caption: str


@dataclass(frozen=True, kw_only=True)
class RollPanel(Panel):
    """A Premonition has only `dice` and `lines`."""

    dice: Sequence[DiePicture]
    lines: Sequence[str]
    record: StoredRoll | None = None
    successes: int = 0
    bars: Sequence[Bar] = ()
    or_better: float = 0.0  # the chance of at least as many successes
    amendments: Sequence[Amendment] = ()


def roll_panel(roll: Rolled, scene: Scene | None) -> RollPanel:
    stored = read_stored(roll)
    if stored is None:
        tone = "hit" if roll.data["success"] else ""
        return RollPanel(dice=[DiePicture(roll.data["face"], tone, "")], lines=[roll.detail])
    shown = show(stored.throw, stored.dice)
    successes = sum(die.hit for die in shown)
    best_first = sorted(shown, key=lambda die: (not die.hit, -die.face, die.was))
    return RollPanel(
        dice=[_picture(die) for die in best_first],
        lines=remarks(stored, shown),
        record=stored,
        successes=successes,
        bars=chart(stored.throw, successes),
        or_better=at_least(stored.throw, successes),
        amendments=amendments(InPlay.of(scene), stored) if scene else [],
    )


def _picture(die: CountedDie) -> DiePicture:
    if not die.hit:
        tone = ""
    elif die.was or die.extra:
        tone = "gold"
    else:
        tone = "hit"
    if die.shows_another_face:
        return DiePicture(die.face, tone, f"Was {die.was}")
    return DiePicture(die.face, tone, "Hit" if die.hit else "Miss")


def chart(throw: Throw, successes: int) -> list[Bar]:
    """The columns around the likeliest result. The two at the ends take in all beyond them."""
    chances = list(distribution(throw))
    while len(chances) <= successes:  # Guidance can make more successes than dice alone could
        chances.append(0.0)
    peak = chances.index(max(chances))
    low = max(min(peak - CHART_COLUMNS // 2, len(chances) - CHART_COLUMNS), 0)
    high = min(low + CHART_COLUMNS, len(chances)) - 1
    bars = []
    for column in range(low, high + 1):
        label = str(column)
        covers = range(column, column + 1)
        if column == low and low > 0:
            label = f"≤{column}"
            covers = range(column + 1)
        elif column == high and high < len(chances) - 1:
            label = f"{column}+"
            covers = range(column, len(chances))
        chance = sum(chances[n] for n in covers)
        bars.append(Bar(label, chance, success=column >= successes, rolled=successes in covers))
    return bars

"""What a power under the Force attribute leaves at work after a success, and for how long."""

from rulesets.d6.play.power_tables import Band
from rulesets.d6.play.powers import Casting
from rulesets.d6.play.state import ActivePower
from rulesets.d6.rules import totals
from rulesets.d6.rules.codes import DIE
from rulesets.d6.rules.levels import LEVELS

AFTERGLOW = 6
HEALING_ROLLS = 2
_NO_RESULT = Band(margin=0, text="")
_UNTIL_ENDED = ("trance", "afterglow", "healing", "astrogation", "tireless")
_FOR_A_ROUND = ("concentration", "control-pain", "force-shield", "lightsaber", "jump")


def band_reached(casting: Casting, margin: int) -> Band | None:
    """The row of the use's result table for beating the difficulty by this much."""
    return next((band for band in reversed(casting.use.results) if margin >= band.margin), None)


def whole_dice(casting: Casting) -> int:
    return totals.pips_of(casting.in_play.build, casting.power.id) // DIE


def combat_sense_rounds(casting: Casting, margin: int) -> int:
    return whole_dice(casting) + margin // 3


def plain_effect(casting: Casting) -> ActivePower:
    """The power at work, before the roll gives it any numbers."""
    key = casting.effect_key
    if casting.on_another:
        return ActivePower(key=key, name=f"{casting.name} on another", up=casting.keeps_up)
    kind = casting.use.effect
    name = casting.use.name if kind in ("jump", "speed") else casting.name
    return ActivePower(key=key, name=name, kind=kind, up=casting.keeps_up)


def effect_of(casting: Casting, margin: int) -> ActivePower | None:
    """What stays at work after a success, if anything does."""
    effect = plain_effect(casting)
    band = band_reached(casting, margin) or _NO_RESULT
    if effect.up:
        rounds = None
    elif effect.kind == "combat-sense":
        rounds = combat_sense_rounds(casting, margin)
    elif effect.kind in _FOR_A_ROUND:
        rounds = 1
    else:
        rounds = band.rounds
    if not (effect.up or rounds or effect.kind in _UNTIL_ENDED):
        return None
    amounts = {
        "trance": margin,
        "afterglow": AFTERGLOW,
        "healing": HEALING_ROLLS,
        "astrogation": LEVELS["easy"],
    }
    return effect.but(
        rounds=rounds,
        pips=band.pips,
        amount=amounts.get(effect.kind, band.amount),
        target=casting.target,
        burden=int(effect.kind == "shifted-sense"),
    )

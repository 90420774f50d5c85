"""The rules of TAFS's Discipline (the subconscious) and Ingenuity (engineered powers)."""

from rulesets.core import BadInput, Term
from rulesets.core.play import Scene
from rulesets.core.text import counted
from rulesets.d6.models import ClassicPower
from rulesets.d6.play import plans, pools
from rulesets.d6.play.checks import Against
from rulesets.d6.play.in_play import InPlay
from rulesets.d6.play.pools import Change, Pool
from rulesets.d6.play.state import ActivePower, Engineered
from rulesets.d6.rules import totals
from rulesets.d6.rules.codes import DIE
from rulesets.d6.rules.levels import LEVELS, band_of, shifted

# The time spent on an Ingenuity roll, by the dice that it adds.
CONCENTRATION = ("One round", "A minute", "10 minutes", "An hour")
_GRACE_CHECKS = ("1 minute", "10 minutes", "1 hour", "6 hours", "1 day")


def subconscious_refusal(in_play: InPlay, effect: ActivePower) -> str:
    limit = totals.subconscious_powers(in_play.build)
    if not effect.up:
        return "Only powers that are kept up can go to the subconscious."
    if any(held.subconscious for held in in_play.state.effects):
        return "Your subconscious holds one meld. Drop it, and meld all that you want there."
    if len(effect.powers) > limit:
        dice = len(effect.powers) ** 2
        return f"Your Discipline holds {counted(limit, 'power')}; this meld needs {dice}D."
    return ""


def discipline_roll(in_play: InPlay, effect: ActivePower) -> tuple[Pool, Against]:
    needed = max(shifted(effect.amount, -1), LEVELS["easy"])
    terms = (
        Term("The hardest power", effect.amount, band_of(effect.amount)),
        Term("One level lower, and at least Easy", f"{needed - effect.amount:+}"),
    )
    pool = pools.trait_pool(in_play, "force-skill:discipline")
    return pool.named(pool.id, f"Discipline · {effect.name}"), Against(needed, terms)


def unlearnt(in_play: InPlay) -> dict[str, str]:
    """The listed powers that Ingenuity could make, by key."""
    known = plans.known_powers(in_play)
    banned = in_play.build.rules.banned
    listed_powers = in_play.build.content.of(ClassicPower).values()
    return {p.key: p.name for p in listed_powers if p.key not in known and p.id not in banned}


def ingenuity_pool(in_play: InPlay, concentration: int) -> Pool:
    bonus = Change(f"{CONCENTRATION[concentration]} of concentration", concentration * DIE)
    return pools.trait_pool(in_play, "force-skill:ingenuity").plus(bonus)


def grace_check_due(made: Engineered) -> tuple[str, int]:
    """When the next Grace check falls after the Ingenuity roll, and its difficulty."""
    needed = shifted(LEVELS["easy"], made.checks)
    if made.checks < len(_GRACE_CHECKS):
        return _GRACE_CHECKS[made.checks], needed
    days = made.checks - len(_GRACE_CHECKS) + 2
    return f"{days} days", needed


def tafs_user(scene: Scene) -> InPlay:
    """The scene's character, who must follow TAFS."""
    in_play = InPlay.at(scene)
    if not plans.is_tafs(in_play):
        raise BadInput("That needs Fortitude and Grace.")
    return in_play

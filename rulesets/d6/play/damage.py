"""Resisting damage, and what a stun or a wound does to a character."""

from dataclasses import replace

from rulesets.core import Term
from rulesets.core.text import listed
from rulesets.d6.play import pools
from rulesets.d6.play.checks import Against
from rulesets.d6.play.in_play import InPlay
from rulesets.d6.play.pools import Change, Pool
from rulesets.d6.play.state import MAX_STUNS, WOUNDS, PlayState, Wound
from rulesets.d6.rules import totals
from rulesets.d6.rules.codes import parse_code

DAMAGE_KINDS = ("energy", "physical")
STUN_ROUNDS = 2
# The most that damage may beat the roll by, for each of `HITS` after the first.
_MARGINS = (15, 12, 8, 3, -1)
HITS = ("dead", "mortally-wounded", "incapacitated", "wounded", "stunned", "unharmed")


def against_damage(damage: int, results: tuple[str, ...]) -> Against:
    """The difficulty of resisting damage. `results` names six outcomes, from the worst to none."""
    lowest_totals = [0, *(max(damage - margin, 0) for margin in _MARGINS)]
    ladder = tuple(zip(lowest_totals, results, strict=True))
    terms = (Term("Damage", damage), Term("To take no harm, beat it", "+1"))
    return Against(damage + 1, terms, ladder)


def resist_pool(in_play: InPlay, kind: str) -> Pool:
    pool = pools.strength_pool(in_play).plus(
        *_armour(in_play, kind), *pools.own_modifiers(in_play, "resist")
    )
    if shield := in_play.state.effect("force-shield"):
        pool = pool.plus(Change(shield.name, totals.force_shield(in_play.build)))
    label = f"Resist {kind} damage"
    return replace(pool.named(f"resist:{kind}", label), cp_limit=pools.DEFENCE_CP_LIMIT)


def _armour(in_play: InPlay, kind: str) -> list[Change]:
    worn = [Change(piece.name, parse_code(getattr(piece, kind))) for piece in in_play.armour]
    worn.sort(key=lambda change: -change.pips)
    note = "Not added: only the best armour counts"
    lesser = [Change(change.label, change.pips, note, counted=False) for change in worn[1:]]
    return worn[:1] + lesser


def worsened(wound: Wound, hit: str) -> Wound:
    """A hit no worse than the injury already held makes that injury one level worse."""
    if wound == "mortally-wounded" and hit == "wounded":
        return wound
    place = max(WOUNDS.index(hit), WOUNDS.index(wound) + 1)
    return WOUNDS[min(place, len(WOUNDS) - 1)]


def shaken(state: PlayState) -> PlayState:
    """A stun, a wound or passing out drops every power but those in the subconscious."""
    kept = tuple(effect for effect in state.effects if not effect.up or effect.subconscious)
    return state.but(effects=kept, plan=state.plan.but(passed=()))


def stunned(state: PlayState) -> PlayState:
    return shaken(state).but(stuns=(*state.stuns, STUN_ROUNDS)[-MAX_STUNS:])


def wounded(state: PlayState, wound: Wound) -> PlayState:
    return shaken(state).but(wound=wound)


def dropped(before: PlayState, after: PlayState) -> list[str]:
    """A sentence on the powers that dropped, if any did."""
    names = [effect.name for effect in before.effects if effect not in after.effects]
    if not names:
        return []
    return [f"{listed(names)} dropped."]

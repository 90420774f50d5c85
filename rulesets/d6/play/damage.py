"""Resisting damage, and what a stun or a wound does to a character."""

from dataclasses import replace

from rulesets.core.text import listed
from rulesets.d6.play import pools
from rulesets.d6.play.in_play import InPlay
from rulesets.d6.play.pools import Change, Pool
from rulesets.d6.play.state import MAX_STUNS, PlayState, Wound
from rulesets.d6.rules import totals
from rulesets.d6.rules.codes import parse_code

DAMAGE_KINDS = ("energy", "physical")
STUN_ROUNDS = 2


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


def shaken(state: PlayState) -> PlayState:
    """A stun, a wound or passing out drops every power but those in the subconscious."""
    kept = tuple(effect for effect in state.effects if not effect.up or effect.subconscious)
    return state.but(effects=kept, plan=state.plan.but(passed=()))


def stunned(state: PlayState) -> PlayState:
    return shaken(state).but(stuns=(*state.stuns, STUN_ROUNDS)[-MAX_STUNS:])


def worn_off(stuns: tuple[int, ...]) -> tuple[int, ...]:
    """The rounds left of each stun or ionisation, a round later."""
    return tuple(left - 1 for left in stuns if left > 1)


def wounded(state: PlayState, wound: Wound) -> PlayState:
    return shaken(state).but(wound=wound)


def dropped(before: PlayState, after: PlayState) -> list[str]:
    """A sentence on the powers that dropped, if any did."""
    names = [effect.name for effect in before.effects if effect not in after.effects]
    if not names:
        return []
    return [f"{listed(names)} dropped."]

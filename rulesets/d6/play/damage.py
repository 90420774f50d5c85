"""Resisting damage, and what a stun or a wound does to a character."""

from collections.abc import Iterator
from dataclasses import replace

from rulesets.core import Term
from rulesets.core.text import listed
from rulesets.d6.play import pools
from rulesets.d6.play.checks import Against, Rung
from rulesets.d6.play.in_play import InPlay
from rulesets.d6.play.pools import Change, Pool
from rulesets.d6.play.state import MAX_STUNS, WOUNDS, PlayState, Wound
from rulesets.d6.rules import totals
from rulesets.d6.rules.codes import parse_code

DAMAGE_KINDS = ("energy", "physical")
STUN_ROUNDS = 2
# The most that damage may beat the roll by, for each result from the fourth worst to none.
_MARGINS = (15, 12, 8, 3, -1)
HITS = ("dead", "mortally-wounded", "incapacitated", "wounded", "stunned", "unharmed")


def against_damage(damage: int, results: tuple[str, ...]) -> Against:
    """Six results, from the worst to none, by how far the damage beats the roll."""
    needed = (0, *(damage - margin for margin in _MARGINS))
    ladder: tuple[Rung, ...] = tuple(zip((max(n, 0) for n in needed), results, strict=True))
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


def _armour(in_play: InPlay, kind: str) -> Iterator[Change]:
    worn = [(parse_code(getattr(piece, kind)), piece.name) for piece in in_play.armour]
    for place, (pips, name) in enumerate(sorted(worn, key=lambda piece: -piece[0])):
        note = "Not added: only the best armour counts" if place else ""
        yield Change(name, pips, note, counted=not place)


def worsened(wound: Wound, hit: str) -> Wound:
    """A hit no worse than the injury already held makes that injury one level worse."""
    held, new = WOUNDS.index(wound), WOUNDS.index(hit)
    if wound == "mortally-wounded" and hit == "wounded":
        return wound
    return WOUNDS[min(max(new, held + 1), len(WOUNDS) - 1)]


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
    return [f"{listed(names)} dropped."] if names else []

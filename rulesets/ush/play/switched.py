"""Attacks on the target that the switches describe.

No page sets those switches. They are kept for programs that call `attack`, `dogfight`, `mastery`
and `hit`, and for rolls that those have logged.
"""

from dataclasses import dataclass, replace

from rulesets.ush.models import Ship
from rulesets.ush.options import options_of
from rulesets.ush.play.blows import Blow, Defender
from rulesets.ush.play.in_play import InPlay
from rulesets.ush.play.plans import Aim, Plan, RollResult, optional
from rulesets.ush.play.resolver import outcome_of, settle
from rulesets.ush.play.space import SUPERPILOT_ARMOUR, Flight, leads, ratings_of
from rulesets.ush.play.state import UshState
from rulesets.ush.play.unseen import by_hand

_GOALS = {"mook": "to drop the mook", "pilot": "to destroy it"}


def threats(state: UshState) -> tuple[str, ...]:
    """What the switches say is attacking the character."""
    is_close = state.melee or state.threat in ("armed", "barehanded")
    found = (state.threat, "melee" if is_close else "ranged")
    if state.threat == "missile":  # a heavy weapon fires it
        return (*found, "gun")
    return found


def aim(character: InPlay, *, aboard: bool = False) -> Aim:
    state = character.state
    if not aboard:
        terms = optional("Other dice", state.attack_modifier)
        terms += optional("Target's Defence", -state.target_defence)
        return Aim(
            rank=state.target, melee=state.melee, charging=state.charging, terms=tuple(terms)
        )
    if state.enemy_rank == "capital":
        return Aim(rank="capital")
    ahead = leads(Flight(character).ratings, ratings_of(_enemy(character)))
    return Aim(rank=state.enemy_rank, terms=tuple(ahead))


def judging(character: InPlay, plan: Plan, at: Aim) -> Plan:
    """The plan, with a judge that says what each roll does to the target."""
    assert plan.blow is not None
    judge = _Judge(character, plan.blow, _defender(character, at))
    return replace(plan, judge=judge, goal=_GOALS.get(at.rank, "to hit"), blow=None)


def _enemy(character: InPlay) -> Ship:
    frailest = min(Flight(character).ships, key=lambda ship: ship.armour)
    return character.build.content.of(Ship).get(character.state.enemy) or frailest


def _defender(character: InPlay, at: Aim) -> Defender:
    state = character.state
    if at.rank == "pilot":
        return Defender(rank="pilot", armour=_enemy(character).armour, wounds=state.enemy_damage)
    if at.rank != state.target:
        return Defender(rank=at.rank)
    return Defender(
        rank=at.rank,
        parry=state.target_parry,
        cover=state.target_cover,
        rating=state.target_armour_rating,
        armour=state.target_other_armour,
        wounds=state.target_wounds,
        star_eases=options_of(character.build).star_rule == "fewer-successes",
        has_sabre=None,
    )


@dataclass(frozen=True)
class _Judge:
    character: InPlay
    blow: Blow
    defender: Defender

    def __call__(self, successes: int, sixes: int) -> RollResult:
        rank = self.defender.rank
        blow = self.blow.fallen(successes, [6] * sixes)
        harm = settle(blow, self.defender)
        text = outcome_of(harm, rank)
        lines = [*filter(None, [harm.working]), *harm.lines, *harm.notes]
        lines += by_hand(blow, self.defender, harm)
        taken = self.character.state.enemy_damage
        dealt = 0
        if rank == "pilot":
            dealt = -taken if harm.down else harm.wounds  # the next of the wing is undamaged
        elif harm.hit and rank in ("ace", "superpilot"):
            dealt = harm.damage
            left = self._armour_points() - taken - dealt
            text += f", {left} left" if left > 0 else ", shot down"
        success = harm.hit
        if rank in _GOALS and not (harm.gripped or blow.quality("harmless")):
            success = bool(harm.down)
        return RollResult(text, success, tuple(lines), dealt)

    def _armour_points(self) -> int:
        enemy = _enemy(self.character)
        if self.defender.rank == "ace":
            return enemy.ace_armour
        return SUPERPILOT_ARMOUR * enemy.armour

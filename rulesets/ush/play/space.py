"""Flying: the pilot pool against an enemy ship, checks, and what hits do."""

from dataclasses import dataclass
from functools import cached_property

from rulesets.core import Term, Value
from rulesets.core.text import counted
from rulesets.ush.models import Schtick, Ship
from rulesets.ush.options import options_of
from rulesets.ush.play.checks import Threshold
from rulesets.ush.play.in_play import InPlay
from rulesets.ush.play.plans import Plan, RollResult, hit_number, optional, plain_throw, pool_of
from rulesets.ush.play.state import ACTIVE_LIMIT
from rulesets.ush.rules import traits
from rulesets.ush.rules.bonuses import Bonuses, summed

RATINGS = {"thrust": (1, 3), "manoeuvrability": (2, 4)}  # dice for a lead, and for a wide one
WIDE_LEAD = 3
SUPERPILOT_ARMOUR = 10


@dataclass(frozen=True)
class Flight:
    character: InPlay

    @cached_property
    def ships(self) -> list[Ship]:
        """Those of the campaign's era."""
        build = self.character.build
        every, era = list(build.content.of(Ship).values()), options_of(build).era
        usable = [s for s in every if era in ("any", s.era) and s.id not in build.rules.banned]
        return usable or every

    @cached_property
    def own(self) -> Ship | None:
        return traits.ship_of(self.character.build)

    def _find(self, key: str) -> Ship | None:
        return self.character.build.content.of(Ship).get(key)

    @cached_property
    def ship(self) -> Ship:
        return self._find(self.character.state.ship) or self.own or self.ships[0]

    @property
    def in_own_ship(self) -> bool:
        return self.own is not None and self._find(self.character.state.ship) is None

    @property
    def own_name(self) -> str:
        return self.character.build.notes.get(traits.STARSHIP, "")

    @property
    def name(self) -> str:
        return (self.own_name if self.in_own_ship else "") or self.ship.name

    @cached_property
    def enemy(self) -> Ship:
        frailest = min(self.ships, key=lambda ship: ship.armour)
        return self._find(self.character.state.enemy) or frailest

    @cached_property
    def known(self) -> list[Schtick]:
        return [s for s in traits.schticks_of(self.character.build) if s.type == "pilot"]

    @cached_property
    def schticks(self) -> list[Schtick]:
        """Until the player chooses: the pilot schticks in `active`, or else the first owned."""
        character = self.character
        if character.state.cockpit is not None:
            return character.owned(character.state.cockpit)
        return [s for s in character.active if s.type == "pilot"] or self.known[:ACTIVE_LIMIT]

    @cached_property
    def bonuses(self) -> Bonuses:
        given = (bonus for schtick in self.schticks for bonus in self.character.given_by(schtick))
        return self.character.lasting.plus(given).under("flight", "own-ship" * self.in_own_ship)

    def rating(self, name: str) -> Value:
        base = getattr(self.ship, name)
        helped = self.bonuses.terms(name) if base or name != "payload" else []
        return summed(f"flight:{name}", name.capitalize(), [Term(self.ship.name, base), *helped])

    @property
    def damage_field(self) -> str:
        return "ship_damage" if self.in_own_ship else "borrowed_damage"

    @property
    def armour_left(self) -> int:
        taken: int = getattr(self.character.state, self.damage_field)
        return max(self.ship.ace_armour - taken, 0)

    @property
    def enemy_armour(self) -> int:
        """What the enemy starts with: a rating for a Pilot, and points for the others."""
        enemy = self.enemy
        full = {"superpilot": SUPERPILOT_ARMOUR * enemy.armour, "ace": enemy.ace_armour}
        return full.get(self.character.state.enemy_rank, enemy.armour)

    @property
    def enemy_left(self) -> int:
        return max(self.enemy_armour - self.character.state.enemy_damage, 0)

    @property
    def kill_number(self) -> int:
        return max(2 * self.enemy_left - self.bonuses.total("hunter"), 1)

    @property
    def first_shot(self) -> str:
        if self.character.state.enemy_rank == "capital":
            return "A capital ship fires only when the scenario says."
        mine, theirs = int(self.rating("thrust").shown), self.enemy.thrust
        if mine == theirs:
            return f"You fire together: both have Thrust {mine}."
        who = "You fire" if mine > theirs else "They fire"
        return f"{who} first: Thrust {max(mine, theirs)} against {min(mine, theirs)}."

    def _leads(self) -> list[Term]:
        terms = []
        for name, (small, wide) in RATINGS.items():
            mine, theirs = int(self.rating(name).shown), getattr(self.enemy, name)
            dice = wide if mine - theirs >= WIDE_LEAD else small if mine > theirs else 0
            terms.append(Term(f"{name.capitalize()} lead", dice, f"{mine} against {theirs}"))
        return terms

    def judge(self, successes: int, sixes: int) -> RollResult:
        rank, left = self.character.state.enemy_rank, self.enemy_left
        if not successes:
            return RollResult("Miss", False)
        if rank == "capital":
            payload = int(self.rating("payload").shown)
            working = f"Damage: Payload {payload} + {counted(successes, 'success', 'successes')}."
            caveat = "Heavy shields may stop some." if payload else "The largest need a Payload."
            return RollResult(f"{payload + successes} damage", True, (working, caveat))
        if rank != "pilot":
            rest = f"{left - successes} left" if successes < left else "shot down"
            return RollResult(
                f"{counted(successes, 'armour point')} off, {rest}", True, (), successes
            )
        if successes >= self.kill_number:
            # The next Pilot of the wing comes on undamaged.
            return RollResult("Pilot destroyed", True, (), -self.character.state.enemy_damage)
        return RollResult(f"Hit; its armour falls to {left - 1}", False, (), 1)

    def _plan(self, title: str, bonuses: Bonuses, more: list[Term], goal: str = "") -> Plan:
        character = self.character
        skill = "skill:heavy-weapons" if goal and character.state.turret else "skill:pilot"
        terms = [character.term("attribute:dexterity"), character.term(skill)]
        terms += [*bonuses.terms("pilot"), *more]
        pool = pool_of("roll:pilot", "Pilot pool", terms, ["Stunned"] * character.state.stunned)
        untrained = [] if character.rank(skill) else [(f"No {terms[1].label} skill", 6)]
        face = hit_number(("Usually", 5), *untrained)
        judge = self.judge if goal else Threshold(1)
        reminders = tuple(character.reminders(bonuses.tags, self.schticks))
        throw = plain_throw(pool, face)
        return Plan(title, pool, face, throw, judge, goal or "to succeed", bonuses, reminders)

    def dogfight(self) -> Plan:
        rank = self.character.state.enemy_rank
        if rank == "capital":
            return self._plan("Run on a capital ship", self.bonuses, [], "to hit")
        goal = "to destroy it" if rank == "pilot" else "to hit"
        return self._plan(f"Attack on {self.enemy.name}", self.bonuses, self._leads(), goal)

    def stunt(self, name: str) -> Plan:
        rating = self.rating(name)
        more = [Term(rating.label, rating.shown)]
        more += optional("Difficulty", -self.character.state.hazard)
        return self._plan(f"{rating.label} check", self.bonuses.under("stunt"), more)

"""Flying: the pilot pool against an enemy ship, checks, and what hits do."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from rulesets.core import Term, Value
from rulesets.core.text import counted
from rulesets.ush.models import Schtick, Ship
from rulesets.ush.options import options_of
from rulesets.ush.play.checks import Threshold
from rulesets.ush.play.in_play import InPlay
from rulesets.ush.play.plans import (
    USUALLY,
    HitRule,
    Plan,
    RollResult,
    hit_number,
    optional,
    plain_throw,
    pool_of,
)
from rulesets.ush.play.state import ACTIVE_LIMIT
from rulesets.ush.rules import traits
from rulesets.ush.rules.bonuses import Bonuses, summed


@dataclass(frozen=True, kw_only=True)
class LeadDice:
    """The dice for leading the enemy in a rating, and for leading by `WIDE_LEAD` or more."""

    lead: int
    wide_lead: int


RATINGS = {
    "thrust": LeadDice(lead=1, wide_lead=3),
    "manoeuvrability": LeadDice(lead=2, wide_lead=4),
}
SHOWN_RATINGS = (*RATINGS, "payload")
WIDE_LEAD = 3
SUPERPILOT_ARMOUR = 10


@dataclass(frozen=True)
class Flight:
    """A character in the ship that the switches name, facing the enemy that they describe."""

    character: InPlay

    @cached_property
    def ships(self) -> list[Ship]:
        """The ships of the campaign's era, or all of them if that leaves none."""
        build = self.character.build
        every = list(build.content.of(Ship).values())
        era = options_of(build).era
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
        if self.in_own_ship and self.own_name:
            return self.own_name
        return self.ship.name

    @cached_property
    def enemy(self) -> Ship:
        frailest = min(self.ships, key=lambda ship: ship.armour)
        return self._find(self.character.state.enemy) or frailest

    @cached_property
    def known(self) -> list[Schtick]:
        return [s for s in traits.schticks_of(self.character.build) if s.type == "pilot"]

    @cached_property
    def schticks(self) -> list[Schtick]:
        """The active pilot schticks.

        Until the player chooses, they are those in `active`, or else the first that are owned.
        """
        character = self.character
        if character.state.cockpit is not None:
            return character.owned(character.state.cockpit)
        return [s for s in character.active if s.type == "pilot"] or self.known[:ACTIVE_LIMIT]

    @cached_property
    def bonuses(self) -> Bonuses:
        tags = ["flight"]
        if self.in_own_ship:
            tags.append("own-ship")
        given = self.character.given_by(self.schticks)
        return self.character.lasting.plus(given).under(*tags)

    def rating(self, name: str) -> Value:
        """One of the ship's `SHOWN_RATINGS`, with the pilot's bonuses."""
        base = getattr(self.ship, name)
        terms = [Term(self.ship.name, base)]
        if base or name != "payload":  # a bonus gives no Payload to a ship that has none
            terms += self.bonuses.terms(name)
        return summed(f"flight:{name}", name.capitalize(), terms)

    @property
    def damage_field(self) -> str:
        """The field of the play state that counts the damage to this ship."""
        return "ship_damage" if self.in_own_ship else "borrowed_damage"

    @property
    def armour_left(self) -> int:
        taken: int = getattr(self.character.state, self.damage_field)
        return max(self.ship.ace_armour - taken, 0)

    @property
    def enemy_armour(self) -> int:
        """What the enemy starts with: a rating for a Pilot, and points for the others."""
        rank = self.character.state.enemy_rank
        if rank == "superpilot":
            return SUPERPILOT_ARMOUR * self.enemy.armour
        if rank == "ace":
            return self.enemy.ace_armour
        return self.enemy.armour

    @property
    def enemy_left(self) -> int:
        return max(self.enemy_armour - self.character.state.enemy_damage, 0)

    @property
    def kill_number(self) -> int:
        """The successes that destroy an enemy Pilot."""
        return max(2 * self.enemy_left - self.bonuses.total("hunter"), 1)

    @property
    def first_shot(self) -> str:
        """A sentence on who fires first."""
        if self.character.state.enemy_rank == "capital":
            return "A capital ship fires only when the scenario says."
        mine = int(self.rating("thrust").shown)
        theirs = self.enemy.thrust
        if mine > theirs:
            return f"You fire first: Thrust {mine} against {theirs}."
        if mine < theirs:
            return f"They fire first: Thrust {theirs} against {mine}."
        return f"You fire together: both have Thrust {mine}."

    def _leads(self) -> list[Term]:
        """The dice for having a better ship than the enemy."""
        terms = []
        for name, dice_for in RATINGS.items():
            mine = int(self.rating(name).shown)
            theirs = getattr(self.enemy, name)
            dice = 0
            if mine - theirs >= WIDE_LEAD:
                dice = dice_for.wide_lead
            elif mine > theirs:
                dice = dice_for.lead
            terms.append(Term(f"{name.capitalize()} lead", dice, f"{mine} against {theirs}"))
        return terms

    def _judge_attack(self, successes: int, sixes: int) -> RollResult:
        if not successes:
            return RollResult("Miss", False)
        rank = self.character.state.enemy_rank
        if rank == "capital":
            return self._hit_capital_ship(successes)
        left = self.enemy_left
        if rank != "pilot":
            rest = f"{left - successes} left" if successes < left else "shot down"
            text = f"{counted(successes, 'armour point')} off, {rest}"
            return RollResult(text, True, dealt=successes)
        if successes >= self.kill_number:
            # The next Pilot of the wing comes on undamaged.
            return RollResult("Pilot destroyed", True, dealt=-self.character.state.enemy_damage)
        return RollResult(f"Hit; its armour falls to {left - 1}", False, dealt=1)

    def _hit_capital_ship(self, successes: int) -> RollResult:
        payload = int(self.rating("payload").shown)
        working = f"Damage: Payload {payload} + {counted(successes, 'success', 'successes')}."
        caveat = "Heavy shields may stop some." if payload else "The largest need a Payload."
        return RollResult(f"{payload + successes} damage", True, (working, caveat))

    def _plan(
        self,
        *,
        title: str,
        skill: str,
        bonuses: Bonuses,
        more: list[Term],
        judge: Callable[[int, int], RollResult],
        goal: str,
    ) -> Plan:
        """A roll of Dexterity and `skill`, with `more` terms."""
        character = self.character
        trained = character.term(skill)
        terms = [character.term("attribute:dexterity"), trained, *bonuses.terms("pilot"), *more]
        pool = pool_of("roll:pilot", "Pilot pool", terms, halved_by=character.halved_by)
        steps = [USUALLY]
        if not character.rank(skill):
            steps.append(HitRule(f"No {trained.label} skill", 6))
        face = hit_number(*steps)
        return Plan(
            title=title,
            pool=pool,
            hits_on=face,
            throw=plain_throw(pool, face),
            judge=judge,
            goal=goal,
            bonuses=bonuses,
            reminders=tuple(character.reminders(bonuses.tags, self.schticks)),
        )

    def dogfight(self) -> Plan:
        """An attack on the enemy ship."""
        state = self.character.state
        if state.enemy_rank == "capital":
            title = "Run on a capital ship"
            leads = []
        else:
            title = f"Attack on {self.enemy.name}"
            leads = self._leads()
        return self._plan(
            title=title,
            skill="skill:heavy-weapons" if state.turret else "skill:pilot",
            bonuses=self.bonuses,
            more=leads,
            judge=self._judge_attack,
            goal="to destroy it" if state.enemy_rank == "pilot" else "to hit",
        )

    def stunt(self, name: str) -> Plan:
        """A check of Thrust or Manoeuvrability."""
        rating = self.rating(name)
        more = [Term(rating.label, rating.shown)]
        more += optional("Difficulty", -self.character.state.hazard)
        judge = Threshold(1)
        return self._plan(
            title=f"{rating.label} check",
            skill="skill:pilot",
            bonuses=self.bonuses.under("stunt"),
            more=more,
            judge=judge,
            goal=judge.goal,
        )

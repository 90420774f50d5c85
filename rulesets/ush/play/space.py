"""Flying: a character's ship, and the pilot pool for attacks and checks."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from rulesets.core import Term, Value
from rulesets.ush.models import Schtick, Ship
from rulesets.ush.options import options_of
from rulesets.ush.play.blows import Blow, Defender, qualities_of
from rulesets.ush.play.checks import Threshold
from rulesets.ush.play.in_play import InPlay
from rulesets.ush.play.plans import (
    USUALLY,
    Aim,
    HitRule,
    Plan,
    RollResult,
    hit_number,
    optional,
    plain_throw,
    pool_of,
    unjudged,
)
from rulesets.ush.play.state import ACTIVE_LIMIT, UshState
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
LANDING = "landing"
WIDE_LEAD = 3
SUPERPILOT_ARMOUR = 10


def ratings_of(ship: Ship) -> dict[str, int]:
    return {name: getattr(ship, name) for name in RATINGS}


def leads(mine: Mapping[str, int], theirs: Mapping[str, int]) -> list[Term]:
    """The dice for having a better ship than the enemy."""
    terms = []
    for name, dice_for in RATINGS.items():
        ahead = mine[name] - theirs[name]
        dice = 0
        if ahead >= WIDE_LEAD:
            dice = dice_for.wide_lead
        elif ahead > 0:
            dice = dice_for.lead
        terms.append(
            Term(f"{name.capitalize()} lead", dice, f"{mine[name]} against {theirs[name]}")
        )
    return terms


@dataclass(frozen=True)
class Flight:
    """A character in their own ship, or in the one that they have borrowed."""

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
    def has_ship(self) -> bool:
        return bool(self.own or self._find(self.character.state.ship))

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
    def ratings(self) -> dict[str, int]:
        return {name: int(self.rating(name).shown) for name in RATINGS}

    @property
    def defender(self) -> Defender:
        return Defender(rank="ace", bonuses=self.bonuses)

    def damaged(self, amount: int) -> UshState:
        """The pilot's state after the ship has lost armour points."""
        left = max(self.armour_left - amount, 0)
        return self.character.state.but(**{self.damage_field: self.ship.ace_armour - left})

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

    def dogfight(self, aim: Aim) -> Plan:
        """An attack on an enemy ship."""
        plan = self._plan(
            title=f"{self.name} attack",
            skill="skill:heavy-weapons" if self.character.state.turret else "skill:pilot",
            bonuses=self.bonuses,
            more=list(aim.terms),
            judge=unjudged,
            goal="to hit",
        )
        blow = Blow(
            threats=("fighter",),
            damage=int(self.rating("payload").shown),
            qualities=tuple(qualities_of(self.bonuses)),
        )
        return replace(plan, blow=blow)

    @property
    def checks(self) -> list[str]:
        """The names of the checks that the pilot can make."""
        return [*RATINGS, LANDING] if self.bonuses.on("soft-landing") else list(RATINGS)

    def stunt(self, name: str) -> Plan:
        """A check of Thrust or Manoeuvrability, or the Pilot roll that softens a crash."""
        more = []
        bonuses = self.bonuses
        if name != LANDING:
            rating = self.rating(name)
            more.append(Term(rating.label, rating.shown))
            bonuses = bonuses.under("stunt")
        more += optional("Difficulty", -self.character.state.hazard)
        judge = Threshold(1)
        return self._plan(
            title=f"{name.capitalize()} check",
            skill="skill:pilot",
            bonuses=bonuses,
            more=more,
            judge=judge,
            goal=judge.goal,
        )

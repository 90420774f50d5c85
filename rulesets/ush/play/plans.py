"""A roll before the dice fall: its pool with the working, and what each result would mean."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Literal

from rulesets.core import Term, Value
from rulesets.core.content import Frozen
from rulesets.core.play import MAX_DICE
from rulesets.core.values import added
from rulesets.ush.play.blows import Blow, Rank
from rulesets.ush.rules.bonuses import Bonus, Bonuses, summed
from rulesets.ush.rules.dice import Throw
from rulesets.ush.rules.odds import average, distribution

BURST_DICE = 2
BURST_LIMIT = 6
UNSEEN = "The target"  # the label of dice that its secret numbers add or take away


@dataclass(frozen=True, slots=True)
class HitRule:
    """A reason why dice succeed on `face` or higher."""

    why: str
    face: int


USUALLY = HitRule("Usually", 5)


class Aim(Frozen):
    """What the target and the situation do to one attack's dice."""

    rank: Rank = "named"
    melee: bool = False  # a gun is fired at melee range
    charging: bool = True
    terms: tuple[Term, ...] = ()
    halved_by: str = ""
    sixes_by: str = ""  # what makes only 6s succeed
    bonus: str = ""  # what makes it a bonus attack
    undefended: bool = False  # the target has none of its defences
    spread: bool = False  # a Force attack is to be shared out, if it can be

    def shaped(self, blow: Blow) -> Blow:
        """A bonus attack earns no other, and Cleave's second kill counts as one."""
        if not self.bonus:
            return blow
        blow = blow.without("cleave", "opening").but(bonus=self.bonus)
        if self.undefended:
            more = (Bonus(self.bonus, area, 1) for area in ("unstoppable", "undefended"))
            blow = blow.but(qualities=(*blow.qualities, *more))
        return blow

    @property
    def halvings(self) -> list[str]:
        return [self.halved_by] if self.halved_by else []

    @property
    def hit_rules(self) -> list[HitRule]:
        return [HitRule(self.sixes_by, 6)] if self.sixes_by else []


class RollRequest(Frozen):
    """What was rolled. With the play state of the moment, it gives the same plan again.

    An attack with no `aim` was made at the target that the switches describe.
    """

    kind: Literal[
        "attack", "check", "force", "mastery", "dogfight", "stunt", "pool", "dodge", "escape"
    ]
    subject: str = ""  # the power, mastery or ship's rating, or the face that a typed pool hits on
    points: int = 0  # Force points, the dice of a typed pool, or the successes to escape from
    aim: Aim | None = None


@dataclass(frozen=True, slots=True)
class RollResult:
    """What a number of successes achieves. `dealt` is the armour that an enemy ship loses."""

    text: str
    success: bool
    lines: tuple[str, ...] = ()
    dealt: int = 0


@dataclass(frozen=True, kw_only=True)
class Plan:
    """A roll that is ready to be made.

    `judge` is given the number of successes and of 6s. `goal` follows the chance, as in "to hit".
    An attack has a `blow`, which the dice complete and the resolver settles.
    """

    title: str
    pool: Value
    hits_on: Value
    throw: Throw
    judge: Callable[[int, int], RollResult]
    goal: str
    bonuses: Bonuses
    reminders: tuple[str, ...] = ()
    blow: Blow | None = None

    @property
    def chance(self) -> float:
        chances = enumerate(distribution(self.throw))
        return min(sum(chance for hits, chance in chances if self.judge(hits, 0).success), 1.0)

    @property
    def average(self) -> float:
        return average(self.throw)


def unjudged(successes: int, sixes: int) -> RollResult:
    """The judge of an attack's roll, which settles nothing by itself."""
    return RollResult("", successes > 0)


def pool_of(
    value: str, label: str, terms: Iterable[Term], halved_by: Iterable[str] = (), burst: int = 0
) -> Value:
    """A pool of dice: add, then halve, then subtract, and last of all add burst fire.

    `burst` is the most that burst fire may lift the pool to, or 0 for none.
    """
    working = []
    losses = []
    for term in terms:
        if isinstance(term.amount, int) and term.amount < 0:
            losses.append(term)
        else:
            working.append(term)
    for source in halved_by:
        working.append(Term(source, -(added(working) // 2), "Halves the pool, rounding up"))
    working = list(summed(value, label, working + losses).terms)
    if burst:
        working.append(_burst_fire(added(working), burst))
    if added(working) > MAX_DICE:
        working.append(Term(f"At most {MAX_DICE} dice", MAX_DICE - added(working)))
    return summed(value, label, working)


def _burst_fire(pool: int, limit: int) -> Term:
    note = f"Never lifts a pool past {limit}"
    if pool >= limit:
        return Term("Burst fire", BURST_DICE, note, counted=False)
    return Term("Burst fire", min(BURST_DICE, limit - pool), note)


def optional(label: str, amount: int, note: str = "") -> list[Term]:
    """A list of one term, or an empty one if the amount is 0."""
    if not amount:
        return []
    return [Term(label, amount, note)]


def hit_number(*steps: HitRule) -> Value:
    """The lowest face that succeeds. Each rule overrules those before it."""
    last = len(steps) - 1
    terms = (Term(step.why, f"{step.face}+", counted=n == last) for n, step in enumerate(steps))
    return Value("derived:hits-on", "Hits on", steps[-1].face, tuple(terms))


def plain_throw(pool: Value, hits_on: Value) -> Throw:
    return Throw(pool=int(pool.shown), hits_on=int(hits_on.shown))

"""A roll before the dice fall: its pool with the working, and what each result would mean."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Literal

from rulesets.core import Term, Value
from rulesets.core.content import Frozen
from rulesets.core.play import MAX_DICE
from rulesets.core.values import added
from rulesets.ush.rules.bonuses import Bonuses, summed
from rulesets.ush.rules.dice import Throw
from rulesets.ush.rules.odds import average, distribution


class RollRequest(Frozen):
    """What was rolled. With the play state of the moment, it gives the same plan again."""

    kind: Literal["attack", "check", "force", "mastery", "dogfight", "stunt"]
    subject: str = ""  # the power, mastery or ship's rating
    points: int = 0


@dataclass(frozen=True, slots=True)
class RollResult:
    """`dealt` is the armour that an enemy ship loses."""

    text: str
    success: bool
    lines: tuple[str, ...] = ()
    dealt: int = 0


@dataclass(frozen=True)
class Plan:
    """`judge` takes the number of successes and of 6s. `goal` words what `chance` is of."""

    title: str
    pool: Value
    hits_on: Value
    throw: Throw
    judge: Callable[[int, int], RollResult]
    goal: str
    bonuses: Bonuses
    reminders: tuple[str, ...] = ()

    @property
    def chance(self) -> float:
        chances = enumerate(distribution(self.throw))
        return min(sum(chance for hits, chance in chances if self.judge(hits, 0).success), 1.0)

    @property
    def average(self) -> float:
        return average(self.throw)


def pool_of(
    value: str, label: str, terms: Iterable[Term], halved_by: Iterable[str] = (), burst: int = 0
) -> Value:
    """Add, then halve, then subtract. `burst` is the most that burst fire may lift it to."""
    terms = list(terms)
    losses = [t for t in terms if isinstance(t.amount, int) and t.amount < 0]
    working = [term for term in terms if term not in losses]
    for source in halved_by:
        working.append(Term(source, -(added(working) // 2), "Halves the pool, rounding up"))
    working = list(summed(value, label, working + losses).terms)
    if burst:
        lift = min(2, burst - added(working))
        note = f"Never lifts a pool past {burst}"
        working.append(Term("Burst fire", lift if lift > 0 else 2, note, counted=lift > 0))
    if added(working) > MAX_DICE:
        working.append(Term(f"At most {MAX_DICE} dice", MAX_DICE - added(working)))
    return summed(value, label, working)


def optional(label: str, amount: int, note: str = "") -> list[Term]:
    return [Term(label, amount, note)] if amount else []


def hit_number(*steps: tuple[str, int]) -> Value:
    """The face that succeeds. Each step overrules those before it."""
    last = len(steps) - 1
    terms = (Term(why, f"{face}+", counted=n == last) for n, (why, face) in enumerate(steps))
    return Value("derived:hits-on", "Hits on", steps[-1][1], tuple(terms))


def plain_throw(pool: Value, hits_on: Value) -> Throw:
    return Throw(pool=int(pool.shown), hits_on=int(hits_on.shown))

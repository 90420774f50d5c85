"""A roll as the log keeps it."""

from collections.abc import Mapping
from random import Random
from typing import Literal

from rulesets.core.content import Frozen
from rulesets.core.play import Params, Rolled
from rulesets.eote.hardware import Rule, Zone
from rulesets.eote.rules.dice import Net, Pool, read_symbols, roll, symbols_counted

Symbol = Literal["advantage", "triumph", "threat", "despair", "dark"]


class Spend(Frozen):
    """Something that symbols buy, up to `times` times. With `ally` it needs a recipient."""

    key: str
    symbol: Symbol
    cost: int
    text: str
    times: int = 1
    ally: bool = False
    combat: bool = False


class Bought(Frozen):
    key: str
    symbol: Symbol
    cost: int
    text: str


class Attack(Frozen):
    """`parts` make the damage before successes. `soak` is what is left after piercing."""

    parts: tuple[tuple[str, int], ...] = ()
    harmless: bool = False
    soak: int = 0
    dealt_as: str = "wounds"
    critical_bonus: int = 0
    vehicle: bool = False
    qualities: tuple[str, ...] = ()
    on_hit: tuple[Spend, ...] = ()
    on_miss: tuple[Spend, ...] = ()

    def damage(self, net: Net) -> int:
        hit = net.succeeded and not self.harmless
        return sum(amount for _, amount in self.parts) + net.successes if hit else 0

    def past_soak(self, net: Net) -> int:
        return max(self.damage(net) - self.soak, 0)


class RollData(Frozen):
    """`results` say what happened; `extras` are a crew action's own uses for symbols.

    Once `settled`, the result has changed something and cannot be rerolled.
    """

    label: str
    kind: str = "skill"
    skill: str = ""
    pool: tuple[int, ...] = ()
    faces: tuple[tuple[str, str], ...] = ()
    symbols: str = ""
    real: bool = False
    working: tuple[tuple[str, str], ...] = ()
    attack: Attack | None = None
    rule: Rule = "none"
    zone: Zone = "fore"
    success: str = ""
    extras: tuple[Spend, ...] = ()
    results: tuple[str, ...] = ()
    settled: bool = False
    bought: tuple[Bought, ...] = ()
    critical: int = 0
    added: tuple[str, ...] = ()  # characteristics that talents have added to the damage

    @property
    def net(self) -> Net:
        return Net.of(self.symbols)

    @property
    def is_check(self) -> bool:
        """Whether it can succeed or fail, which Force dice alone cannot."""
        pool = Pool(*self.pool)
        return pool.size > pool.force

    @property
    def verdict(self) -> str:
        if not self.is_check:
            return ""
        words = ("Miss", "Hit") if self.attack else ("Failure", "Success")
        return words[self.net.succeeded]

    def rolled(self) -> Rolled:
        counts = ", ".join(symbols_counted(n, symbol) for symbol, n in self.net.counts.items())
        verdict = self.verdict
        if self.attack and self.attack.damage(self.net):
            verdict = f"Hit for {self.attack.damage(self.net)}"
        summary = ": ".join(part for part in (verdict, counts) if part)
        faces = " ".join(f"{colour}:{face or '-'}" for colour, face in self.faces)
        detail = faces or f"{Pool(*self.pool).letters}: {self.symbols or '-'}"
        return Rolled(self.label, summary, detail, self.model_dump(mode="json"), self.real)


def thrown(data: RollData, pool: Pool, params: Params, dice: Random) -> RollData:
    faces = () if params.real else tuple(roll(pool, dice))
    symbols = read_symbols(params.real, pool) if params.real else "".join(f for _, f in faces)
    shown = {"pool": tuple(pool), "faces": faces, "symbols": symbols, "real": bool(params.real)}
    return data.but(**shown)


def percentile_roll(
    label: str, rolled: int, parts: Mapping[str, int], result: str, effect: str, real: bool
) -> Rolled:
    added = [[name, amount] for name, amount in parts.items() if amount]
    total = max(rolled + sum(parts.values()), 1)
    detail = f"d100 {rolled}" + "".join(f" {amount:+}" for amount in parts.values() if amount)
    data = {"d100": rolled, "parts": added, "total": total, "result": result, "effect": effect}
    return Rolled(label, f"{total}: {result}", detail, data, real)

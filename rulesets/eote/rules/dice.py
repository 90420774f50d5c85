"""Narrative dice: pools, what changes them, and what they roll."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from random import Random
from typing import Literal, NamedTuple

from rulesets.core import BadInput, Term
from rulesets.core.play import MAX_DICE
from rulesets.core.text import counted
from rulesets.core.values import Drawn

# By colour, as chat bots take them. S success, A advantage, R triumph, F failure, T threat,
# D despair, L light, K dark.
FACES = {
    "y": ("", "S", "S", "SS", "SS", "A", "SA", "SA", "SA", "AA", "AA", "R"),
    "g": ("", "S", "S", "SS", "A", "A", "SA", "AA"),
    "b": ("", "", "S", "SA", "AA", "A"),
    "r": ("", "F", "F", "FF", "FF", "T", "T", "FT", "FT", "TT", "TT", "D"),
    "p": ("", "F", "FF", "T", "T", "T", "TT", "FT"),
    "k": ("", "", "F", "F", "T", "T"),
    "w": ("K", "K", "K", "K", "K", "K", "KK", "L", "L", "LL", "LL", "LL"),
}
SYMBOLS = {
    "S": "success",
    "A": "advantage",
    "R": "triumph",
    "F": "failure",
    "T": "threat",
    "D": "despair",
    "L": "light",
    "K": "dark",
}
DIFFICULTIES = ("Simple", "Easy", "Average", "Hard", "Daunting", "Formidable")
AVERAGE = DIFFICULTIES.index("Average")
HARDEST = len(DIFFICULTIES) - 1
REAL_DICE_HINT = (
    "Type the symbols, such as 3s 2a 1f: s success, a advantage, r triumph, f failure, "
    "t threat, d despair, l light, k dark. Type 0 for none, or a d100's number."
)

_WORDS = {
    **{word + ending: letter for letter, word in SYMBOLS.items() for ending in ("", "s")},
    "successes": "S",
}
_TYPED = re.compile(r"(\d{1,3})? *([a-z]+)[ ,+]*", re.ASCII)


class Pool(NamedTuple):
    """How many of each die, in the order of `FACES`."""

    proficiency: int = 0
    ability: int = 0
    boost: int = 0
    challenge: int = 0
    difficulty: int = 0
    setback: int = 0
    force: int = 0

    @classmethod
    def parse(cls, written: str) -> "Pool":
        letters = "".join(written.lower().split())
        if not letters or not FACES.keys() >= set(letters):
            raise BadInput(
                "Write a pool as colours, such as yygpp: y proficiency, g ability, b boost, "
                "r challenge, p difficulty, k setback, w Force."
            )
        return cls(*map(letters.count, FACES)).checked()

    def checked(self) -> "Pool":
        if self.size > MAX_DICE:
            raise BadInput(f"A pool holds at most {MAX_DICE} dice; this one has {self.size:,}.")
        return self

    @property
    def size(self) -> int:
        return sum(self)

    @property
    def letters(self) -> str:
        return "".join(colour * count for colour, count in zip(FACES, self, strict=True))

    @property
    def drawn(self) -> Drawn:
        """The letters, which pages draw as dice."""
        text = Drawn(self.letters)
        text.sprite = "img/eote-dice.svg"
        text.spoken = self.spoken
        text.symbols = tuple(DIE_NAMES[colour] for colour in text[:MAX_DICE])
        return text

    @property
    def spoken(self) -> str:
        named = zip(self._fields, self, strict=True)
        return ", ".join(f"{count} {die}" for die, count in named if count) or "no dice"


DIE_NAMES = dict(zip(FACES, Pool._fields, strict=True))

DiceEffect = Literal[
    "ability",
    "boost",
    "difficulty",
    "setback",
    "force",
    "upgrade",
    "downgrade",
    "upgrade-difficulty",
    "downgrade-difficulty",
    "remove-setback",
    "remove-boost",
    "advantage",  # these two are symbols, which are added to whatever the dice show
    "threat",
]
_DESCRIPTIONS: dict[DiceEffect, str] = {
    "upgrade": "upgrade ×{}",
    "downgrade": "downgrade ×{}",
    "upgrade-difficulty": "upgrade difficulty ×{}",
    "downgrade-difficulty": "downgrade difficulty ×{}",
    "remove-setback": "−{} setback",
    "remove-boost": "no boosts",
    "force": "+{} Force",
    "advantage": "+{} automatic advantage",
    "threat": "+{} automatic threat",
}


@dataclass(frozen=True, slots=True)
class Modifier:
    """One line of a pool's working."""

    label: str
    effect: DiceEffect
    amount: int
    note: str = ""

    @property
    def described(self) -> str:
        if self.effect in _DESCRIPTIONS:
            return _DESCRIPTIONS[self.effect].format(self.amount)
        return f"{self.amount:+} {self.effect}".replace("-", "−")

    @property
    def term(self) -> Term:
        return Term(self.label, self.described, self.note)


def assemble(modifiers: Iterable[Modifier]) -> Pool:
    """Make a pool. Dice are added, then upgraded, then downgraded, and only then removed."""
    total: Counter[DiceEffect] = Counter()
    for modifier in modifiers:
        total[modifier.effect] += modifier.amount
    proficiency, ability = _graded(total["ability"], total["upgrade"], total["downgrade"])
    challenge, difficulty = _graded(
        total["difficulty"], total["upgrade-difficulty"], total["downgrade-difficulty"]
    )
    return Pool(
        proficiency=proficiency,
        ability=ability,
        boost=0 if total["remove-boost"] else total["boost"],
        challenge=challenge,
        difficulty=difficulty,
        setback=max(total["setback"] - total["remove-setback"], 0),
        force=total["force"],
    )


def automatic_symbols(modifiers: Iterable[Modifier]) -> str:
    """What is added to the roll, such as a Superior weapon's advantage."""
    letters = {"advantage": "A", "threat": "T"}
    return "".join(letters.get(one.effect, "") * one.amount for one in modifiers)


def _graded(dice: int, upgrades: int, downgrades: int) -> tuple[int, int]:
    """(upgraded, basic). An upgrade with nothing to convert adds a die, which the next converts."""
    dice = max(dice, 0)
    pairs, odd = divmod(max(upgrades - dice, 0), 2)
    upgraded = max(min(dice, upgrades) + pairs - downgrades, 0)
    return upgraded, dice + pairs + odd - upgraded


class Net(NamedTuple):
    """What is left once symbols cancel. Failures and threats are negative."""

    successes: int = 0
    advantage: int = 0
    triumph: int = 0
    despair: int = 0
    light: int = 0
    dark: int = 0

    @classmethod
    def of(cls, symbols: str) -> "Net":
        count = symbols.count
        return cls(
            successes=count("S") + count("R") - count("F") - count("D"),
            advantage=count("A") - count("T"),
            triumph=count("R"),
            despair=count("D"),
            light=count("L"),
            dark=count("K"),
        )

    @property
    def succeeded(self) -> bool:
        return self.successes > 0

    @property
    def counts(self) -> dict[str, int]:
        """By symbol, leaving out those that did not show."""
        signed = {
            "success": self.successes,
            "failure": -self.successes,
            "advantage": self.advantage,
            "threat": -self.advantage,
            "triumph": self.triumph,
            "despair": self.despair,
            "light": self.light,
            "dark": self.dark,
        }
        return {symbol: count for symbol, count in signed.items() if count > 0}


def symbols_counted(count: int, symbol: str) -> str:
    plurals = {"success": "successes", "failure": "failures", "triumph": "triumphs"}
    return counted(count, symbol, plurals.get(symbol, symbol))


def roll(pool: Pool, dice: Random) -> list[tuple[str, str]]:
    """(colour, face) for each die."""
    return [(colour, dice.choice(FACES[colour])) for colour in pool.checked().letters]


def read_symbols(typed: str, pool: Pool) -> str:
    """What real dice showed, from `3s 2a`, `SSSAA` or `3 successes, 2 advantage`."""
    symbols = _parse_symbols(typed.lower().strip())
    for letter, symbol in SYMBOLS.items():
        most = sum(max(face.count(letter) for face in FACES[die]) for die in pool.letters)
        if symbols.count(letter) > most:
            shown = symbols_counted(symbols.count(letter), symbol)
            raise BadInput(f"This pool ({pool.spoken}) cannot show {shown}. Check the pool first.")
    return symbols


def _parse_symbols(text: str) -> str:
    if text in ("0", "-", "none", "blank"):
        return ""
    unreadable = f"Those dice cannot be read. {REAL_DICE_HINT}"
    symbols = ""
    position = 0
    while position < len(text):
        found = _TYPED.match(text, position)
        if not found:
            raise BadInput(unreadable)
        count, word = found.groups()
        letters = _WORDS.get(word, word.upper())
        if not SYMBOLS.keys() >= set(letters):
            raise BadInput(unreadable)
        symbols += letters[0] * int(count or 1) + letters[1:]
        position = found.end()
    return symbols

"""Character files with many traits and long histories, in each game."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from rulesets import get_ruleset

Json = dict[str, Any]


@dataclass(frozen=True)
class Game:
    """`worded` is a trait that takes a text, and `option` a house rule with two of its values."""

    traits: Json
    worded: str
    worded_rank: int | str
    skill: str
    option: str
    settings: tuple[Any, Any]
    award: Json


_D6 = ("dexterity", "knowledge", "mechanical", "perception", "strength", "technical")
_USH = ("strength", "agility", "dexterity", "intelligence", "charisma", "perception")
GAMES = {
    "d6": Game(
        traits={"species:human": 1} | {f"attribute:{key}": "3D" for key in _D6},
        worded="specialization:blaster",
        worded_rank="1D",
        skill="skill:dodge",
        option="starting_cp",
        settings=(6, 7),
        award={"cp": 100},
    ),
    "ush": Game(
        traits={f"attribute:{key}": 2 for key in _USH},
        worded="merit:contact",
        worded_rank=1,
        skill="skill:pilot",
        option="starting_xp",
        settings=(1, 2),
        award={"xp": 100},
    ),
    "fate": Game(
        traits={"aspect:high-concept:Pilot": 1, "skill:fight": 1},
        worded="stunt:custom",
        worded_rank=1,
        skill="skill:shoot",
        option="extra_shape",
        settings=("strict", "columns"),
        award={"milestone": "major"},
    ),
    "eote": Game(
        traits={"species:human": 1, "career:smuggler": 1, "first-specialization:pilot": 1},
        worded="talent:grit",
        worded_rank=1,
        skill="skill:cool",
        option="starting_credits",
        settings=(600, 700),
        award={"xp": 100},
    ),
}


def character(key: str, traits: int, history: list[Json], **fields: Any) -> Json:
    """A sheet that stands as it is, with this many traits besides the few that it needs."""
    game = GAMES[key]
    more = {f"{game.worded}:Number {n}": game.worded_rank for n in range(traits)}
    sheet = {"format": 1, "ruleset": key, "name": "Heavy", "as_is": True}
    return sheet | {"traits": game.traits | more, "history": history} | fields


def skills(count: int) -> list[Json]:
    """Homebrew for D6."""
    entries = ({"key": f"house-{n}", "name": f"Lore {n}"} for n in range(count))
    return [{"kind": "skill", "entry": entry | {"attribute": "knowledge"}} for entry in entries]


def _skill_at(key: str, rank: int) -> Json:
    skill = GAMES[key].skill
    return {skill: get_ruleset(key).format_rank(skill, rank)}


def _undone(steps: list[Json]) -> list[Json]:
    """Each step, and then its undo."""
    return [one for n, step in enumerate(steps) for one in (step, {"undo": 2 * n})]


def _unwound(steps: list[Json]) -> list[Json]:
    """All the steps, and then their undos from the last to the first."""
    return steps + [{"undo": n} for n in reversed(range(len(steps)))]


def awards(key: str, count: int) -> list[Json]:
    return [{"award": GAMES[key].award}] * count


def grants(key: str, count: int) -> list[Json]:
    return [{"grant": _skill_at(key, 1 + n % 2)} for n in range(count)]


def receipts(key: str, count: int) -> list[Json]:
    return [{"advance": _skill_at(key, 1 + n % 2), "paid": {}} for n in range(count)]


def advances(key: str, count: int) -> list[Json]:
    """Each is priced and judged."""
    turn = [*awards(key, 1), {"advance": _skill_at(key, 1)}, {"grant": _skill_at(key, 0)}]
    return turn * (count // 3)


def waivers(key: str, count: int) -> list[Json]:
    worded = GAMES[key].worded
    return [{"waive": {"code": "conflict", "trait": f"{worded}:{n}"}} for n in range(count)]


def options(key: str, count: int) -> list[Json]:
    game = GAMES[key]
    return [{"options": {game.option: game.settings[n % 2]}} for n in range(count)]


def revisions(key: str, count: int) -> list[Json]:
    """Changes of house rules, with an award under each."""
    return [step for change in options(key, count // 2) for step in (change, *awards(key, 1))]


STEPS: dict[str, Callable[[str, int], list[Json]]] = {
    "awards": awards,
    "grants": grants,
    "receipts": receipts,
    "advances": advances,
    "waivers": waivers,
    "options": options,
    "revisions": revisions,
    "undone awards": lambda key, count: _undone(awards(key, count // 2)),
    "undone grants": lambda key, count: _undone(grants(key, count // 2)),
    "undone waivers": lambda key, count: _undone(waivers(key, count // 2)),
    "undone options": lambda key, count: _undone(options(key, count // 2)),
    "unwound awards": lambda key, count: _unwound(awards(key, count // 2)),
    "unwound receipts": lambda key, count: _unwound(receipts(key, count // 2)),
}

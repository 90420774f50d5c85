"""Difficulty levels. Each is a band of numbers, and rolls against one number within it."""

from rulesets.d6.models.equipment import Level

LEVELS: dict[Level, int] = {
    "very-easy": 3,
    "easy": 8,
    "moderate": 13,
    "difficult": 18,
    "very-difficult": 25,
    "heroic": 31,
}
BEYOND_HEROIC = 5  # what each further level adds
MAX_DIFFICULTY = 999

_ORDER = tuple(LEVELS)
_TOPS = (5, 10, 15, 20, 30)  # the highest number of each level but Heroic


def level_name(level: str) -> str:
    return level.replace("-", " ").title()


def _place(difficulty: int) -> int:
    return sum(difficulty > top for top in _TOPS)


def band_of(difficulty: int) -> str:
    """The name of the level that a number falls in."""
    return level_name(_ORDER[_place(difficulty)])


def shifted(difficulty: int, levels: int) -> int:
    """The difficulty this many levels higher, or lower."""
    heroic = LEVELS["heroic"]
    if difficulty >= heroic and difficulty + levels * BEYOND_HEROIC >= heroic:
        return difficulty + levels * BEYOND_HEROIC
    place = max(_place(difficulty) + levels, 0)
    last = len(_ORDER) - 1
    if place > last:
        return heroic + (place - last) * BEYOND_HEROIC
    return LEVELS[_ORDER[place]]

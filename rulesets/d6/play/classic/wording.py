"""A classic power's tables in words, for the rulebook and for a roll's results."""

from rulesets.core.text import counted
from rulesets.d6.models import ClassicPower
from rulesets.d6.models.force import DifficultyRow, ResultRow
from rulesets.d6.rules.codes import format_code, parse_code, signed_code
from rulesets.d6.rules.levels import level_name

WHEN = {
    "always": "",
    "wounded-twice": "Stunned or wounded",
    "incapacitated": "Incapacitated",
    "mortally-wounded": "Mortally wounded",
    "dead": "Dead",
    "awake": "Entering the trance",
    "in-trance": "Leaving the trance",
}


def amount_in_words(row: DifficultyRow) -> str:
    """Such as `Moderate` or `+5`."""
    words = []
    if row.level != "none":
        words.append(level_name(row.level))
    if row.shifts:
        words.append(
            f"{counted(abs(row.shifts), 'level')} {'harder' if row.shifts > 0 else 'easier'}"
        )
    if row.typed == "instead":
        words.append("in place of the level")
    elif row.adds:
        words.append(f"+{row.adds} each" if row.typed == "times" else f"+{row.adds}")
    return " ".join(words)


def difficulties_in_words(power: ClassicPower) -> str:
    said = []
    for row in power.difficulties:
        roll = "" if row.roll == "each" else row.roll.capitalize()
        about = ", ".join(filter(None, (roll, row.case or row.by or WHEN[row.when])))
        if amount := amount_in_words(row):
            said.append(f"{about}: {amount}" if about else amount)
    return "; ".join(said)


def result_in_words(power: ClassicPower, row: ResultRow) -> str:
    """Such as `+2D for 2 rounds`."""
    pips = parse_code(row.dice)
    if power.effect in ("blast", "push"):
        words = f"{format_code(pips)} damage"
    elif power.effect == "dimmed":
        words = f"Perception {signed_code(-pips)}"
    elif power.effect == "speed":
        words = f"Move +{row.amount}"
    elif power.effect == "healing":
        words = counted(row.amount, "healing roll")
    else:
        words = signed_code(pips) if pips else f"+{row.amount}"
    return f"{words} for {counted(row.rounds, 'round')}" if row.rounds else words


def results_in_words(power: ClassicPower) -> str:
    return "; ".join(f"By {row.margin}: {result_in_words(power, row)}" for row in power.results)

"""What a mod does, in a few words."""

from collections.abc import Iterable
from typing import cast

from rulesets.core import Content
from rulesets.core.text import counted
from rulesets.eote.models.equipment import Quality
from rulesets.eote.models.mods import DICE_CHANGES, Effect, Option, name_of
from rulesets.eote.rules.dice import DiceEffect, Modifier


def signed(amount: int) -> str:
    return f"{amount:+,}".replace("-", "−")


def described(content: Content, effect: Effect) -> str:
    """Such as `Damage +1`, or `+1 boost on Stealth (in the dark)`."""
    if effect.change == "text":
        return effect.words.rstrip(".")
    if effect.words:
        return f"{_change(content, effect)} ({effect.words.rstrip('.')})"
    return _change(content, effect)


def all_described(content: Content, effects: Iterable[Effect]) -> str:
    """An option says how often it can be installed."""
    parts = []
    for effect in effects:
        parts.append(described(content, effect))
        if isinstance(effect, Option) and effect.times > 1:
            parts[-1] += f" (×{effect.times})"
    return "; ".join(parts)


def _name(content: Content, kind: str, key: str) -> str:
    entry = content.find(kind, key)
    return entry.name if entry else key


def _change(content: Content, effect: Effect) -> str:
    change = effect.change
    amount = effect.amount
    if change in DICE_CHANGES:
        dice = Modifier("", cast(DiceEffect, change), amount).described
        return f"{dice} on {_name(content, 'skill', effect.skill)}" if effect.skill else dice
    if "quality" in change:
        return _quality(content.of(Quality)[effect.quality], effect)
    if change == "skill":
        return f"{_name(content, 'skill', effect.skill)} rank {signed(amount)}"
    if change == "characteristic":
        return f"{_name(content, 'attribute', effect.attribute)} {signed(amount)}"
    if change == "talent":
        return f"{counted(amount, 'rank')} of {_name(content, 'talent', effect.talent)}"
    name = name_of(change).removeprefix("Vehicle: ").capitalize()
    if change.startswith("set-"):
        return f"{name.removesuffix(', set to')} {amount or 'none'}"
    return f"{name} {signed(amount)}"


def _quality(quality: Quality, effect: Effect) -> str:
    amount = effect.amount
    if effect.change == "quality-cost":
        return f"Advantage to trigger {quality.name} {signed(amount)}"
    if effect.change == "quality" and quality.rated:
        return f"{quality.name} {signed(amount)}"
    if effect.change == "remove-quality" or amount <= 0:
        return f"No {quality.name}"
    return f"{quality.name} {amount}" if quality.rated else quality.name

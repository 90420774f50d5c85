"""What a roll shows: its dice, its working, its odds, and what can still be done about it."""

from rulesets.core.play import Bar, Rolled, Scene, read_state
from rulesets.fate.play.actions import aspects, board, rolls
from rulesets.fate.play.checks import TIE_IS_ENOUGH, Check
from rulesets.fate.play.panels import battle, tabs
from rulesets.fate.play.panels.tabs import Context
from rulesets.fate.play.state import state_of
from rulesets.fate.rules import dice, ladder


def show(roll: Rolled, scene: Scene | None) -> Context:
    check = read_state(Check, roll.data)
    shown = {
        "check": check,
        "word": ladder.word(check.total),
        "opposition": ladder.rated(check.opposition),
        "bars": _bars(check),
    }
    return shown | (_choices(scene, check) if scene and rolls.is_open(scene, check) else {})


def _bars(check: Check) -> list[Bar]:
    """Our own results, each marked by whether it beats what the opposition got."""
    enough = check.opposition + (check.purpose not in TIE_IS_ENOUGH)
    return [
        Bar(ladder.signed(total), chance, total >= enough, total == check.total)
        for total, chance in dice.margins(check.rating).items()
    ]


def _choices(scene: Scene, check: Check) -> Context:
    build, state = scene.build, state_of(scene.build)
    points = aspects.fate_points(build, state)
    usable = [
        aspect
        for aspect in aspects.every_aspect(build, state).values()
        if aspect.free_to_use or (points and aspect.text not in check.invoked)
    ]
    in_battle = check.purpose in ("attack", "fear")
    return {
        "open": True,
        "fate_points": points,
        "aspects": sorted(usable, key=lambda aspect: not aspect.free_to_use),
        "free_invokes": sum(aspect.free for aspect in usable if aspect.free_to_use),
        "bonuses": list(rolls.unused_bonuses(scene, check).values()),
        "funding": list(rolls.funding(scene, check).values()),
        "plus_two": check.plus("Invoke", 2).verdict,
        "reroll": dice.odds(check.rating - check.opposition),
        "casting": tabs.casting(build, state) if check.purpose in ("will", "effect") else None,
        "clash": battle.clash(scene, board.battle_of(scene)) if in_battle else None,
    }

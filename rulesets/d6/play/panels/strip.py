"""How the character stands this round, which every tab shows."""

from typing import Any

from rulesets.d6.play import pools
from rulesets.d6.play.in_play import InPlay
from rulesets.d6.play.state import wound_name
from rulesets.d6.rules.codes import signed_code
from rulesets.d6.rules.levels import LEVELS, band_of, level_name

_ACTION_CHOICES = (1, 2, 3, 4)


def condition(in_play: InPlay) -> str:
    state = in_play.state
    words = [] if state.wound == "healthy" else [wound_name(state.wound)]
    words += ["Stunned"] if state.stuns else []
    words += ["Unconscious"] if state.unconscious else []
    return ", ".join(words).capitalize() or "Healthy"


def strip(in_play: InPlay) -> dict[str, Any]:
    state = in_play.state
    named = {number: level_name(level) for level, number in LEVELS.items()}
    named.setdefault(state.difficulty, f"{band_of(state.difficulty)} {state.difficulty}")
    return {
        "sheet": in_play,
        "state": state,
        "condition": condition(in_play),
        "hurt": condition(in_play) != "Healthy",
        "cannot_act": pools.cannot_act(in_play),
        "changes": [
            (c.label, signed_code(c.pips), c.pips > 0) for c in pools.general_changes(in_play)
        ],
        "action_choices": [*_ACTION_CHOICES, max(state.actions, 5)],
        "difficulties": sorted(named.items()),
    }

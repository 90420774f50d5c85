"""How the character stands this round, which every tab shows."""

from collections.abc import Sequence
from dataclasses import dataclass

from rulesets.core.play import Panel
from rulesets.d6.play import pools
from rulesets.d6.play.in_play import InPlay
from rulesets.d6.play.state import PlayState, wound_name
from rulesets.d6.rules.codes import signed_code
from rulesets.d6.rules.levels import LEVELS, band_of, level_name

_ACTION_CHOICES = (1, 2, 3, 4)


@dataclass(frozen=True, kw_only=True)
class ChangeTag:
    """Something that changes every action, such as a wound."""

    label: str
    amount: str
    helps: bool


@dataclass(frozen=True, kw_only=True)
class StripPanel(Panel):
    """The fields that all of a character's tabs share."""

    in_play: InPlay
    state: PlayState
    condition: str
    hurt: bool
    cannot_act: str
    changes: Sequence[ChangeTag]
    action_choices: Sequence[int]
    difficulties: Sequence[tuple[str, str]]


def condition(in_play: InPlay) -> str:
    """Such as `Wounded, stunned`."""
    state = in_play.state
    words = []
    if state.wound != "healthy":
        words.append(wound_name(state.wound))
    if state.stuns:
        words.append("Stunned")
    if state.unconscious:
        words.append("Unconscious")
    return ", ".join(words).capitalize() or "Healthy"


def strip(in_play: InPlay) -> StripPanel:
    state = in_play.state
    words = condition(in_play)
    difficulties = {number: level_name(level) for level, number in LEVELS.items()}
    difficulties.setdefault(state.difficulty, f"{band_of(state.difficulty)} {state.difficulty}")
    changes = [
        ChangeTag(label=change.label, amount=signed_code(change.pips), helps=change.pips > 0)
        for change in pools.general_changes(in_play)
    ]
    return StripPanel(
        in_play=in_play,
        state=state,
        condition=words,
        hurt=words != "Healthy",
        cannot_act=pools.cannot_act(in_play),
        changes=changes,
        action_choices=[*_ACTION_CHOICES, max(state.actions, 5)],
        difficulties=[(str(number), name) for number, name in sorted(difficulties.items())],
    )

"""What a roll shows: its dice, its working, its odds, and what can still be done about it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rulesets.core.play import Bar, Panel, Rolled, Scene, read_state
from rulesets.fate.play import (
    fate_points,
    force_effects,
    invokes,
    open_rolls,
    spies,
)
from rulesets.fate.play.armies import battle_of
from rulesets.fate.play.checks import TIE_IS_ENOUGH, Bonus, Check
from rulesets.fate.play.invokes import Aspect
from rulesets.fate.play.panels.battle import ClashPrompt, clash_prompts
from rulesets.fate.play.panels.board_rolls import BoardRoll, board_rolls
from rulesets.fate.play.panels.force import CastingPrompt, casting_prompt
from rulesets.fate.play.state import state_of
from rulesets.fate.play.tracks import StressTrack
from rulesets.fate.rules import dice, ladder
from rulesets.fate.rules.dice import Odds

_SHAPING = (force_effects.ALTER, force_effects.CONTROL, force_effects.SENSE)


@dataclass(frozen=True, kw_only=True)
class RollPanel(Panel):
    check: Check
    word: str
    opposition: str
    bars: Sequence[Bar]
    is_no_effect: bool  # a Force skill, rolled with no Will roll before it

    # The rest is filled in only while the roll can still change.
    open: bool = False
    fate_points: int = 0
    aspects: Sequence[Aspect] = ()
    free_invokes: int = 0
    bonuses: Sequence[Bonus] = ()
    funding: Sequence[StressTrack] = ()
    plus_two: str = ""  # the verdict after an invoke for +2
    reroll: Odds | None = None
    casting: CastingPrompt | None = None
    clash: ClashPrompt | None = None
    on_board: BoardRoll | None = None


def roll_panel(roll: Rolled, scene: Scene | None) -> RollPanel:
    check = read_state(Check, roll.data)
    if scene:
        check = open_rolls.as_it_stands(scene, check)
    panel = RollPanel(
        check=check,
        word=ladder.word(check.total),
        opposition=ladder.rated(check.opposition),
        bars=_bars(check),
        is_no_effect=not check.purpose and check.skill in _SHAPING,
    )
    if scene and open_rolls.is_open(scene, check):
        return _with_choices(panel, scene)
    return panel


def _bars(check: Check) -> list[Bar]:
    """Our own results, each marked by whether it beats what the opposition got."""
    enough = check.opposition
    if check.purpose not in TIE_IS_ENOUGH:
        enough += 1
    is_judged = not check.in_an_attack
    return [
        Bar(ladder.signed(total), chance, is_judged and total >= enough, total == check.total)
        for total, chance in dice.margins(check.rating).items()
    ]


def _with_choices(panel: RollPanel, scene: Scene) -> RollPanel:
    build = scene.build
    state = state_of(build)
    check = panel.check
    points = fate_points.held(build, state)
    aspects = invokes.usable(build, state, check.mark, check.invoked)
    casting = None
    clash = None
    on_board = None
    if check.purpose and state.casting and state.casting.mark == check.mark:
        casting = casting_prompt(build, state)
    elif check.purpose in ("attack", "fear"):
        battle = battle_of(scene)
        on_board = next((one for one in board_rolls(scene, battle) if one.mark == check.mark), None)
        waiting = clash_prompts(scene, battle)
        clash = next((one for one in waiting if one.clash.mark == check.mark), None)
    return replace(
        panel,
        open=True,
        fate_points=points,
        aspects=aspects,
        free_invokes=sum(aspect.free for aspect in aspects if aspect.free_to_use),
        bonuses=list(open_rolls.unused_bonuses(build, state, check).values()),
        funding=list(spies.funding(build, state, check).values()),
        plus_two=check.plus("Invoke", 2).verdict,
        reroll=dice.odds(check.rating - check.opposition),
        casting=casting,
        clash=clash,
        on_board=on_board,
    )

"""The Skills tab: every skill with its chance, and the roller for the selected one."""

from collections.abc import Sequence
from dataclasses import dataclass

from rulesets.core.lists import Listing, Paging
from rulesets.core.play import Scene
from rulesets.fate.play import (
    checks,
)
from rulesets.fate.play.checks import Bonus, Check
from rulesets.fate.play.panels.cards import (
    SkillRow,
    skill_rows,
)
from rulesets.fate.play.panels.tabs import (
    TabPanel,
    common,
)
from rulesets.fate.play.state import state_of
from rulesets.fate.rules import ladder, traits
from rulesets.fate.rules.traits import OWN

MODIFIERS = [(str(n), ladder.signed(n) if n else "None") for n in range(-4, 9)]


@dataclass(frozen=True, slots=True, kw_only=True)
class SkillGroup:
    title: str
    rows: Listing[SkillRow]


@dataclass(frozen=True, slots=True, kw_only=True)
class BonusSwitch:
    bonus: Bonus
    used: bool


@dataclass(frozen=True, kw_only=True)
class SkillsPanel(TabPanel):
    """`fights` is whether the selected skill is Fight, which Lightsaber may displace."""

    paging: Paging | None
    selected: str
    check: Check
    word: str
    bonuses: Sequence[BonusSwitch]
    modifiers: Sequence[tuple[str, str]]
    fights: bool
    groups: Sequence[SkillGroup]


def skills_panel(scene: Scene) -> SkillsPanel:
    build = scene.build
    state = state_of(build)
    selected = checks.selected(build, state)
    check = checks.prepared(build, state, selected)
    bonuses = checks.bonuses(build, state, check.skill).values()
    own = SkillGroup(title="Skills", rows=skill_rows(build, state, OWN, scene.window))
    groups = [own]
    for extra in traits.extras_in_play(build):
        rows = skill_rows(build, state, extra.key, scene.window)
        groups.append(SkillGroup(title=traits.extra_name(build, extra), rows=rows))
    return SkillsPanel(
        **common(build, state),
        paging=own.rows.paging,
        selected=selected,
        check=check,
        word=ladder.word(check.rating),
        bonuses=[BonusSwitch(bonus=bonus, used=bonus.id in check.used) for bonus in bonuses],
        modifiers=MODIFIERS,
        fights=selected == checks.FIGHT,
        groups=groups,
    )

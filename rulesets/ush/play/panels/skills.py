"""The Skills tab: each skill's usual roll, any other roll, and the merits."""

from collections.abc import Sequence
from dataclasses import dataclass

from rulesets.core import Build, Value
from rulesets.core.lists import ROWS, Paging
from rulesets.core.play import Panel, Scene
from rulesets.ush.models import Attribute, Skill
from rulesets.ush.play import checks
from rulesets.ush.play.in_play import InPlay
from rulesets.ush.play.panels.shared import (
    Choices,
    TabPanel,
    tab_fields,
)
from rulesets.ush.play.plans import Plan
from rulesets.ush.rules import traits
from rulesets.ush.rules.bonuses import rating

_PURPOSES = tuple(checks.PURPOSES.items())
_GRADES = tuple((key, f"{key.capitalize()} {face}+") for key, face in checks.GRADES.items())


@dataclass(frozen=True)
class SkillRow(Panel):
    """`plan` is None for a skill that cannot be rolled."""

    skill: Skill
    plan: Plan | None
    dots: int


@dataclass(frozen=True)
class MeritRow:
    name: str
    summary: str


@dataclass(frozen=True, kw_only=True)
class SkillsPanel(TabPanel):
    plan: Plan
    closed: str  # why the chosen skill cannot be rolled
    attribute: str
    skill: str
    attribute_options: Choices
    skill_options: Choices
    purposes: Choices
    listeners: Choices  # those who have been tempted, if there are any
    grades: Choices
    attributes: Sequence[Value]
    skills: Sequence[SkillRow]
    paging: Paging | None
    merits: Sequence[MeritRow]


def panel(scene: Scene) -> SkillsPanel:
    character = InPlay.of(scene)
    build = character.build
    attribute, skill = checks.chosen(character)
    attributes = build.content.of(Attribute).values()
    offered = [each for each in traits.skills(build) if each.id not in build.rules.banned]
    listing = scene.window.cut("skills", offered, ROWS, build.named_keys)
    tempted = [(name, name) for name in character.state.tempted]
    return SkillsPanel(
        **tab_fields(character),
        plan=checks.check_plan(character),
        closed=checks.closed(character, skill),
        attribute=attribute.key,
        skill=skill.key if skill else "",
        attribute_options=[(each.key, each.name) for each in attributes],
        skill_options=[("", "No skill"), *((each.key, each.name) for each in offered)],
        purposes=_PURPOSES,
        listeners=[("", "Anyone else"), *tempted] if tempted else [],
        grades=_GRADES,
        attributes=[rating(build, each.id, character.lasting) for each in attributes],
        skills=[_skill_row(character, each) for each in listing.items],
        paging=listing.paging,
        merits=_merit_rows(build),
    )


def _skill_row(character: InPlay, skill: Skill) -> SkillRow:
    plan = None
    if not checks.closed(character, skill):
        plan = checks.usual_plan(character, skill)
    return SkillRow(skill, plan, dots=character.rank(skill.id))


def _merit_rows(build: Build) -> list[MeritRow]:
    rows = []
    for trait in traits.merits_of(build):
        if entry := traits.entry_of(build.rules, trait):
            rows.append(MeritRow(traits.name_of(build, trait), entry.summary))
    return rows

"""The Skills tab: characteristics, and every skill's pool."""

from dataclasses import dataclass

from rulesets.core.lists import SKILLS, Paging
from rulesets.core.play import Panel
from rulesets.eote.models.people import Attribute, Skill
from rulesets.eote.play.in_play import InPlay
from rulesets.eote.play.panels.parts import SheetPanel, shown_turn
from rulesets.eote.play.panels.tray import shown_tray
from rulesets.eote.rules import values
from rulesets.eote.rules.dice import Pool


@dataclass(frozen=True, kw_only=True)
class SkillRow(Panel):
    skill: Skill
    attribute: str
    rank: int
    career: bool
    pool: Pool


@dataclass(frozen=True, kw_only=True)
class SkillsPanel(SheetPanel):
    ratings: list[tuple[Attribute, int]]
    groups: list[tuple[str, list[SkillRow]]]
    paging: Paging | None


def skills_panel(in_play: InPlay) -> SkillsPanel:
    stats = in_play.stats
    attributes = stats.content.of(Attribute)
    listing = in_play.scene.window.cut("skills", stats.skills, SKILLS, in_play.build.named_keys)
    groups: dict[str, list[SkillRow]] = {"general": [], "combat": [], "knowledge": []}
    for skill in listing.items:
        row = SkillRow(
            skill=skill,
            attribute=attributes[stats.attribute_for(skill)].name,
            rank=stats.rolled_rank(skill.key),
            career=skill.key in stats.career_skills,
            pool=values.skill_pool(stats, skill),
        )
        groups[skill.group].append(row)
    return SkillsPanel(
        ratings=[(attribute, stats.ratings[key]) for key, attribute in attributes.items()],
        groups=[(group, rows) for group, rows in groups.items() if rows or not listing.paging],
        paging=listing.paging,
        turn=shown_turn(in_play),
        tray=shown_tray(in_play),
    )

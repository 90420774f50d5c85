"""What characters are made of: species, careers, trees, talents and Force powers."""

import re
from functools import cached_property
from typing import Annotated, ClassVar, Literal, Self

from pydantic import Field, model_validator

from rulesets.core import Entry, Options, Ref
from rulesets.core.content import number
from rulesets.eote.rules.trees import COLUMNS, ROWS, Cell, Tree

AttributeKey = Annotated[str, Ref("attribute")]
AttributeKeys = Annotated[tuple[str, ...], Ref("attribute")]
SkillKeys = Annotated[tuple[str, ...], Ref("skill")]
TalentKey = Annotated[str, Ref("talent")]
Ranks = Annotated[int, Field(ge=1, le=5)]
Range = Literal["engaged", "short", "medium", "long", "extreme"]

# fmt: off
Link = Literal[
    "r1c1-r1c2", "r1c2-r1c3", "r1c3-r1c4", "r1c1-r2c1", "r1c2-r2c2", "r1c3-r2c3", "r1c4-r2c4",
    "r2c1-r2c2", "r2c2-r2c3", "r2c3-r2c4", "r2c1-r3c1", "r2c2-r3c2", "r2c3-r3c3", "r2c4-r3c4",
    "r3c1-r3c2", "r3c2-r3c3", "r3c3-r3c4", "r3c1-r4c1", "r3c2-r4c2", "r3c3-r4c3", "r3c4-r4c4",
    "r4c1-r4c2", "r4c2-r4c3", "r4c3-r4c4", "r4c1-r5c1", "r4c2-r5c2", "r4c3-r5c3", "r4c4-r5c4",
    "r5c1-r5c2", "r5c2-r5c3", "r5c3-r5c4",
]
# fmt: on

_POWER_CELL = re.compile(
    r"r([1-9])c([1-4]) *\| *([1-4]) *\| *(\d{1,3}) *\| *([^|]{1,100})(?:\|(.{0,2000}))?",
    re.ASCII | re.DOTALL,
)


class HouseRules(Options):
    party_size: int = number(
        "Players in the party",
        4,
        high=12,
        low=1,
        about="Sets starting Obligation: 20 for two, 15 for three, 10 for four or five, "
        "and 5 for more.",
    )
    starting_credits: int = number(
        "Starting credits",
        500,
        high=1_000_000,
        about="What a new character has for gear, before any Obligation is traded.",
    )
    obligation_limit: int = number(
        "Obligation that stops XP spending",
        100,
        high=1000,
        about="Nobody may spend XP while the party's total is over this. 0 means no limit.",
    )


class Attribute(Entry):
    """A characteristic."""

    kind: ClassVar[str] = "attribute"


class Skill(Entry):
    kind: ClassVar[str] = "skill"
    brewable: ClassVar[bool] = True

    attribute: AttributeKey = Field(min_length=1, title="Characteristic")
    group: Literal["general", "combat", "knowledge"] = Field(default="general", title="Group")
    common: bool = Field(default=True, title="Listed on every sheet")


class Species(Entry):
    kind: ClassVar[str] = "species"
    brewable: ClassVar[bool] = True

    brawn: int = number("Brawn", 2, 6, 1)
    agility: int = number("Agility", 2, 6, 1)
    intellect: int = number("Intellect", 2, 6, 1)
    cunning: int = number("Cunning", 2, 6, 1)
    willpower: int = number("Willpower", 2, 6, 1)
    presence: int = number("Presence", 2, 6, 1)
    wounds: int = number("Wound threshold, before Brawn", 10, 50)
    strain: int = number("Strain threshold, before Willpower", 10, 50)
    xp: int = number("Starting XP", 100, 1000)
    skills: Annotated[dict[str, Ranks], Ref("skill")] = Field(default={}, title="Free skill ranks")
    talents: Annotated[dict[str, Ranks], Ref("talent")] = Field(default={}, title="Free talents")
    chosen_ranks: int = number("Free ranks that the player chooses")
    chosen_from: SkillKeys = Field(
        default=(), title="Chosen from", description="Leave empty for any non-career skill."
    )
    career_ranks: int = number("Free career ranks", 4)
    specialization_ranks: int = number("Free specialization ranks", 2)
    force_blind: bool = Field(default=False, title="Can never be Force-sensitive")
    unarmed_damage: int = number("Extra unarmed damage")
    unarmed_critical: int = number("Unarmed critical rating", 5, low=1)
    rage: bool = Field(default=False, title="Rages when hurt")
    healing: int = number("Extra wounds healed by rest")
    at_home_in: str = Field(
        default="", max_length=100, title="Conditions in which it drops a setback"
    )


class SpeciesOption(Entry):
    kind: ClassVar[str] = "species-option"
    brewable: ClassVar[bool] = True

    species: Annotated[str, Ref("species")] = Field(min_length=1, title="Species")
    xp: int = number("Extra starting XP", 0, 100, -100)


class Career(Entry):
    kind: ClassVar[str] = "career"
    brewable: ClassVar[bool] = True

    skills: SkillKeys = Field(default=(), title="Career skills")
    specializations: Annotated[tuple[str, ...], Ref("specialization")] = Field(
        default=(), title="Specializations"
    )
    force_rating: int = number("Starting Force rating")


class Talent(Entry):
    """Numbers count once for each rank. Those under `skills` apply to checks with them."""

    kind: ClassVar[str] = "talent"
    brewable: ClassVar[bool] = True

    activation: Literal["passive", "action", "maneuver", "incidental", "out-of-turn"] = Field(
        default="passive", title="Activation"
    )
    ranked: bool = Field(default=False, title="Ranked")
    force: bool = Field(default=False, title="Needs a Force rating")
    choice: Literal["none", "attribute", "career-skills", "skill"] = Field(
        default="none",
        title="Choice when bought",
        description="A characteristic to raise, two new career skills, or one of its skills.",
    )
    uses: Literal["any", "encounter", "session"] = Field(default="any", title="Once in each")
    strain_cost: int = number("Strain to use it")
    destiny: bool = Field(default=False, title="Costs a Destiny Point")
    career_skills: SkillKeys = Field(default=(), title="Career skills it adds")

    wounds: int = number("Wound threshold")
    strain: int = number("Strain threshold")
    soak: int = number("Soak")
    melee_defense: int = number("Melee defense")
    ranged_defense: int = number("Ranged defense")
    force_rating: int = number("Force rating")
    armor_soak: int = number("Soak while in armour")
    armor_defense: int = number("Defense in armour of soak 2 or more")

    skills: SkillKeys = Field(default=(), title="Skills it affects", description="Empty means all.")
    when: str = Field(
        default="",
        max_length=100,
        title="Only when",
        description="With a condition here, the talent is a switch in the pool builder.",
    )
    boosts: int = number("Boosts added")
    removes_setbacks: int = number("Setbacks removed")
    upgrades: int = number("Ability upgrades")
    downgrades: int = number("Difficulty downgrades")
    eases: int = number("Difficulty dice removed")
    eases_once: int = number("Difficulty dice removed, whatever the ranks")
    hardens: int = number("Difficulty dice added")
    difficulty_upgrades: int = number("Difficulty upgrades")
    force_dice: bool = Field(default=False, title="Adds your Force dice")
    rolls_with: AttributeKey = Field(default="", title="Characteristic used instead")
    ignores_injuries: AttributeKeys = Field(
        default=(), title="Once used, ignores critical injuries on checks with"
    )
    reroll: bool = Field(default=False, title="Rerolls a check")
    damage: int = number("Damage added")
    damage_ranges: tuple[Range, ...] = Field(default=(), title="Damage only at these ranges")
    skill_damage: bool = Field(default=False, title="Adds the chosen skill's ranks to damage")

    hit_adds: AttributeKey = Field(default="", title="Characteristic it can add to a hit")
    vehicle_hit: Literal["no", "half", "whole"] = Field(
        default="no", title="It adds that to vehicle weapons instead"
    )

    criticals_dealt: int = number("Added to critical injuries dealt", high=50)
    criticals_taken: int = number("Taken off critical injuries suffered", high=50)
    recovery: int = number("Extra strain recovered after an encounter")
    heals_strain: int = number("Strain healed when used")
    resolve: int = number("Taken off involuntary strain")
    hull_repair: int = number("Extra hull trauma repaired")
    system_repair: int = number("Extra system strain repaired")
    ship_defense: int = number("Defense of a ship being piloted")
    throttle: int = number("Top speed gained by opening the throttle")


class Specialization(Entry):
    """`r1c1` to `r5c4` name the talent in each cell. A cell may be left empty."""

    kind: ClassVar[str] = "specialization"
    brewable: ClassVar[bool] = True

    career: Annotated[str, Ref("career")] = Field(
        default="", title="Career", description="Needed only if the career does not list it."
    )
    universal: bool = Field(default=False, title="Universal")
    force_rating: int = number("Force rating it gives")
    skills: SkillKeys = Field(default=(), title="Career skills")
    r1c1: TalentKey = Field(default="", title="Row 1, column 1")
    r1c2: TalentKey = Field(default="", title="Row 1, column 2")
    r1c3: TalentKey = Field(default="", title="Row 1, column 3")
    r1c4: TalentKey = Field(default="", title="Row 1, column 4")
    r2c1: TalentKey = Field(default="", title="Row 2, column 1")
    r2c2: TalentKey = Field(default="", title="Row 2, column 2")
    r2c3: TalentKey = Field(default="", title="Row 2, column 3")
    r2c4: TalentKey = Field(default="", title="Row 2, column 4")
    r3c1: TalentKey = Field(default="", title="Row 3, column 1")
    r3c2: TalentKey = Field(default="", title="Row 3, column 2")
    r3c3: TalentKey = Field(default="", title="Row 3, column 3")
    r3c4: TalentKey = Field(default="", title="Row 3, column 4")
    r4c1: TalentKey = Field(default="", title="Row 4, column 1")
    r4c2: TalentKey = Field(default="", title="Row 4, column 2")
    r4c3: TalentKey = Field(default="", title="Row 4, column 3")
    r4c4: TalentKey = Field(default="", title="Row 4, column 4")
    r5c1: TalentKey = Field(default="", title="Row 5, column 1")
    r5c2: TalentKey = Field(default="", title="Row 5, column 2")
    r5c3: TalentKey = Field(default="", title="Row 5, column 3")
    r5c4: TalentKey = Field(default="", title="Row 5, column 4")
    links: tuple[Link, ...] = Field(default=(), title="Links between cells")

    @cached_property
    def tree(self) -> Tree:
        cells = [
            Cell(row, column, 5 * row, talent=talent)
            for row in range(1, ROWS + 1)
            for column in range(1, COLUMNS + 1)
            if (talent := getattr(self, f"r{row}c{column}"))
        ]
        return Tree(cells, self.links, [cell.key for cell in cells if cell.row == 1])

    def belongs_to(self, career: Career) -> bool:
        return self.career == career.key or self.key in career.specializations


class Power(Entry):
    kind: ClassVar[str] = "power"
    brewable: ClassVar[bool] = True

    force_rating: int = number("Force rating needed", 1, low=1)
    cells: tuple[str, ...] = Field(
        min_length=1,
        max_length=36,
        title="Cells",
        description="Each is place | columns wide | XP | name | summary, as in "
        "r1c1 | 4 | 10 | Basic Power | Lift a small object. The basic power is r1c1.",
    )
    links: tuple[str, ...] = Field(
        default=(), max_length=100, title="Links", description="Each joins two cells: r1c1-r2c3."
    )

    @cached_property
    def tree(self) -> Tree:
        return Tree(map(_power_cell, self.cells), self.links, ["r1c1"])

    @model_validator(mode="after")
    def _is_a_tree(self) -> Self:
        cells = [_power_cell(written) for written in self.cells]
        covered = [(cell.row, column) for cell in cells for column in cell.columns]
        if len(covered) != len(set(covered)) or any(column > COLUMNS for _, column in covered):
            raise ValueError(f"cells must not overlap, and a row is {COLUMNS} columns wide")
        keys = {cell.key for cell in cells}
        if "r1c1" not in keys:
            raise ValueError("a power needs its basic power in r1c1")
        for link in self.links:
            if link.count("-") != 1 or not keys.issuperset(link.split("-")):
                raise ValueError(f"the link {link[:20]!r} must join two cells, as r1c1-r2c1 does")
        return self


def _power_cell(written: str) -> Cell:
    found = _POWER_CELL.fullmatch(written.strip())
    if not found:
        raise ValueError(f"write the cell {written[:30]!r} as r2c1 | 1 | 5 | Range | a summary")
    row, column, span, xp = map(int, found.groups()[:4])
    return Cell(row, column, xp, span, name=found[5].strip(), summary=(found[6] or "").strip())


class Obligation(Entry):
    kind: ClassVar[str] = "obligation"
    brewable: ClassVar[bool] = True


class Trade(Entry):
    """More Obligation at creation, for XP or credits."""

    kind: ClassVar[str] = "trade"

    obligation: int
    xp: int = 0
    credits: int = 0


class Motivation(Entry):
    kind: ClassVar[str] = "motivation"
    brewable: ClassVar[bool] = True


class Injury(Entry):
    """A critical injury, for totals from `low` up to the next one's.

    Its dice apply to checks with `attributes`, or to all; with `lasts` of `check`, to the next.
    """

    kind: ClassVar[str] = "injury"

    low: int
    severity: int
    lasts: Literal["check", "encounter", "healed"] = "healed"
    attributes: AttributeKeys = ()
    difficulty: int = 0
    setbacks: int = 0
    upgrades: int = 0
    worse_for: SkillKeys = ()
    no_boosts: bool = False
    strain: int = 0
    action_strain: int = 0
    flips_destiny: bool = False
    no_free_maneuver: bool = False
    one_maneuver: bool = False
    no_voluntary_strain: bool = False
    fatal: bool = False
